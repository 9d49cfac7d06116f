interface MemoLimits {
  /** How many names are kept. A long-running process may meet any number, so the memo starts over when it is full. */
  most?: number;
  /** A longer name is not kept. */
  longest?: number;
}

/** Remembers what a function gave for each name. */
export function memoByName<T>(
  compute: (name: string) => T,
  { most = 2000, longest = Infinity }: MemoLimits = {},
): (name: string) => T {
  const known = new Map<string, T>();
  return (name) => {
    if (name.length > longest) return compute(name);
    const kept = known.get(name);
    if (kept !== undefined || known.has(name)) return kept as T;
    if (known.size >= most) known.clear();
    const value = compute(name);
    known.set(name, value);
    return value;
  };
}

/**
 * Remembers what a function gave for each object, for as long as the object lives. A copy of it starts afresh. The value
 * is a hidden property, because a `WeakMap` keeps its values until a full collection, and with them every session.
 */
export function memoByObject<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const property = Symbol("memo");
  return (key) => {
    if (Object.hasOwn(key, property)) return (key as Record<symbol, T>)[property] as T;
    const value = compute(key);
    Reflect.defineProperty(key, property, { value });
    return value;
  };
}
