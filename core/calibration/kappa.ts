/** A grade on a scale, or a category with no order. */
export type Label = number | string;

export interface Agreement {
  n: number;
  /** The share of cases with the same label from both. */
  agreement: number;
  /** `null` when both gave one and the same label throughout, so that agreement by chance is certain. */
  kappa: number | null;
  weights: "none" | "linear";
  labels: Label[];
  /** Counts, with a row for each of the person's labels and a column for each of the judge's. */
  confusion: number[][];
}

/** Enough digits for any limit, and few enough that a kappa of exactly 0.8 is not 0.7999…. */
const DIGITS = 12;

/**
 * Cohen's kappa (1960), with his linear weights (1968) for more than two grades. A disagreement weighs the distance
 * between the grades and not between their ranks, so a grade that nobody gave does not change the result.
 */
export function agreementOf(pairs: readonly { human: Label; judge: Label }[]): Agreement {
  const labels = [...new Set(pairs.flatMap(({ human, judge }) => [human, judge]))].sort((a, b) => (a < b ? -1 : 1));
  const linear = labels.length > 2 && labels.every((label) => typeof label === "number");
  const weight = (a: Label, b: Label) => (linear ? Math.abs(Number(a) - Number(b)) : Number(a !== b));

  const counts = new Map(labels.map((label) => [label, new Map<Label, number>()]));
  const [byHuman, byJudge] = [new Map<Label, number>(), new Map<Label, number>()];
  const add = (tally: Map<Label, number> | undefined, label: Label) => tally?.set(label, (tally.get(label) ?? 0) + 1);
  let observed = 0;
  for (const { human, judge } of pairs) {
    add(counts.get(human), judge);
    add(byHuman, human);
    add(byJudge, judge);
    observed += weight(human, judge);
  }
  const n = pairs.length;
  let byChance = 0;
  for (const [human, inRow] of byHuman) {
    for (const [judge, inColumn] of byJudge) byChance += (weight(human, judge) * inRow * inColumn) / n;
  }
  return {
    n,
    agreement: pairs.filter(({ human, judge }) => human === judge).length / n,
    kappa: byChance === 0 ? null : Number((1 - observed / byChance).toFixed(DIGITS)) || 0,
    weights: linear ? "linear" : "none",
    labels,
    confusion: labels.map((human) => labels.map((judge) => counts.get(human)?.get(judge) ?? 0)),
  };
}
