import type { Range } from "../../../core/figures/compare.js";
import { countWhile } from "../../../core/values/sorted.js";
import type { Fact } from "./facts.js";

export type Test = (fact: Fact) => boolean;

const MOST_MATCHES = 24;
const NONE: readonly Fact[] = [];

/** Facts by a key, in the order of the session. A turn sees none from the turns after it. */
export class Shelves<Key> {
  private readonly lists = new Map<Key, Fact[]>();

  add(key: Key, fact: Fact): void {
    const list = this.lists.get(key);
    if (!list) this.lists.set(key, [fact]);
    else if (list[list.length - 1] !== fact) list.push(fact);
  }

  /** The latest facts that pass the test, newest first. */
  latest(key: Key, turn: number, most: number, test?: Test): readonly Fact[] {
    const list = this.lists.get(key);
    if (!list) return NONE;
    const found: Fact[] = [];
    for (let at = countWhile(list, ({ origin }) => origin.turn <= turn) - 1; at >= 0 && found.length < most; at--) {
      const fact = list[at] as Fact;
      if (!test || test(fact)) found.push(fact);
    }
    return found;
  }
}

/** Shelves for each power of ten. It is a power of two. */
const STEPS = 128;
const stepOf = (size: number) => Math.floor(Math.log10(size) * STEPS + 1e-6);
const shelfOf = (step: number) => step & (STEPS - 1);
const shelfFor = (size: number) => (size > 0 ? shelfOf(stepOf(size)) : -1);

/** Numbers by their leading digits, so that one search finds 3,612, 3.612 billion and 0.3612. */
export class Sizes {
  private readonly shelves = new Shelves<number>();

  add(fact: Fact): void {
    this.shelves.add(shelfFor(fact.size), fact);
  }

  /** The latest number of exactly this size that passes the test. */
  exactly(size: number, turn: number, test: Test = () => true): Fact | undefined {
    return this.shelves.latest(shelfFor(size), turn, 1, (fact) => fact.size === size && test(fact))[0];
  }

  /** The latest numbers that pass the test, of those that some power of ten brings into the range. */
  within([low, high]: Range, turn: number, test: Test): Fact[] {
    const found = low <= 0 ? [...this.shelves.latest(-1, turn, MOST_MATCHES, test)] : [];
    if (!(high > 0 && high < Number.POSITIVE_INFINITY)) return found;
    const last = stepOf(high);
    const isNear = ({ size }: Fact) => size * 10 ** Math.floor(Math.log10(high / size) + 1e-9) >= low * (1 - 1e-9);
    const passes = (fact: Fact) => isNear(fact) && test(fact);
    for (
      let step = low > high / 10 ? stepOf(low) : last - STEPS + 1;
      step <= last && found.length < MOST_MATCHES * 4;
      step++
    ) {
      for (const fact of this.shelves.latest(shelfOf(step), turn, MOST_MATCHES, passes)) found.push(fact);
    }
    return found;
  }
}
