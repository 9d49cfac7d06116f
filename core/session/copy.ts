import type { ToolCall, Turn } from "./session.js";

// Readers keep content behind prototype getters, which a spread would drop. Inheriting keeps them, and keeps them lazy.
function derive<T extends object>(original: T, changes: Partial<T>): T {
  const inherited = new Proxy(original, { get: (source, key) => Reflect.get(source, key) });
  return Object.create(inherited, Object.getOwnPropertyDescriptors(changes));
}

export const turnWith: (turn: Turn, changes: Partial<Turn>) => Turn = derive;
export const callWith: (call: ToolCall, changes: Partial<ToolCall>) => ToolCall = derive;

/** Gives a function that copies values as they are read, so that changing a copy leaves the original alone. */
export function isolator(): <T>(value: T) => T {
  const copies = new WeakMap<object, unknown>();
  const copyOf = (original: object): unknown => {
    if (Array.isArray(original)) return original.map(isolate);
    if (Object.getPrototypeOf(original) === Object.prototype) {
      return Object.fromEntries(Object.entries(original).map(([key, item]) => [key, isolate(item)]));
    }
    const changed = new Map<PropertyKey, unknown>();
    return new Proxy(original, {
      get: (_, key) => (changed.has(key) ? changed.get(key) : isolate(Reflect.get(original, key))),
      set: (_, key, item) => Boolean(changed.set(key, item)),
      deleteProperty: (_, key) => Boolean(changed.set(key, undefined)),
    });
  };
  function isolate<T>(value: T): T {
    if (typeof value !== "object" || value === null) return value;
    if (!copies.has(value)) copies.set(value, copyOf(value));
    return copies.get(value) as T;
  }
  return isolate;
}
