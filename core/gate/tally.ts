import type { Outcome } from "../scoring/outcome.js";
import type { Counts } from "./report.js";

const Z_95 = 1.959963984540054;

/** The 95% score interval for a share (Wilson, 1927). Unlike the normal approximation, it holds at 0 and 1. */
export function wilsonInterval(successes: number, n: number): [number, number] {
  const centre = successes + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((successes * (n - successes)) / n + Z_95 ** 2 / 4);
  const scale = n + Z_95 ** 2;
  return [successes === 0 ? 0 : (centre - spread) / scale, successes === n ? 1 : (centre + spread) / scale];
}

/** Drops the noise of summing floats, so that ten values of 0.8 meet a `minMean` of 0.8 in any order. */
export const tidy = (value: number): number => Number(value.toPrecision(12));

/** An outcome, or a stored row of one. */
export interface Counted {
  status: Outcome["status"];
  value?: number;
  measures?: Record<string, number>;
}

/** Running counts of outcomes. */
export class Tally {
  private readonly seen = { PASS: 0, FAIL: 0, NOT_APPLICABLE: 0, ERROR: 0 };
  private sum = 0;
  private readonly measures = new Map<string, { n: number; sum: number }>();

  add(outcome: Counted): void {
    this.seen[outcome.status]++;
    if (outcome.status !== "PASS" && outcome.status !== "FAIL") return;
    this.sum += outcome.value ?? Number(outcome.status === "PASS");
    for (const name in outcome.measures) {
      const total = this.measures.get(name) ?? { n: 0, sum: 0 };
      total.n++;
      total.sum += outcome.measures[name] ?? 0;
      this.measures.set(name, total);
    }
  }

  counts(): Counts {
    const { PASS: pass, FAIL: fail, NOT_APPLICABLE: notApplicable, ERROR: error } = this.seen;
    const scored = pass + fail;
    if (scored === 0) return { pass, fail, notApplicable, error, mean: null, passRate: null, interval: null };
    const measures = [...this.measures].map(([name, { n, sum }]) => [name, { n, mean: tidy(sum / n) }] as const);
    return {
      pass,
      fail,
      notApplicable,
      error,
      mean: tidy(this.sum / scored),
      passRate: pass / scored,
      interval: wilsonInterval(pass, scored),
      ...(measures.length > 0 && { measures: Object.fromEntries(measures) }),
    };
  }
}
