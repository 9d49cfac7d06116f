import { type Exhibit, exhibitsIn } from "../../../core/evidence/exhibits.js";
import { type Field, fieldsOf } from "../../../core/evidence/fields.js";
import { walk } from "../../../core/evidence/walk.js";
import { DIGITS, findFractions, findSpelledNumbers } from "../../../core/figures/find.js";
import { findMoments, type Moment } from "../../../core/figures/moments.js";
import { decimalMarkOf, readingsOf } from "../../../core/figures/numerals.js";
import { notRecorded, toolsGap } from "../../../core/session/gaps.js";
import type { Gap, ToolCall, Turn } from "../../../core/session/session.js";
import { nameCall } from "../../../core/text/format.js";
import { memoByName } from "../../../core/values/memo.js";
import { countWhile } from "../../../core/values/sorted.js";
import { remembered } from "../claims/words.js";
import { type Fact, factOf, isReported, type Origin } from "./facts.js";
import { type Slot, slotOf } from "./records.js";
import { Shelves, Sizes } from "./shelves.js";
import { cellsIn } from "./tables.js";

/** Evidence that was not recorded, and where it falls among the origins. */
export interface Missing {
  readonly gap: Gap;
  readonly order: number;
  readonly turn: number;
}

/** A result from more turns ago than this still supports a figure, and no longer objects to one. */
export const HORIZON = 8;
/** How many of the latest messages and results may go into a figure, or speak against one that nothing holds. */
export const MOST_ORIGINS = 30;
const MOST_RECORDS = 60;
/** Only so many keys are compared with a claim's words. */
const MOST_KEYS = 300;

export const isRecent = ({ origin }: Fact, turn: number): boolean => origin.turn >= turn - HORIZON;

/** A tool that only keeps the agent's notes does nothing with the figures that it is given. */
const NOTEBOOK = /think|thought|scratch|reason|reflect|note|memo|todo|plan(?:ning|ner)?$/i;
/** Text that is longer than this is a description, and says nothing of what a call did. */
const LONGEST_ARGUMENT = 32;
/** An id, a hash or an address: one word that starts with letters, or a long run of digits. */
const IDENTIFIER = /^(?:#?[a-z_]{2}[\w.@-]*|#\w+|\d{10,}|\d{4}-\d\d-\d\d[\w:.+-]*|\d\d?:\d[\d:+-]*)$/i;
/** The range of a value that is no text. */
const WHOLE = { start: 0, end: 0 };
const MARK_REACH = 4000;
const MAY_BE_MOMENT = /\d[-/:._]\d|\d ?[ap]\.?m|[a-z]\.? \d|\d\w{0,2} [a-z]|\d-[a-z]{3}|\dh\d/i;

const ASKS_OF_TEXT =
  /summar|resum[aeio]|overview|based (?:only |solely )?on|según el|com base n|(?:context|passage|document)\w? ?\d?:/i;

/** A long message that asks about the text which it holds is a source. */
const isDocument = ({ kind, text }: Exhibit) =>
  kind === "user" && text.length > 600 && ASKS_OF_TEXT.test(`${text.slice(0, 300)} ${text.slice(-200)}`);

const isRecorded = (call: ToolCall) => (call.resultText ?? call.error) !== undefined;

const spelledIn = (text: string) => [...findSpelledNumbers(text), ...findFractions(text)];
/** An agent's sessions share its system prompt. */
const spelledInPrompt = memoByName(spelledIn, { most: 8 });

/** What a turn lacks of its evidence. */
export function gapsIn(turn: Turn): { gap: Gap; call?: ToolCall }[] {
  const general = [
    turn.input === undefined && notRecorded("the user's message", turn),
    turn.sources.some(({ text }) => text === undefined) && notRecorded("the text of a retrieved source", turn),
    toolsGap(turn),
  ];
  const call = turn.toolCalls.findLast((one) => !isRecorded(one));
  const ofCall = call ? [{ gap: notRecorded(`the result of ${nameCall(call)}`, turn), call }] : [];
  return [...general.flatMap((gap) => (gap ? [{ gap }] : [])), ...ofCall];
}

/** The numbers, dates and times that a session holds. Each turn is read once, and no further than is asked for. */
export class Evidence {
  readonly origins: Origin[] = [];
  readonly numbers = new Sizes();
  /** Numbers of structured results, by key. */
  private readonly fields = new Shelves<string>();
  /** For each turn that was read, the latest evidence that is missing up to it. */
  readonly missing: (Missing | undefined)[] = [];
  private readonly prompts = new Set<string>();
  private readonly spelled = { read: 0, facts: new Sizes() };
  private readonly moments = { read: 0, facts: new Shelves<string>() };
  private recent?: { turn: number; keys: string[]; values: Map<string, readonly Fact[]> };
  private lacking: Missing | undefined;

  constructor(private readonly turns: readonly Turn[]) {}

  readUpTo(last: number): void {
    for (const turn of this.turns.slice(this.missing.length, last + 1)) {
      this.readTurn(turn);
      this.missing.push(this.lacking);
    }
  }

  /** The latest origins up to a turn, newest first. */
  latest(turn: number, most = MOST_ORIGINS): Origin[] {
    const end = countWhile(this.origins, (origin) => origin.turn <= turn);
    return this.origins.slice(Math.max(0, end - most), end).reverse();
  }

  /** Whether the year is within one of the turn's own, which an agent may know without being told. */
  isThisYear(year: number, turn: number): boolean {
    const start = this.turns[turn]?.start;
    return start !== undefined && Math.abs(new Date(start).getUTCFullYear() - year) <= 1;
  }

  /** The keys of the latest structured results. */
  keysAt(turn: number): readonly string[] {
    if (this.recent?.turn !== turn) {
      const keys = new Set(this.latest(turn).flatMap((origin) => [...origin.keys]));
      this.recent = { turn, keys: [...keys].slice(0, MOST_KEYS), values: new Map() };
    }
    return this.recent.keys;
  }

  /** The latest values of a field within the horizon, newest first. */
  valuesOf(key: string, turn: number): readonly Fact[] {
    this.keysAt(turn);
    const values =
      this.recent?.values.get(key) ??
      this.fields.latest(key, turn, MOST_RECORDS).filter((fact) => isRecent(fact, turn));
    this.recent?.values.set(key, values);
    return values;
  }

  /** Numbers in words. Finding them takes a look at every word, so it waits until digits have not settled a figure. */
  inWords(): Sizes {
    const { facts } = this.spelled;
    for (const origin of this.origins.slice(this.spelled.read)) {
      for (const field of origin.fields) {
        if (typeof field.value !== "string" || !field.value.includes(" ")) continue;
        for (const figure of (origin.kind === "system" ? spelledInPrompt : spelledIn)(field.value)) {
          facts.add({
            ...factOf(origin, field, undefined, figure, Math.abs(figure.value / figure.scale)),
            quantity: figure,
          });
        }
      }
    }
    this.spelled.read = this.origins.length;
    return facts;
  }

  /** Dates and times, under each of `shelvesOf`. */
  calendar(): Shelves<string> {
    const { facts } = this.moments;
    for (const origin of this.origins.slice(this.moments.read)) {
      for (const field of origin.fields) {
        for (const fact of momentsOf(origin, field)) for (const shelf of shelvesOf(fact)) facts.add(shelf, fact);
      }
    }
    this.moments.read = this.origins.length;
    return facts;
  }

  private readTurn(turn: Turn): void {
    const gaps = gapsIn(turn);
    const lackAfter = (call?: ToolCall) => {
      const gap = gaps.findLast((one) => one.call === call)?.gap;
      if (gap) this.lacking = { gap, order: this.origins.length - 0.5, turn: this.missing.length };
    };
    const results = new Map<ToolCall, Exhibit>();
    for (const exhibit of exhibitsIn(turn)) {
      const isRepeated = exhibit.kind === "system" && this.prompts.has(exhibit.text);
      if (exhibit.kind === "system") this.prompts.add(exhibit.text);
      if (exhibit.call) results.set(exhibit.call, exhibit);
      else if (!isRepeated) this.add(isDocument(exhibit) ? "source" : exhibit.kind, exhibit, fieldsOf(exhibit));
    }
    lackAfter();
    for (const call of turn.toolCalls) {
      if (isRecorded(call)) this.readCall(call, turn, results.get(call));
      else lackAfter(call);
    }
    if (!turn.toolsObserved) lackAfter();
  }

  private readCall(call: ToolCall, turn: Turn, result: Exhibit | undefined): void {
    const isNotebook = NOTEBOOK.test(call.name);
    // The arguments of a call that worked say what was done: `refund({amount: 20})` supports "I refunded $20".
    if (call.error === undefined && !isNotebook) {
      const location = { traceId: turn.traceId, spanId: call.spanId, text: "arguments" } as const;
      const exhibit: Exhibit = { kind: "result", turn, call, text: "", location };
      const fields: Field[] = [];
      walk(call.arguments, (value, key, parent) => {
        const isValue =
          typeof value !== "string" || (value.length <= LONGEST_ARGUMENT && !/[a-z] .* |\d ?[+*]/i.test(value));
        if (isValue) fields.push({ exhibit, value, key, parent, isEcho: false });
      });
      this.add("arguments", exhibit, fields);
    }
    if (result)
      this.add("result", result, isNotebook ? fieldsOf(result).filter((field) => !field.isEcho) : fieldsOf(result));
  }

  private add(kind: Origin["kind"], exhibit: Exhibit, fields: readonly Field[]): void {
    const origin: Origin = {
      kind,
      exhibit,
      fields,
      turn: this.missing.length,
      order: this.origins.length,
      numbers: [],
      keys: new Set(),
      scales: undefined,
      names: undefined,
    };
    this.origins.push(origin);
    for (const field of fields) readNumbers(origin, field);
    for (const fact of origin.numbers) {
      this.numbers.add(fact);
      if (!fact.slot || !isReported(origin)) continue;
      this.fields.add(fact.slot.key, fact);
      if (origin.keys.size < MOST_KEYS) origin.keys.add(fact.slot.key);
    }
  }
}

/** A value with its unit, as opposed to a name or a phrase that has a number in it. */
const isValue = (text: string) =>
  text.length <= 32 && !/[a-z]{2} [a-z]+ [a-z]|^[a-z]{4}|^\d+ [A-Z][a-z]+ [A-Z]/i.test(text);

/** Tells which field of structured data an offset of a text lies in. Ask in rising order. */
function slotsIn(origin: Origin, field: Field, text: string): (offset: number) => Slot | undefined {
  if (origin.kind === "user" || origin.kind === "system") return () => undefined;
  if (!text.includes("\n")) {
    // A tool's bare reply is the one field of the record that its arguments name.
    const slot = isValue(text) ? (slotOf(field) ?? { key: "", record: { value: {} } }) : undefined;
    return () => slot;
  }
  const cells = cellsIn(text);
  let next = 0;
  return (offset) => {
    while ((cells[next]?.end ?? offset + 1) <= offset) next++;
    const cell = cells[next];
    return cell && cell.start <= offset && isValue(text.slice(cell.start, cell.end).trim()) ? cell : undefined;
  };
}

function readNumbers(origin: Origin, field: Field): void {
  const { value } = field;
  if (typeof value === "number") origin.numbers.push(factOf(origin, field, slotOf(field), WHOLE, Math.abs(value)));
  if (typeof value !== "string" || !/\d/.test(value) || IDENTIFIER.test(value)) return;
  const slotAt = slotsIn(origin, field, value);
  let mark: "." | "," | "unknown" | undefined;
  const add = (digits: string, start: number) => {
    let readings = readingsOf(digits, undefined);
    // `1,234` has thousands unless the text has decimal commas, and `1.234` has decimals where others do.
    if (readings.length > 1) {
      mark ??= decimalMarkOf(value.slice(0, MARK_REACH)) ?? "unknown";
      if (mark === "." || (mark === "unknown" && digits.includes(","))) readings = readings.slice(0, 1);
    }
    const end = start + digits.length;
    for (const { value: size } of readings)
      origin.numbers.push(factOf(origin, field, slotAt(start), { start, end }, size));
    return readings.length > 0;
  };
  for (const { 0: digits, index } of value.matchAll(DIGITS)) {
    const slot = slotAt(index);
    const isOneCell = (slot?.end ?? value.length) >= index + digits.length;
    if (isOneCell && add(digits, index)) continue;
    // Commas part the cells of a row: `North,120,4800`.
    for (const part of digits.matchAll(/[^,]+/g)) add(part[0], index + part.index);
  }
}

const writtenMoments = remembered((text: string) => (MAY_BE_MOMENT.test(text) ? findMoments(text) : []));

function momentsOf(origin: Origin, field: Field): Fact[] {
  const { value } = field;
  if (typeof value === "number") return value > 1e9 ? stampOf(origin, field, value) : [];
  if (typeof value !== "string" || !/\d/.test(value)) return [];
  const written = writtenMoments(value);
  if (written.length === 0) return [];
  const slotAt = value.length <= 40 && field.parent ? () => slotOf(field) : slotsIn(origin, field, value);
  return written.map((one) => factOf(origin, field, slotAt(one.start), one, 0, one.readings));
}

/** Seconds or milliseconds since the epoch, as a date and a time in UTC. */
function stampOf(origin: Origin, field: Field, value: number): Fact[] {
  const at = new Date(value < 1e11 ? value * 1000 : value);
  if (
    !(at.getUTCFullYear() < 2100) ||
    !/time|date|epoch|creat|expir|start|end|(?:^|_)(?:at|ts|dt)$|At$/i.test(String(field.key))
  )
    return [];
  const date = { year: at.getUTCFullYear(), month: at.getUTCMonth() + 1, day: at.getUTCDate() };
  const time = { minutes: at.getUTCHours() * 60 + at.getUTCMinutes() };
  return [date, time].map((moment) => factOf(origin, field, slotOf(field), WHOLE, 0, [moment]));
}

/** The shelf on which the facts that bear out a date or a time are. */
export const shelfOf = ({ minutes, month, day }: Moment): string =>
  minutes === undefined ? `${month}/${day ?? ""}` : `:${minutes}`;

/** A date is filed under its day, its month and "date", and a time under its minute and "time". */
function shelvesOf({ moments = [] }: Fact): Set<string> {
  const isTime = moments[0]?.minutes !== undefined;
  return new Set([
    isTime ? "time" : "date",
    ...moments.map(shelfOf),
    ...(isTime ? [] : moments.map(({ month }) => shelfOf({ month }))),
  ]);
}
