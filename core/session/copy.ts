import type { ToolCall, Turn } from "./session.js";

// Readers keep content behind prototype getters, which a spread would drop. Inheriting keeps them, and keeps them lazy.
function derive<T extends object>(original: T, changes: Partial<T>): T {
  const inherited = new Proxy(original, { get: (source, key) => Reflect.get(source, key) });
  return Object.create(inherited, Object.getOwnPropertyDescriptors(changes));
}

export const turnWith: (turn: Turn, changes: Partial<Turn>) => Turn = derive;
export const callWith: (call: ToolCall, changes: Partial<ToolCall>) => ToolCall = derive;
