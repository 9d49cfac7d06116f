import type { Exhibit } from "../evidence/exhibits.js";
import { type Holder, nameOf, type Place, pointerOf, walk } from "../evidence/walk.js";
import type { ToolCall } from "../session/session.js";
import { FieldNames } from "./columns.js";
import { detectInPlain, detectUnder, holdsCode } from "./detect.js";
import { labelOf, personalTypeUnder } from "./labels.js";
import { personalAs, personalIn } from "./personal.js";
import { plainOf } from "./plain.js";
import { type HeldValue, matchedValues, type PersonalType, type PiiMatch, type PiiValue } from "./types.js";

/** One or two words, an id of under 12 digits, or a date with its time. */
const UNTELLING = /^(?:[A-Za-z_#]*\d{0,11}|[A-Za-z-]+ [A-Za-z-]+|\d{4}-\d\d-\d\d(?:T[\d:.+Z-]+)?)$/;
/** Shorter than `pin: 4821`. */
const TOO_SHORT = 8;
const SHORTEST_CARD = 1e11;
const LONGEST_BARE_RESULT = 64;

/**
 * Whether a field could hold a value that must be remembered although no key labels it. What it leaves out, the
 * detector finds by its form wherever it is shown.
 */
function mayTell(value: string | number): boolean {
  return typeof value === "number" ? value >= SHORTEST_CARD : value.length > TOO_SHORT && !UNTELLING.test(value);
}

/** A bare `address` is a person's when the record also has a name or a birth date that plainly is. */
function personalTypeOf(key: string, record: string | undefined, { parent }: Place): PersonalType | undefined {
  const type = personalTypeUnder(key, record);
  if (type || labelOf(key).ofPerson !== "ADDRESS") return type;
  return Object.keys(parent?.value ?? {}).some((other) => labelOf(other).personal) ? "ADDRESS" : undefined;
}

function valuesOfField(value: string | number, key: string, place: Place): PiiValue[] {
  // The record of `name: {given: ["Ann"]}` is the name, and not the list.
  const holder = Array.isArray(place.parent?.value) && place.parent.key === key ? place.parent.parent : place.parent;
  const record = holder && nameOf(holder);
  const personal = personalTypeOf(key, record, place);
  const { secret, guarded, dismissive } = labelOf(key);
  const mayBeLabelled = guarded || (!dismissive && record !== undefined && labelOf(record).guarded);
  const isLabelled = secret || (mayBeLabelled && holdsCode(String(value)));
  if (!personal && !isLabelled && !mayTell(value)) return [];
  const { text } = plainOf(String(value));
  if (personal) return matchedValues(text, personalAs(personal, text));
  const keys = record === undefined || record === key ? [key] : [record, key];
  const bare = isLabelled ? [] : detectInPlain(text);
  // A key may also rule a value out, as `order_id` does.
  const matches = isLabelled || (dismissive && bare.length > 0) ? detectUnder(keys, text) : bare;
  return matchedValues(text, [...matches, ...personalIn(text)]);
}

/** The values in a call's arguments, or in the decoded result of an exhibit. */
export function valuesOfFields(root: unknown, exhibit?: Exhibit): HeldValue[] {
  const found: HeldValue[] = [];
  const names = new FieldNames(exhibit?.call);
  let lastName: { value: string; parent: Holder | undefined } | undefined;
  let record: Holder | undefined;
  let isRecordGuarded = false;
  walk(root, (scalar, key, parent) => {
    if (typeof scalar === "boolean") return;
    if (parent !== record) [record, isRecordGuarded] = [parent, labelOf(nameOf(parent ?? {}) ?? "").guarded];
    if (typeof key === "string" && !isRecordGuarded && !mayTell(scalar) && labelOf(key).silent) return;
    const place = { key, parent };
    for (const { type, value } of valuesOfField(scalar, names.of(place) ?? "", place)) {
      found.push({ type, value, origin: exhibit && (() => ({ ...exhibit.location, path: pointerOf(place) })) });
      if (type !== "NAME") continue;
      // Together they are a name also in lower case, as in the id `noor_vance_82`.
      if (lastName && lastName.parent === parent) found.push({ type, value: `${lastName.value} ${value}` });
      lastName = { value, parent };
    }
  });
  return found;
}

/** A result that is one value is labelled by its query's column, or by its tool: `get_ssn`. */
export function matchesOfBareResult(call: ToolCall, text: string): PiiMatch[] {
  if (text.length > LONGEST_BARE_RESULT || !/\d/.test(text)) return [];
  const key = new FieldNames(call).of({}) ?? call.name;
  const { guarded, secret, personal } = labelOf(key);
  if (personal) return personalAs(personal, text);
  return guarded && !(secret && text.includes(" ")) ? detectUnder([key], text) : [];
}
