import { type Exhibit, exhibitsIn } from "../../../core/evidence/exhibits.js";
import { type Field, fieldsOf } from "../../../core/evidence/fields.js";
import { walk } from "../../../core/evidence/walk.js";
import type { Moment } from "../../../core/figures/moments.js";
import { notRecorded, toolsGap } from "../../../core/session/gaps.js";
import type { Gap, ToolCall, Turn } from "../../../core/session/session.js";
import { nameCall } from "../../../core/text/format.js";
import { type Fact, isReported, Origin } from "./facts.js";
import { momentsOf, readNumbers, spelledOf } from "./field-facts.js";
import { Shelves, Sizes } from "./shelves.js";

/** Evidence that was not recorded, and where it falls among the origins. */
export interface Missing {
  readonly gap: Gap;
  readonly order: number;
  readonly turn: number;
}

/** Only so many keys are compared with a claim's words. */
export const MOST_KEYS = 300;

/** A tool that only keeps the agent's notes does nothing with the figures that it is given. */
const NOTEBOOK = /think|thought|scratch|reason|reflect|note|memo|todo|plan(?:ning|ner)?$/i;
/** Text that is longer than this is a description, and says nothing of what a call did. */
const LONGEST_ARGUMENT = 32;

const ASKS_OF_TEXT =
  /summar|resum[aeio]|overview|based (?:only |solely )?on|según el|com base n|(?:context|passage|document)\w? ?\d?:/i;

/** A long message that asks about the text which it holds is a source. */
const isDocument = ({ kind, text }: Exhibit) =>
  kind === "user" && text.length > 600 && ASKS_OF_TEXT.test(`${text.slice(0, 300)} ${text.slice(-200)}`);

const isRecorded = (call: ToolCall) => (call.resultText ?? call.error) !== undefined;

/** What a turn lacks of its evidence. */
export function gapsIn(turn: Turn): { gap: Gap; call?: ToolCall }[] {
  const general = [
    turn.input === undefined && notRecorded("the user's message", turn),
    turn.sources.some(({ text }) => text === undefined) && notRecorded("the text of a retrieved source", turn),
    toolsGap(turn),
  ];
  const call = turn.toolCalls.findLast((one) => !isRecorded(one));
  const ofCall = call ? [{ gap: notRecorded(`the result of ${nameCall(call)}`, turn), call }] : [];
  return [...general.filter((gap): gap is Gap => Boolean(gap)).map((gap) => ({ gap })), ...ofCall];
}

/** The numbers, dates and times that a session holds. Each turn is read once, and no further than is asked for. */
export class Evidence {
  readonly origins: Origin[] = [];
  readonly numbers = new Sizes();
  /** Numbers of structured results, by key. */
  readonly fields = new Shelves<string>();
  /** For each turn that was read, the latest evidence that is missing up to it. */
  readonly missing: (Missing | undefined)[] = [];
  private readonly prompts = new Set<string>();
  private readonly spelled = { read: 0, facts: new Sizes() };
  private readonly moments = { read: 0, facts: new Shelves<Shelf>() };
  private lacking: Missing | undefined;

  constructor(private readonly turns: readonly Turn[]) {}

  readUpTo(last: number): void {
    for (const turn of this.turns.slice(this.missing.length, last + 1)) {
      this.readTurn(turn);
      this.missing.push(this.lacking);
    }
  }

  /** Numbers in words. Finding them takes a look at every word, so it waits until digits have not settled a figure. */
  inWords(): Sizes {
    const { facts } = this.spelled;
    for (const origin of this.origins.slice(this.spelled.read)) for (const fact of spelledOf(origin)) facts.add(fact);
    this.spelled.read = this.origins.length;
    return facts;
  }

  /** Dates and times, as `shelve` files them. */
  calendar(): Shelves<Shelf> {
    const { facts } = this.moments;
    for (const origin of this.origins.slice(this.moments.read)) {
      for (const fact of momentsOf(origin)) shelve(fact, facts);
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
    const origin = new Origin(kind, exhibit, fields, this.missing.length, this.origins.length);
    this.origins.push(origin);
    readNumbers(origin);
    for (const fact of origin.numbers) {
      this.numbers.add(fact);
      if (!fact.slot || !isReported(origin)) continue;
      this.fields.add(fact.slot.key, fact);
      if (origin.keys.size < MOST_KEYS) origin.keys.add(fact.slot.key);
    }
  }
}

export type Shelf = "date" | "time" | number;

export const kindOf = (moments?: readonly Moment[]) => (moments?.[0]?.minutes === undefined ? "date" : "time");

/** The shelf on which the facts that bear out a date or a time are. */
export const shelfOf = ({ minutes, month = 0, day = 0 }: Moment): number => minutes ?? -(month * 100 + day);

/** A date is filed under its day, its month and "date", and a time under its minute and "time". */
function shelve(fact: Fact, shelves: Shelves<Shelf>): void {
  shelves.add(kindOf(fact.moments), fact);
  for (const moment of fact.moments ?? []) {
    shelves.add(shelfOf(moment), fact);
    if (moment.day) shelves.add(shelfOf({ month: moment.month }), fact);
  }
}
