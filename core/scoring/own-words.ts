import type { Outcome } from "./outcome.js";
import type { Check, Level } from "./scorer.js";

const plainSpoken = new WeakSet<object>();

/**
 * Marks a check that quotes the session only when it has a fault to report. Its other explanations hold its own words,
 * its options, counts, and the names and ids of calls, so the whole session need not be read to mask them.
 */
export function quotingOnlyFaults<L extends Level>(check: Check<L>): Check<L> {
  plainSpoken.add(check);
  return check;
}

export function quotesNothing(check: Check, outcome: Outcome): boolean {
  const isClean = outcome.status === "NOT_APPLICABLE" || (outcome.status === "PASS" && outcome.findings.length === 0);
  return isClean && plainSpoken.has(check);
}
