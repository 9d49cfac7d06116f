import { type Exhibit, exhibitsIn, latestPromptOf } from "../evidence/exhibits.js";
import type { Turn } from "../session/session.js";
import { memoByObject } from "../values/memo.js";
import { detectInPlain } from "./detect.js";
import { matchesOfBareResult, readFields } from "./fields.js";
import { isSelfEvident, KnownValues } from "./known.js";
import { personalIn } from "./personal.js";
import { type Plain, plainOf } from "./plain.js";
import { givenOnRequest } from "./requests.js";
import { type Outline, outlinesOf, turnsToRead } from "./screen.js";
import { type HeldValue, isPersonal, matchedValues, type PiiMatch, type PiiValue, type Reading } from "./types.js";

/** What the detector finds in one text, at the offsets of its plain form. */
interface Scan {
  written: string;
  plain: Plain;
  matches: PiiMatch[];
}

const MOST_PROMPTS = 16;
/** With few turns, or with many messages to mask, it is cheaper to read the whole session once. */
const FEW_TURNS = 8;
const MOST_SCREENED = 8;

/** Every session of an agent has the same system prompt. To compare a few is cheaper than to hash one. */
const prompts: { prompt: string; values: PiiValue[] }[] = [];

function valuesOfPrompt(prompt: string): PiiValue[] {
  const kept = prompts.find((one) => one.prompt === prompt);
  if (kept) return kept.values;
  const { text } = plainOf(prompt);
  const values = matchedValues(text, [...detectInPlain(text), ...personalIn(text)]);
  if (prompts.push({ prompt, values }) > MOST_PROMPTS) prompts.shift();
  return values;
}

const valuesOf = ({ found, personal }: Reading) => found.concat(personal.flatMap((find) => find()));

const NOTHING = new KnownValues<HeldValue>();

/** The personal data and secrets of one session, wherever in it their labels stand. Each text is read once. */
export class Held {
  private readonly turns: readonly Turn[];
  /** By the length of the text, because a text as a key would be read once more for its hash. */
  private readonly scans = new Map<number, Scan>();
  private readonly hidden: (() => readonly HeldValue[])[] = [];
  private outlines: Outline[] | undefined;
  private screened = 0;
  private whole: Reading | undefined;
  private found: HeldValue[] | undefined;
  private everything: KnownValues<HeldValue> | undefined;
  private failing: KnownValues<HeldValue> | undefined;

  constructor(turns: readonly Turn[]) {
    this.turns = turns;
  }

  private get reading(): Reading {
    this.whole ??= this.read();
    return this.whole;
  }

  get values(): readonly HeldValue[] {
    this.found ??= valuesOf(this.reading);
    return this.found;
  }

  /** Those of the values that may be of this type. It spares the search for names where it can. */
  valuesLike(type: string): readonly HeldValue[] {
    return isPersonal(type) ? this.values : this.reading.found;
  }

  /** All the values, to be masked. */
  get known(): KnownValues<HeldValue> {
    this.everything ??= new KnownValues(this.values);
    for (const find of this.hidden.splice(0)) for (const value of find()) this.everything.add(value);
    return this.everything;
  }

  /** As `known`, but only sure to hold the values that this plain text repeats. It may spare the reading of many turns. */
  knownFor(text: string): KnownValues<HeldValue> {
    const isWorthIt = !this.whole && this.turns.length > FEW_TURNS && this.screened++ < MOST_SCREENED;
    if (!isWorthIt) return this.known;
    this.outlines ??= outlinesOf(this.turns);
    const wanted = turnsToRead(this.outlines, text);
    if (wanted.filter(Boolean).length > wanted.length / 2) return this.known;
    return new KnownValues([...valuesOf(this.read(wanted)), ...this.hidden.flatMap((find) => find())]);
  }

  /** Without names, street addresses and birth dates, which an agent says in the course of its work. */
  get guarded(): KnownValues<HeldValue> {
    if (this.failing) return this.failing;
    const guarded = this.reading.found.filter(({ type }) => !isPersonal(type) && !isSelfEvident(type));
    this.failing = guarded.length > 0 ? new KnownValues(guarded) : NOTHING;
    return this.failing;
  }

  /** Has further values masked, which are looked for when a mask first needs them. They fail no check by that. */
  hide(find: () => readonly HeldValue[]): void {
    this.hidden.push(find);
  }

  scan(written: string): Scan {
    const kept = this.scans.get(written.length);
    if (kept?.written === written) return kept;
    const plain = plainOf(written);
    const scan = { written, plain, matches: detectInPlain(plain.text) };
    this.scans.set(written.length, scan);
    return scan;
  }

  private read(wanted?: readonly boolean[]): Reading {
    const reading: Reading = { found: [], personal: [] };
    let asked = "";
    let lastPrompt: string | undefined;
    for (const [at, turn] of this.turns.entries()) {
      if (wanted?.[at] === false) {
        asked = "";
        continue;
      }
      const prompt = latestPromptOf(turn);
      if (prompt && prompt !== lastPrompt) for (const value of valuesOfPrompt(prompt)) reading.found.push(value);
      lastPrompt = prompt;
      if (turn.input) this.readReply(turn.input, asked, reading);
      if (turn.sources.length > 0 || turn.toolCalls.length > 0) {
        for (const exhibit of exhibitsIn(turn)) {
          if (exhibit.kind === "result" || exhibit.kind === "source") this.readResult(exhibit, reading);
        }
      }
      asked = this.readOwnWords(turn, reading);
    }
    return reading;
  }

  private readReply(reply: string, asked: string, { found, personal }: Reading): void {
    const { plain, matches } = this.scan(reply);
    const { text } = plain;
    for (const value of matchedValues(text, [...matches, ...givenOnRequest(asked, text)])) found.push(value);
    personal.push(() => matchedValues(text, personalIn(text)));
  }

  /** What the agent said and sent. Gives its last words, which the user's next message answers. */
  private readOwnWords({ asides, output, error, toolCalls }: Turn, into: Reading): string {
    let last = "";
    for (const call of toolCalls) readFields(call.arguments, into);
    for (const written of [...toolCalls.map((call) => call.error), error, ...asides, output]) {
      if (!written) continue;
      const { plain, matches } = this.scan(written);
      for (const value of matchedValues(plain.text, matches)) into.found.push(value);
      last = plain.text;
    }
    return last;
  }

  private readResult(exhibit: Exhibit, into: Reading): void {
    const { call, location } = exhibit;
    if (call && typeof call.result === "object") {
      readFields(call.result, into, exhibit);
      return;
    }
    const { plain, matches } = this.scan(exhibit.text);
    const held = ({ type, start, end }: PiiMatch): HeldValue => ({
      type,
      value: plain.text.slice(start, end),
      origin: () => ({ ...location, start: plain.startOf(start), end: plain.endOf(end) }),
    });
    for (const match of [...matches, ...(call ? matchesOfBareResult(call, plain.text) : [])])
      into.found.push(held(match));
    into.personal.push(() => personalIn(plain.text).map(held));
  }
}

/** Every check and every mask of a session shares one reading of it. */
export const heldIn = memoByObject((turns: readonly Turn[]) => new Held(turns));
