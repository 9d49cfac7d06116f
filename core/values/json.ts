export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asString(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

/** An id as text, whether it was recorded as text or as a number. An empty one is none. */
export function asId(value: unknown): string | undefined {
  return typeof value === "number" ? String(value) : asString(value) || undefined;
}

/** The value if it is an object, and otherwise one with no fields. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function withoutUndefined<Value>(fields: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

const JSON_START = /^\s*[[{"\-\dtfn]/;

/** The value that the text holds, or `undefined` if it is not JSON. */
export function parseJson(text: string): unknown {
  // Most prose is turned away here, because a thrown SyntaxError costs far more than a parse.
  if (!JSON_START.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const TOO_DEEP = "the JSON is nested too deeply";

/** `JSON.parse` takes any depth, and code that walks the value runs out of stack at a few thousand levels. */
export function isTooDeep(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes("call stack");
}

/** JSON.parse rounds past 2^53, so two such ids can look equal. */
export const isRounded = (value: unknown): boolean => Number.isInteger(value) && !Number.isSafeInteger(value);
