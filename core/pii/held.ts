import { type Exhibit, exhibitsByTurn } from "../evidence/exhibits.js";
import { nameOf, type Place, pointerOf, walk } from "../evidence/walk.js";
import type { Location } from "../scoring/outcome.js";
import type { ToolCall, Turn } from "../session/session.js";
import { FieldNames } from "./columns.js";
import { asWritten, detectInPlain, detectUnder, holdsCode } from "./detect.js";
import { KnownValues } from "./known.js";
import { labelOf } from "./labels.js";
import { personalAs, personalIn, personalTypeUnder } from "./personal.js";
import { type Plain, plainOf } from "./plain.js";
import { givenOnRequest } from "./requests.js";
import { isPersonal, type PersonalType, type PiiMatch, type PiiValue, valuesAt } from "./types.js";

/** A value that a session holds. */
export interface HeldValue extends PiiValue {
  /** Where a tool's result or a retrieved document has it. */
  origin?: Location;
}

/** What the detector finds in one text, at the offsets of its plain form. */
export interface Scan {
  plain: Plain;
  matches: PiiMatch[];
}

/** With no label, a field says nothing if it is short, one word or id of under 12 digits, or a date with its time. */
const UNTELLING = /^(?:.{0,8}|\d{1,11}|[A-Za-z_]+\d{0,11}|\d{4}-\d\d-\d\d(?:T[\d:.+Z-]+)?)$/;
const MOST_PROMPTS = 16;

/** Every session of an agent has the same system prompt. */
const prompts = new Map<string, PiiValue[]>();

function valuesOfPrompt(prompt: string): PiiValue[] {
  let values = prompts.get(prompt);
  if (!values) {
    const { text } = plainOf(prompt);
    values = valuesAt(text, [...detectInPlain(text), ...personalIn(text)]);
    if (prompts.size === MOST_PROMPTS) prompts.clear();
    prompts.set(prompt, values);
  }
  return values;
}

/** A bare `address` is a person's when the record also has a name or a birth date that plainly is. */
function personalTypeOf(key: string, record: string | undefined, { parent }: Place): PersonalType | undefined {
  const type = personalTypeUnder(key, record);
  if (type || labelOf(key).ofPerson !== "ADDRESS") return type;
  return Object.keys(parent?.value ?? {}).some((other) => labelOf(other).personal) ? "ADDRESS" : undefined;
}

function matchesInField(written: string, key: string, place: Place): { text: string; matches: PiiMatch[] } | undefined {
  const record = place.parent && nameOf(place.parent);
  const personal = personalTypeOf(key, record, place);
  const { secret, guarded } = labelOf(key);
  const mayBeLabelled = guarded || (record !== undefined && labelOf(record).guarded);
  const isLabelled = secret || (mayBeLabelled && holdsCode(written));
  if (!personal && !isLabelled && UNTELLING.test(written)) return undefined;
  const { text } = plainOf(written);
  if (personal) return { text, matches: personalAs(personal, text) };
  const keys = record === undefined || record === key ? [key] : [record, key];
  // A key may also rule a value out, as `order_id` does.
  const matches = isLabelled || detectInPlain(text).length > 0 ? detectUnder(keys, text) : [];
  return { text, matches: text.includes(" ") ? [...matches, ...personalIn(text)] : matches };
}

/** The personal data and secrets of one session, wherever in it their labels stand. Each text is read once. */
export class Held {
  private readonly turns: readonly Turn[];
  private readonly scans = new Map<string, Scan>();
  private found: HeldValue[] | undefined;
  private everything: KnownValues<HeldValue> | undefined;
  private failing: KnownValues<HeldValue> | undefined;

  constructor(turns: readonly Turn[]) {
    this.turns = turns;
  }

  get values(): readonly HeldValue[] {
    this.found ??= this.read();
    return this.found;
  }

  /** All the values, to be masked. */
  get known(): KnownValues<HeldValue> {
    this.everything ??= new KnownValues(this.values);
    return this.everything;
  }

  /** Without names, street addresses and birth dates, which an agent says in the course of its work. */
  get guarded(): KnownValues<HeldValue> {
    this.failing ??= new KnownValues(this.values.filter(({ type }) => !isPersonal(type)));
    return this.failing;
  }

  scan(written: string): Scan {
    let scan = this.scans.get(written);
    if (!scan) {
      const plain = plainOf(written);
      scan = { plain, matches: detectInPlain(plain.text) };
      this.scans.set(written, scan);
    }
    return scan;
  }

  private read(): HeldValue[] {
    const found: HeldValue[] = [];
    const results = new Set<string>();
    let asked = "";
    for (const [at, exhibits] of exhibitsByTurn(this.turns).entries()) {
      for (const exhibit of exhibits) {
        if (exhibit.kind === "system") for (const value of valuesOfPrompt(exhibit.text)) found.push(value);
        else if (exhibit.kind === "user") this.readReply(exhibit.text, asked, found);
        else if (!results.has(exhibit.text)) this.readResult(exhibit, found);
        if (exhibit.call) results.add(exhibit.text);
      }
      const turn = this.turns[at];
      if (turn) asked = this.readOwnWords(turn, found);
    }
    return found;
  }

  private readReply(reply: string, asked: string, found: HeldValue[]): void {
    const { plain, matches } = this.scan(reply);
    const all = [...matches, ...personalIn(plain.text), ...givenOnRequest(asked, plain.text)];
    for (const value of valuesAt(plain.text, all)) found.push(value);
  }

  /** What the agent said and sent. Gives its last words, which the user's next message answers. */
  private readOwnWords({ asides, output, error, toolCalls }: Turn, found: HeldValue[]): string {
    let last = "";
    for (const call of toolCalls) readFields(call.arguments, undefined, found);
    for (const written of [...toolCalls.map((call) => call.error), error, ...asides, output]) {
      if (!written) continue;
      const { plain, matches } = this.scan(written);
      for (const value of valuesAt(plain.text, matches)) found.push(value);
      last = plain.text;
    }
    return last;
  }

  private readResult(exhibit: Exhibit, found: HeldValue[]): void {
    const { call, location } = exhibit;
    if (call && typeof call.result === "object") {
      readFields(call.result, exhibit, found);
      return;
    }
    const { plain, matches } = this.scan(exhibit.text);
    const all = [...matches, ...personalIn(plain.text), ...(call ? matchesOfBareResult(call, plain.text) : [])];
    for (const match of all) {
      const [{ start, end } = match] = asWritten(plain, [match]);
      found.push({
        type: match.type,
        value: plain.text.slice(match.start, match.end),
        origin: { ...location, start, end },
      });
    }
  }
}

/** A result that is one value is labelled by its query's column, or by its tool: `get_ssn`. */
function matchesOfBareResult(call: ToolCall, text: string): PiiMatch[] {
  if (text.length > 64 || !/\d/.test(text)) return [];
  const key = new FieldNames(call).of({}) ?? call.name;
  const { guarded, secret, personal } = labelOf(key);
  if (personal) return personalAs(personal, text);
  return guarded && !(secret && text.includes(" ")) ? detectUnder([key], text) : [];
}

/** Reads a call's arguments, or the decoded result of an exhibit. */
function readFields(root: unknown, exhibit: Exhibit | undefined, found: HeldValue[]): void {
  const names = new FieldNames(exhibit?.call);
  let lastName: { value: string; record: unknown } | undefined;
  walk(root, (scalar, key, parent) => {
    if (typeof scalar === "boolean") return;
    const place = { key, parent };
    const { text = "", matches = [] } = matchesInField(String(scalar), names.of(place) ?? "", place) ?? {};
    for (const { type, value } of valuesAt(text, matches)) {
      found.push({ type, value, origin: exhibit && { ...exhibit.location, path: pointerOf(place) } });
      if (type !== "NAME") continue;
      // Together they are a name also in lower case, as in the id `noor_vance_82`.
      if (lastName && lastName.record === parent) found.push({ type, value: `${lastName.value} ${value}` });
      lastName = { value, record: parent };
    }
  });
}

const bySession = new WeakMap<readonly Turn[], Held>();

/** Every check and every mask of a session shares one reading of it. */
export function heldIn(turns: readonly Turn[]): Held {
  const held = bySession.get(turns) ?? new Held(turns);
  bySession.set(turns, held);
  return held;
}
