import { isSpace } from "../text/markdown.js";
import { parsePythonLiteral } from "../text/python-literal.js";
import { parseJson } from "../values/json.js";
import { pointerSegment } from "../values/value-path.js";

export type Scalar = string | number | boolean;

/** Where a value stands: its key or index in `parent`. The root has neither. */
export interface Place {
  readonly key?: string | number;
  readonly parent?: Holder;
}

/** An object or a list. */
export interface Holder extends Place {
  readonly value: object;
  /** It was written as JSON inside a string, as the `body` of an HTTP response is. */
  readonly isEncoded?: boolean;
}

type Visit = (value: Scalar, key: Place["key"], parent: Holder | undefined) => void;

const ENCODED = /^\s*(?:\{\s*["']|\[\s*[[{"'\d-])/;

function decoded(text: string): unknown {
  const mayBeEncoded = text[0] === "{" || text[0] === "[" || isSpace(text.charCodeAt(0));
  return mayBeEncoded && ENCODED.test(text) ? (parseJson(text) ?? parsePythonLiteral(text)) : undefined;
}

/** Visits each string, number and boolean of a value in order, also those of JSON that a string holds. */
export function walk(given: unknown, visit: Visit, key?: string | number, parent?: Holder): void {
  const value = typeof given === "string" ? (decoded(given) ?? given) : given;
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") visit(value, key, parent);
  if (typeof value !== "object" || value === null) return;
  const holder = { value, key, parent, isEncoded: value !== given };
  if (Array.isArray(value)) for (let at = 0; at < value.length; at++) walk(value[at], visit, at, holder);
  else for (const name of Object.keys(value)) walk(Reflect.get(value, name), visit, name, holder);
}

/** The keys and indexes from the root down to a place. */
export function keysOf({ key, parent }: Place): (string | number)[] {
  return key === undefined || !parent ? [] : [...keysOf(parent), key];
}

/** The nearest key that is a name. An item of a list goes by the name of the list. */
export function nameOf({ key, parent }: Place): string | undefined {
  return typeof key === "string" ? key : parent && nameOf(parent);
}

/** The JSON Pointer of a place. A pointer cannot lead into a string, so it stops at one that holds JSON. */
export function pointerOf(place: Place): string {
  let outermost = place;
  for (let holder = place.parent; holder; holder = holder.parent) if (holder.isEncoded) outermost = holder;
  return keysOf(outermost).map(pointerSegment).join("");
}
