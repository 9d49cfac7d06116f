import type { Evaluator } from "../../core/contract/contract.js";
import { Account } from "../../core/gate/account.js";
import { decide, type Grounds } from "../../core/gate/decide.js";
import { type Result, rowOf } from "../../core/gate/rows.js";
import type { Outcome } from "../../core/scoring/outcome.js";

export interface Reaction {
  /**
   * `blocks`: a gate fails. `tolerates`: the scorer objects and its gate does not. `errs`: a result became an error.
   * `passes`: it saw nothing wrong.
   */
  kind: "blocks" | "tolerates" | "errs" | "passes";
  /** What the evaluator said, or why its gate let the fault through. */
  said: string;
}

/** Why the gate would fail if all its results were like these. A rate such as 0.95 fails then, and 0 never does. */
function breachOf(evaluator: Evaluator, outcomes: readonly Outcome[]): string | undefined {
  if (outcomes.length === 0) return undefined;
  const account = new Account(evaluator);
  const entries = outcomes.map((outcome) => ({ outcome, row: rowOf(evaluator.name, { sessionId: "" }, { outcome }) }));
  account.add("", [], entries);
  const evidence: Grounds = { ...account.balance(), rule: { on: "thresholds" }, tags: new Set(), doubts: [] };
  const { verdict, reasons } = decide(evaluator, evidence);
  return verdict === "fail" ? reasons[0] : undefined;
}

/** Whether these results keep a session from counting as one that passes. */
export function keepsFromPassing(evaluator: Evaluator, results: readonly Result[]): boolean {
  if (evaluator.gate.advisory) return false;
  const having = (status: string) => results.map(({ outcome }) => outcome).filter((one) => one.status === status);
  return having("ERROR").length > 0 || breachOf(evaluator, having("FAIL")) !== undefined;
}

function worsened(before: Outcome | undefined, after: Outcome): boolean {
  if (after.status === "NOT_APPLICABLE") return false;
  if (after.status !== "PASS")
    return after.status !== before?.status || JSON.stringify(after) !== JSON.stringify(before);
  if (before?.status !== "PASS") return false;
  return after.value < before.value || JSON.stringify(after.measures) !== JSON.stringify(before.measures);
}

/** What a fault did to one evaluator, judged on the results that it changed. */
export function reactionOf(evaluator: Evaluator, before: readonly Result[], after: readonly Result[]): Reaction {
  const placeOf = ({ traceId, spanId }: Result) => `${traceId} ${spanId}`;
  const earlier = new Map(before.map((result) => [placeOf(result), result.outcome]));
  const changed = after
    .filter((result) => worsened(earlier.get(placeOf(result)), result.outcome))
    .map(({ outcome }) => outcome);
  const failures = changed.filter((outcome) => outcome.status === "FAIL");
  const [failure] = failures.flatMap((outcome) => ("explanation" in outcome ? outcome.explanation : []));
  const scored = failure === undefined ? changed.filter(({ status }) => status === "PASS") : failures;
  const breach = breachOf(evaluator, scored);
  const { advisory, minPassRate, minMean } = evaluator.gate;
  if (breach !== undefined && !advisory) return { kind: "blocks", said: failure ?? breach };
  if (breach !== undefined) return { kind: "tolerates", said: "it is advisory, so it blocks nothing" };
  if (failure !== undefined) {
    const mean = minMean === undefined ? "" : ` and minMean is ${minMean}`;
    return { kind: "tolerates", said: `its minPassRate is ${minPassRate}${mean}, so the gate passes` };
  }
  const error = changed.find((outcome) => outcome.status === "ERROR");
  return error ? { kind: "errs", said: error.message } : { kind: "passes", said: "" };
}
