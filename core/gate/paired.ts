import { append } from "../values/group.js";
import { sum } from "../values/sum.js";
import type { Change } from "./report.js";
import { type Counted, tidy } from "./tally.js";

const SIGNIFICANCE = 0.05;
/** With fewer cases that changed, not even a split that goes all one way is significant. */
export const FEWEST_TO_DECIDE = Math.ceil(-Math.log2(SIGNIFICANCE));
/** The normal quantiles for that level, one-sided, and for a power of 80%. */
const Z_LEVEL = 1.645;
const Z_POWER = 0.842;
/** The change that is worth finding when the runs show none. */
const SMALL_CHANGE = 0.05;

/** The chance of at least `heads` heads in `tosses` tosses of a coin, which is fair unless `bias` says otherwise. */
export function signTest(heads: number, tosses: number, bias = 0.5): number {
  let logChance = tosses * Math.log(bias);
  let tail = 0;
  for (let exactly = tosses; exactly >= heads; exactly--) {
    tail += Math.exp(logChance);
    logChance += Math.log((exactly / (tosses - exactly + 1)) * ((1 - bias) / bias));
  }
  return Math.min(1, tidy(tail));
}

/** The cases that would show the difference seen four times in five, by Connor's (1987) size for McNemar's test. */
function casesToSettle(cases: number, worse: number, better: number): number | undefined {
  const difference = Math.abs(worse - better) / cases || SMALL_CHANGE;
  const changed = Math.max((worse + better) / cases, difference);
  const spread = Z_LEVEL * Math.sqrt(changed) + Z_POWER * Math.sqrt(changed - difference ** 2);
  const needed = Math.max((spread / difference) ** 2, FEWEST_TO_DECIDE / changed);
  if (needed <= cases && worse + better === 0) return undefined;
  const atLeast = Math.max(needed, cases + 1);
  const step = 10 ** Math.max(0, Math.floor(Math.log10(atLeast)) - 1);
  return Math.ceil(atLeast / step) * step;
}

/** How one repeat of a case went. One with nothing to check did not fail. */
interface Repeat {
  /** How many of its results failed. */
  failures: number;
  /** The mean value of its scored results. */
  value?: number;
}

/** The repeats of each case under one evaluator. */
export class Repeats {
  readonly byCase = new Map<string, Repeat[]>();

  /** Takes the results of one session, less those that are waived. */
  add(caseId: string, results: readonly Counted[]): void {
    const failures = results.filter(({ status }) => status === "FAIL").length;
    // An error may hide a failure, so that repeat says nothing either way.
    if (failures === 0 && results.some(({ status }) => status === "ERROR")) return;
    const values = results.flatMap(({ value }) => value ?? []);
    append(this.byCase, caseId, { failures, value: values.length > 0 ? sum(values) / values.length : undefined });
  }
}

/** The repeats of one case in the baseline, and now. */
interface Pair {
  was: readonly Repeat[];
  is: readonly Repeat[];
}

/** How a case changed, and how likely a change was to be for the worse if the agent is the same. */
interface Shift {
  loss: number;
  bias: number;
}

const failing = (repeats: readonly Repeat[]) => repeats.filter(({ failures }) => failures > 0).length;

/**
 * More tries find more failures in the same agent: one failure among one old repeat and four new ones is a new one four
 * times in five. This deals the failing repeats out between the runs in every way, and counts the ways that look worse.
 */
function biasOf({ was, is }: Pair): number {
  if (was.length === is.length) return 0.5;
  const failed = failing(was) + failing(is);
  const passed = was.length + is.length - failed;
  let [ways, worse, better] = [1, 0, 0];
  for (let now = Math.max(0, is.length - passed); now <= Math.min(failed, is.length); now++) {
    const loss = now * was.length - (failed - now) * is.length;
    if (loss > 0) worse += ways;
    if (loss < 0) better += ways;
    ways *= ((failed - now) * (is.length - now)) / ((now + 1) * (passed - is.length + now + 1));
  }
  return worse / (worse + better);
}

/** Sums a difference over as many repeats as both runs have, which leans to neither side. */
function shiftIn({ was, is }: Pair, lossOf: (was: Repeat, is: Repeat) => number): Shift {
  const losses = was.slice(0, is.length).map((earlier, at) => lossOf(earlier, is[at] ?? earlier));
  // Rounding drops the noise of summing floats.
  return { loss: Math.round(sum(losses) * 1e9), bias: 0.5 };
}

/** A larger share of failing repeats makes a case worse. So do more failed results, or a case that fails could never get worse. */
function shiftInFailures(pair: Pair): Shift {
  const loss = failing(pair.is) * pair.was.length - failing(pair.was) * pair.is.length;
  return loss === 0 ? shiftIn(pair, (was, is) => is.failures - was.failures) : { loss, bias: biasOf(pair) };
}

function shiftInValue(pair: Pair): Shift {
  return shiftIn(pair, (was, is) => (was.value === undefined || is.value === undefined ? 0 : was.value - is.value));
}

/** An exact one-sided sign test, in which a case counts once however often it was repeated. */
export function changeOf(before: Repeats, now: Repeats): Change | undefined {
  const pairs = [...now.byCase].flatMap(([caseId, is]) => {
    const was = before.byCase.get(caseId);
    return was ? [{ was, is }] : [];
  });
  if (pairs.length === 0) return undefined;

  // An evaluator that only grades, such as a judge with no limit, is compared by its values.
  const hasFailures = pairs.some(({ was, is }) => failing(was) + failing(is) > 0);
  const changed = pairs.map(hasFailures ? shiftInFailures : shiftInValue).filter(({ loss }) => loss !== 0);
  const worse = changed.filter(({ loss }) => loss > 0).length;
  const better = changed.length - worse;
  // Where the cases' biases differ, their mean errs on the side of "undecided" (Hoeffding, 1956).
  const bias = sum(changed.map((shift) => shift.bias)) / changed.length || 0.5;
  const leansWorse = worse > changed.length * bias;
  const p = leansWorse ? signTest(worse, changed.length, bias) : signTest(better, changed.length, 1 - bias);
  const figures = { cases: pairs.length, worse, better, p };
  if (p < SIGNIFICANCE) return { verdict: leansWorse ? "worse" : "better", ...figures };
  const asIfFair = [worse / (2 * bias), better / (2 * (1 - bias))] as const;
  return { verdict: "undecided", ...figures, casesNeeded: casesToSettle(pairs.length, ...asIfFair) };
}
