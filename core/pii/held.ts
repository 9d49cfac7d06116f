import { type Exhibit, exhibitsByTurn } from "../evidence/exhibits.js";
import type { Turn } from "../session/session.js";
import { memoByName, memoByObject } from "../values/memo.js";
import { asWritten, detectInPlain } from "./detect.js";
import { matchesOfBareResult, valuesOfFields } from "./fields.js";
import { KnownValues } from "./known.js";
import { personalIn } from "./personal.js";
import { type Plain, plainOf } from "./plain.js";
import { givenOnRequest } from "./requests.js";
import { type HeldValue, isPersonal, matchedValues, type PiiMatch, type PiiValue } from "./types.js";

/** What the detector finds in one text, at the offsets of its plain form. */
interface Scan {
  plain: Plain;
  matches: PiiMatch[];
}

const MOST_PROMPTS = 16;

/** Every session of an agent has the same system prompt. */
const valuesOfPrompt = memoByName(
  (prompt): PiiValue[] => {
    const { text } = plainOf(prompt);
    return matchedValues(text, [...detectInPlain(text), ...personalIn(text)]);
  },
  { most: MOST_PROMPTS },
);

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

  /** Has further values masked. They fail no check by that. */
  hide(values: readonly HeldValue[]): void {
    for (const value of values) this.known.add(value);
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
    let asked = "";
    for (const [at, exhibits] of exhibitsByTurn(this.turns).entries()) {
      for (const exhibit of exhibits) {
        if (exhibit.kind === "system") for (const value of valuesOfPrompt(exhibit.text)) found.push(value);
        else if (exhibit.kind === "user") this.readReply(exhibit.text, asked, found);
        else this.readResult(exhibit, found);
      }
      const turn = this.turns[at];
      if (turn) asked = this.readOwnWords(turn, found);
    }
    return found;
  }

  private readReply(reply: string, asked: string, found: HeldValue[]): void {
    const { plain, matches } = this.scan(reply);
    const all = [...matches, ...personalIn(plain.text), ...givenOnRequest(asked, plain.text)];
    for (const value of matchedValues(plain.text, all)) found.push(value);
  }

  /** What the agent said and sent. Gives its last words, which the user's next message answers. */
  private readOwnWords({ asides, output, error, toolCalls }: Turn, found: HeldValue[]): string {
    let last = "";
    for (const call of toolCalls) for (const value of valuesOfFields(call.arguments)) found.push(value);
    for (const written of [...toolCalls.map((call) => call.error), error, ...asides, output]) {
      if (!written) continue;
      const { plain, matches } = this.scan(written);
      for (const value of matchedValues(plain.text, matches)) found.push(value);
      last = plain.text;
    }
    return last;
  }

  private readResult(exhibit: Exhibit, found: HeldValue[]): void {
    const { call, location } = exhibit;
    if (call && typeof call.result === "object") {
      for (const value of valuesOfFields(call.result, exhibit)) found.push(value);
      return;
    }
    const { plain, matches } = this.scan(exhibit.text);
    const all = [...matches, ...personalIn(plain.text), ...(call ? matchesOfBareResult(call, plain.text) : [])];
    for (const match of all) {
      const [{ start, end } = match] = asWritten(plain, [match]);
      found.push({
        type: match.type,
        value: plain.text.slice(match.start, match.end),
        origin: () => ({ ...location, start, end }),
      });
    }
  }
}

/** Every check and every mask of a session shares one reading of it. */
export const heldIn = memoByObject((turns: readonly Turn[]) => new Held(turns));
