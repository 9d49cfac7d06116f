import type { Exhibit } from "../evidence/exhibits.js";
import { type Holder, nameOf, type Place, pointerOf, walk } from "../evidence/walk.js";
import type { ToolCall } from "../session/session.js";
import { FieldNames, kindOf, SOME_NUMBER } from "./columns.js";
import { detectInPlain, detectUnder } from "./detect.js";
import { holdsCode } from "./hints.js";
import { labelOf, personalTypeUnder } from "./labels.js";
import { personalAs, personalIn } from "./personal.js";
import { plainOf } from "./plain.js";
import type { HeldValue, PersonalType, PiiMatch, Reading } from "./types.js";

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

/** A string or a number in a call's arguments or result, with the keys that may say what it is. */
interface Field extends Place {
  value: string | number;
  name: string;
  /** The name of the record that it is a member of. */
  record: string | undefined;
}

/** A bare `name` or `address` is a person's in a record that identifies one. For an address, any personal key will do. */
function personalTypeOf({ name, record, parent }: Field): PersonalType | undefined {
  const type = personalTypeUnder(name, record);
  const { ofPerson } = labelOf(name);
  if (type || !ofPerson || Array.isArray(parent?.value)) return type;
  const labels = Object.keys(parent?.value ?? {}).map(labelOf);
  const isOfPerson = labels.some(({ identifying, personal }) => identifying || (ofPerson === "ADDRESS" && personal));
  return isOfPerson ? ofPerson : undefined;
}

function isLabelled({ value, name, record }: Field): boolean {
  const { secret, guarded, dismissive } = labelOf(name);
  const mayBeLabelled = guarded || (!dismissive && record !== undefined && labelOf(record).guarded);
  return secret || (mayBeLabelled && holdsCode(String(value)));
}

function guardedIn({ name, record }: Field, text: string, labelled: boolean): PiiMatch[] {
  const bare = labelled ? [] : detectInPlain(text);
  // A key may also rule a value out, as `order_id` does.
  if (!labelled && !(bare.length > 0 && labelOf(name).dismissive)) return bare;
  return detectUnder(record === undefined || record === name ? [name] : [record, name], text);
}

/** `number` in `{type: "passport", number}` is a `passport_number`, and `account` in `bank: {account}` a `bank_account`. */
function explained(key: string, record: Holder | undefined): string {
  // Beside a user's name, `pass` is no ticket.
  if (key === "pass" && Object.keys(record?.value ?? {}).some((other) => /^(?:user|login)/i.test(other)))
    return "password";
  if (!record || !SOME_NUMBER.test(key)) return key;
  const names = [`${kindOf(record.value)}_number`, `${nameOf(record)}_${key}`];
  return names.find((name) => labelOf(name).guarded) ?? key;
}

function visitFields(root: unknown, call: ToolCall | undefined, visit: (field: Field) => void): void {
  const names = new FieldNames(call);
  let last: Holder | undefined;
  let isRecordGuarded = false;
  walk(root, (value, key, parent) => {
    if (typeof value === "boolean") return;
    if (parent !== last) isRecordGuarded = labelOf(nameOf(parent ?? {}) ?? "").guarded;
    last = parent;
    if (typeof key === "string" && !isRecordGuarded && !mayTell(value) && labelOf(key).silent) return;
    const name = explained(names.of({ key, parent }) ?? "", parent);
    // The record of `name: {given: ["Ann"]}` is the name, and not the list.
    const holder = Array.isArray(parent?.value) && parent.key === name ? parent.parent : parent;
    visit({ key, parent, value, name, record: holder && nameOf(holder) });
  });
}

function heldAt(field: Field, text: string, matches: PiiMatch[], exhibit?: Exhibit): HeldValue[] {
  const origin = exhibit && (() => ({ ...exhibit.location, path: pointerOf(field) }));
  return matches.map(({ type, start, end }) => ({ type, value: text.slice(start, end), origin }));
}

/** A field that is a name, a street or a birth date, or else a text that may label one. */
type Candidate = [field: Field, type: PersonalType | undefined];

function personalAmong(candidates: Candidate[], exhibit?: Exhibit): HeldValue[] {
  const found: HeldValue[] = [];
  let lastName: { value: string; parent: Holder | undefined } | undefined;
  for (const [field, known] of candidates) {
    const { text } = plainOf(String(field.value));
    for (const held of heldAt(field, text, known ? personalAs(known, text) : personalIn(text), exhibit)) {
      found.push(held);
      if (held.type !== "NAME") continue;
      const { parent } = field;
      // Together they are a name also in lower case, as in the id `noor_vance_82`.
      if (lastName && lastName.parent === parent)
        found.push({ type: "NAME", value: `${lastName.value} ${held.value}` });
      lastName = { value: held.value, parent };
    }
  }
  return found;
}

/** Reads the values in a call's arguments, or in the decoded result of an exhibit. */
export function readFields(root: unknown, into: Reading, exhibit?: Exhibit): void {
  const candidates: Candidate[] = [];
  visitFields(root, exhibit?.call, (field) => {
    const personal = personalTypeOf(field);
    const labelled = !personal && isLabelled(field);
    if (!personal && !labelled && !mayTell(field.value)) return;
    candidates.push([field, personal]);
    if (personal) return;
    const { text } = plainOf(String(field.value));
    for (const held of heldAt(field, text, guardedIn(field, text, labelled), exhibit)) into.found.push(held);
  });
  if (candidates.length > 0) into.personal.push(() => personalAmong(candidates, exhibit));
}

/** A result that is one value is labelled by its query's column, or by its tool: `get_ssn`. */
export function matchesOfBareResult(call: ToolCall, text: string): PiiMatch[] {
  if (text.length > LONGEST_BARE_RESULT || !/\d/.test(text)) return [];
  const key = new FieldNames(call).of({}) ?? call.name;
  const { guarded, secret, personal } = labelOf(key);
  if (personal) return personalAs(personal, text);
  return guarded && !(secret && text.includes(" ")) ? detectUnder([key], text) : [];
}
