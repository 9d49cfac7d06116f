import type { Reading, Verdict } from "../../core/gate/report.js";

/** One planted fault and what became of it. All its text is masked. */
export interface FaultTrial {
  kind: string;
  /** The tool or the rule. */
  subject?: string;
  sessionId: string;
  what: string;
  /** `survived`: an evaluator that should have caught it did not, whatever the others did. */
  outcome: "caught" | "survived" | "not-covered";
  /** Why it is not covered although the contract has the scorer. */
  knownLimit?: string;
  caughtBy: { evaluator: string; explanation: string }[];
  /** `noticed` is true when the scorer objected and its gate did not. */
  missedBy: { evaluator: string; noticed: boolean; reason: string }[];
}

export interface KindSummary {
  kind: string;
  title: string;
  /** The scorer that is made for it. */
  scorer: string;
  status: FaultTrial["outcome"] | "not-planted";
  planted: number;
  caught: number;
  survived: number;
  notCovered: number;
  caughtBy: string[];
  /** What to add to the contract, when some of it is not covered. */
  add?: string;
  /** Which option to look at, when some of it survived. */
  hint?: string;
}

export interface SelftestReport {
  schemaVersion: 1;
  verdict: Verdict;
  contractHash: string;
  /** Sessions are scored only until every sample is full. */
  sessions: { scored: number; passing: number };
  kinds: KindSummary[];
  /** Evaluators that ran and caught nothing. */
  unproven: string[];
  leftOut: { evaluator: string; reason: string }[];
  /** Why the verdict is `incomplete`. */
  problems: string[];
  reading: Reading;
  faults: FaultTrial[];
}
