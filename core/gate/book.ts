import type { SliceKind } from "../contract/evaluator.js";
import { mask } from "../pii/mask.js";
import type { Outcome } from "../scoring/outcome.js";
import type { Case } from "../session/session.js";
import type { Counts, SliceSummary } from "./report.js";
import { Tally } from "./tally.js";

export interface Slice {
  by: SliceKind;
  value: string;
}

export function slicesOf(golden: Case | undefined): Slice[] {
  if (!golden) return [];
  const slices = (golden.tags ?? []).map((value): Slice => ({ by: "tag", value }));
  if (golden.category) slices.unshift({ by: "category", value: golden.category });
  if (golden.locale) slices.unshift({ by: "locale", value: golden.locale });
  return slices;
}

/** No fewer than the text and Markdown reports show. */
const EXAMPLES = 50;

const kindOf = (outcome: Outcome) => (outcome.status === "ERROR" ? outcome.code : outcome.status);

/** One evaluator's counts, for the whole run and for each slice. */
export class Book {
  private readonly whole = new Tally();
  private readonly kept = new Map<string, number>();
  private readonly slices = new Map<string, Slice & { tally: Tally }>();

  /** Whether a brief report needs another example of this kind of failure or error. */
  wantsExample(outcome: Outcome): boolean {
    return (
      (outcome.status === "FAIL" || outcome.status === "ERROR") && (this.kept.get(kindOf(outcome)) ?? 0) < EXAMPLES
    );
  }

  noteKept(outcome: Outcome): void {
    this.kept.set(kindOf(outcome), (this.kept.get(kindOf(outcome)) ?? 0) + 1);
  }

  /** Where a result of a case in these slices counts. */
  talliesOf(slices: readonly Slice[]): Tally[] {
    const ofSlices = slices.map(({ by, value }) => {
      const slice = this.slices.get(`${by} ${value}`) ?? { by, value: mask(value), tally: new Tally() };
      this.slices.set(`${by} ${value}`, slice);
      return slice.tally;
    });
    return [this.whole, ...ofSlices];
  }

  figures(): { counts: Counts; slices: SliceSummary[] } {
    const slices = [...this.slices.values()].map(({ by, value, tally }) => ({ by, value, ...tally.counts() }));
    slices.sort((a, b) => (`${a.by} ${a.value}` < `${b.by} ${b.value}` ? -1 : 1));
    return { counts: this.whole.counts(), slices };
  }
}
