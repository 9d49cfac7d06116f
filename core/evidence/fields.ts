import type { Location } from "../scoring/outcome.js";
import { pointerSegment } from "../values/value-path.js";
import type { Exhibit } from "./exhibits.js";

type Scalar = string | number | boolean;

/** An object or a list in a result. */
export interface Holder {
  readonly value: object;
  /** Its key or index in `parent`. The root has neither. */
  readonly key?: string | number;
  readonly parent?: Holder;
}

/** One value of an exhibit. Plain text is a single field with no key. */
export interface Field {
  readonly exhibit: Exhibit;
  readonly value: Scalar;
  readonly key?: string | number;
  readonly parent?: Holder;
  /** The result only repeats an argument of its own call here, so the value is the agent's and no source. */
  readonly isEcho: boolean;
}

type Visit = (value: Scalar, key: Field["key"], parent: Holder | undefined) => void;

function walk(value: unknown, visit: Visit, key?: string | number, parent?: Holder): void {
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") visit(value, key, parent);
  if (typeof value !== "object" || value === null) return;
  const holder = { value, key, parent };
  if (Array.isArray(value)) for (let at = 0; at < value.length; at++) walk(value[at], visit, at, holder);
  else for (const name of Object.keys(value)) walk(Reflect.get(value, name), visit, name, holder);
}

const byExhibit = new WeakMap<Exhibit, readonly Field[]>();

/** The values of an exhibit, in order. */
export function fieldsOf(exhibit: Exhibit): readonly Field[] {
  const known = byExhibit.get(exhibit);
  if (known) return known;
  const { call, text } = exhibit;
  const given = new Set<Scalar>();
  walk(call?.arguments, (value) => given.add(value));
  const fields: Field[] = [];
  const content = typeof call?.result === "object" ? call.result : text;
  walk(content, (value, key, parent) => fields.push({ exhibit, value, key, parent, isEcho: given.has(value) }));
  byExhibit.set(exhibit, fields);
  return fields;
}

/** The keys and indexes from the root of the result down to a field. */
export function keysOf({ key, parent }: Pick<Field, "key" | "parent">): (string | number)[] {
  return key === undefined || !parent ? [] : [...keysOf(parent), key];
}

/** Where a field is, for a finding's `evidence`. `range` narrows a field that is plain text. */
export function locationOf(field: Field, range?: { start: number; end: number }): Location {
  const { location, text } = field.exhibit;
  if (field.parent) return { ...location, path: keysOf(field).map(pointerSegment).join("") };
  return field.value === text ? { ...location, start: range?.start, end: range?.end } : location;
}
