import type { Range } from "../../../core/figures/compare.js";
import type { Turn } from "../../../core/session/session.js";
import { countWhile } from "../../../core/values/sorted.js";
import { type Evidence, MOST_KEYS, type Shelf } from "./evidence.js";
import { type Fact, isReported, type Origin } from "./facts.js";
import type { Test } from "./shelves.js";

/** A result from more turns ago than this still supports a figure, and no longer objects to one. */
export const HORIZON = 8;
/** How many of the latest messages and results may go into a figure, or speak against one that nothing holds. */
export const MOST_ORIGINS = 30;
const MOST_RECORDS = 60;

/** The evidence as one turn had it. Every list is newest first. */
export class Known {
  /** The latest origins, and the results and sources among them. */
  readonly origins: Origin[] = [];
  readonly reported: Origin[];
  /** Those of the turn itself. */
  readonly current: Origin[];
  /** The end of the user's message. */
  readonly question: string;
  /** When the turn began, if that was recorded. */
  readonly now: number | undefined;
  private readonly values = new Map<string, readonly Fact[]>();
  private allKeys: string[] | undefined;

  constructor(
    private readonly evidence: Evidence,
    readonly turn: number,
    { input = "", start }: Turn,
  ) {
    evidence.readUpTo(turn);
    let at = countWhile(evidence.origins, (origin) => origin.turn <= turn);
    // A prompt stands only where it is first read, so counting it would make the stretch depend on where reading began.
    for (let left = MOST_ORIGINS; at > 0 && left > 0; ) {
      const origin = evidence.origins[--at] as Origin;
      this.origins.push(origin);
      if (origin.kind !== "system") left--;
    }
    this.reported = this.origins.filter(isReported);
    this.current = this.reported.filter((origin) => origin.turn === turn);
    this.question = input.slice(-500);
    this.now = start;
  }

  isRecent({ origin }: Fact): boolean {
    return origin.turn >= this.turn - HORIZON;
  }

  /** The keys of the latest structured results. */
  get keys(): readonly string[] {
    if (this.allKeys) return this.allKeys;
    const keys = new Set<string>();
    for (const origin of this.reported) for (const key of origin.keys) keys.add(key);
    this.allKeys = [...keys].slice(0, MOST_KEYS);
    return this.allKeys;
  }

  /** The values of a field within the horizon. */
  valuesOf(key: string): readonly Fact[] {
    let found = this.values.get(key);
    if (!found) {
      found = this.evidence.fields.latest(key, this.turn, MOST_RECORDS).filter((fact) => this.isRecent(fact));
      this.values.set(key, found);
    }
    return found;
  }

  exactly(size: number, test?: Test): Fact | undefined {
    return this.evidence.numbers.exactly(size, this.turn, test);
  }

  within(ranges: Range[], test: Test, written: "in digits" | "in words" = "in digits"): Fact[] {
    const sizes = written === "in words" ? this.evidence.inWords() : this.evidence.numbers;
    return ranges.flatMap((range) => sizes.within(range, this.turn, test));
  }

  moments(shelf: Shelf, most: number, test?: Test): readonly Fact[] {
    return this.evidence.calendar().latest(shelf, this.turn, most, test);
  }
}
