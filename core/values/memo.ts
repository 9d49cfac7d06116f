const MOST_REMEMBERED = 2000;

/** Remembers what a function gave for each name. A long-running process may meet any number, so it starts over when full. */
export function memoByName<T>(compute: (name: string) => T): (name: string) => T {
  const known = new Map<string, T>();
  return (name) => {
    if (known.has(name)) return known.get(name) as T;
    if (known.size >= MOST_REMEMBERED) known.clear();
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
