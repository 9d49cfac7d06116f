import { mask } from "../pii/mask.js";
import type { Counts, SliceSummary } from "./report.js";
import type { Slice } from "./slices.js";
import { Tally } from "./tally.js";

export interface Figures {
  counts: Counts;
  slices: SliceSummary[];
}

/** One evaluator's counts, for the whole run and for each slice. */
export class Book {
  private readonly whole = new Tally();
  private readonly slices = new Map<string, Slice & { tally: Tally }>();

  /** Where a result of a case in these slices counts. */
  talliesOf(slices: readonly Slice[]): Tally[] {
    const ofSlices = slices.map(({ by, value }) => {
      const slice = this.slices.get(`${by} ${value}`) ?? { by, value: mask(value), tally: new Tally() };
      this.slices.set(`${by} ${value}`, slice);
      return slice.tally;
    });
    return [this.whole, ...ofSlices];
  }

  figures(): Figures {
    const slices = [...this.slices.values()].map(({ by, value, tally }) => ({ by, value, ...tally.counts() }));
    slices.sort((a, b) => (`${a.by} ${a.value}` < `${b.by} ${b.value}` ? -1 : 1));
    return { counts: this.whole.counts(), slices };
  }
}
