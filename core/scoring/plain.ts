import type { Check } from "./scorer.js";

/** An object's own keys and those of its prototypes, where readers keep their getters. */
function fieldNamesOf(object: object): Set<string> {
  const names = new Set<string>();
  for (let link = object; link && link !== Object.prototype; link = Object.getPrototypeOf(link)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(link))) {
      if (typeof value !== "function") names.add(name);
    }
  }
  return names;
}

function defineLazily(object: object, name: string, read: () => unknown): void {
  const settle = (value: unknown) => {
    Reflect.defineProperty(object, name, { value, writable: true });
    return value;
  };
  Object.defineProperty(object, name, { enumerable: true, configurable: true, get: () => settle(read()), set: settle });
}

/**
 * Gives a function that makes deep copies which behave as plain data under spread, `JSON.stringify` and
 * `structuredClone`. Content is still decoded only when it is read, and one object always gives the same copy.
 */
export function plainCopier(): <T>(value: T) => T {
  const copies = new WeakMap<object, unknown>();
  function copyOf(original: object): unknown {
    if (Array.isArray(original)) return original.map(plain);
    if (Object.getPrototypeOf(original) === Object.prototype) {
      return Object.fromEntries(Object.entries(original).map(([key, item]) => [key, plain(item)]));
    }
    const copy = {};
    for (const name of fieldNamesOf(original)) defineLazily(copy, name, () => plain(Reflect.get(original, name)));
    return copy;
  }
  function plain<T>(value: T): T {
    if (typeof value !== "object" || value === null) return value;
    if (!copies.has(value)) copies.set(value, copyOf(value));
    return copies.get(value) as T;
  }
  return plain;
}

/** A custom check gets plain data of its own, so that it cannot change what the other checks see. */
export function onPlainCopies(check: Check): Check {
  const plain = plainCopier();
  return (target) => check(plain(target));
}
