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

/** The chance of at least `heads` heads in `tosses` tosses of a fair coin. */
export function signTest(heads: number, tosses: number): number {
  let logChance = -tosses * Math.LN2;
  let tail = 0;
  for (let exactly = tosses; exactly >= heads; exactly--) {
    tail += Math.exp(logChance);
    logChance += Math.log(exactly / (tosses - exactly + 1));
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

/** A repeat in the baseline, and the one in its place now. */
interface Pair {
  was: Repeat;
  is: Repeat;
}

/** More repeats that fail make a case worse. So do more failed results, or a case that fails could never get worse. */
function lossInFailures(pairs: Pair[]): number {
  const repeats = sum(pairs.map(({ was, is }) => Math.sign(is.failures) - Math.sign(was.failures)));
  return repeats || sum(pairs.map(({ was, is }) => is.failures - was.failures));
}

function lossInValue(pairs: Pair[]): number {
  const losses = pairs.map(({ was, is }) =>
    was.value === undefined || is.value === undefined ? 0 : was.value - is.value,
  );
  // Rounding drops the noise of summing floats.
  return Math.round(sum(losses) * 1e9);
}

/** An exact one-sided sign test, in which a case counts once however often it was repeated. */
export function changeOf(before: Repeats, now: Repeats): Change | undefined {
  // Only as many repeats as both runs have are compared: more tries would find more failures in the same agent.
  const pairs = [...now.byCase].flatMap(([caseId, repeats]) => {
    const earlier = before.byCase.get(caseId)?.slice(0, repeats.length);
    return earlier ? [earlier.map((was, at) => ({ was, is: repeats[at] ?? was }))] : [];
  });
  if (pairs.length === 0) return undefined;

  // An evaluator that only grades, such as a judge with no limit, is compared by its values.
  const hasFailures = pairs.flat().some(({ was, is }) => was.failures + is.failures > 0);
  const losses = pairs.map(hasFailures ? lossInFailures : lossInValue);
  const worse = losses.filter((lost) => lost > 0).length;
  const better = losses.filter((lost) => lost < 0).length;
  const p = signTest(Math.max(worse, better), worse + better);
  const figures = { cases: pairs.length, worse, better, p };
  if (p < SIGNIFICANCE) return { verdict: worse > better ? "worse" : "better", ...figures };
  return { verdict: "undecided", ...figures, casesNeeded: casesToSettle(pairs.length, worse, better) };
}
