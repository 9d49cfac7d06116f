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
