import type { Gate, SliceKind } from "../contract/evaluator.js";
import type { Finding } from "../scoring/outcome.js";
import type { Level } from "../scoring/scorer.js";
import type { Ending } from "../session/session.js";

/** The JSON report. Users store it as a baseline, so version 1 may gain fields and never loses or changes one. */
export interface Report {
  schemaVersion: 1;
  verdict: Verdict;
  contractHash: string;
  /** The contract's name. */
  name: string;
  lane: Lane;
  evaluators: EvaluatorSummary[];
  /** What kept the run from being judged in full, apart from any one evaluator's results. */
  problems: string[];
  /** Failures of the whole run, such as calibration in the release lane. */
  breaches: string[];
  /** Worth knowing, and deciding nothing. */
  notices: string[];
  reading: Reading;
  /** How many turns needed no answer, by the reason. */
  endings?: Partial<Record<Ending, number>>;
  /** Cases whose repeats both passed and failed. */
  flaky: FlakyCase[];
  baseline?: BaselineComparison;
  /** Where `run --otlp` exported each trace. */
  links?: { sessionId: string; traceId: string; url: string }[];
  results: ResultRow[];
}

export type Verdict = "pass" | "fail" | "incomplete";

export const LANES = ["pr", "nightly", "release"] as const;
export type Lane = (typeof LANES)[number];

export interface Counts {
  pass: number;
  fail: number;
  notApplicable: number;
  error: number;
  /** Over PASS and FAIL results; `null` when there are none. */
  mean: number | null;
  passRate: number | null;
  /** The 95% Wilson interval of the pass rate. */
  interval: [low: number, high: number] | null;
  measures?: Record<string, { n: number; mean: number }>;
}

export interface EvaluatorSummary extends Counts {
  name: string;
  scorer: string;
  level: Level;
  verdict: Verdict | "not-run";
  /** Why the verdict is not `pass`. */
  reasons: string[];
  gate: Gate;
  optionsHash: string;
  slices: SliceSummary[];
}

export interface SliceSummary extends Counts {
  by: SliceKind;
  value: string;
}

interface RowBase {
  evaluator: string;
  sessionId: string;
  /** The golden case, when it is not named by `sessionId`. */
  caseId?: string;
  traceId?: string;
  spanId?: string;
}

interface LabelledRow extends RowBase {
  label: "PASS" | "FAIL" | "NOT_APPLICABLE";
  value?: number;
  explanation: string;
  findings?: Finding[];
  measures?: Record<string, number>;
}

interface ErrorRow extends RowBase {
  label?: never;
  errorCode: string;
  errorMessage: string;
}

export type ResultRow = LabelledRow | ErrorRow;

/** What was read, and what was not. */
export interface Reading {
  files: number;
  sessions: number;
  turns: number;
  toolCalls: number;
  /** Records that belong to no turn, by reason. */
  skipped: Record<string, number>;
  /** Files and lines that are wrong. Each names its place and cause. */
  broken: string[];
  /** Inputs that held no session, or sessions that could not be had whole. */
  missing: string[];
}

export interface CaseRef {
  evaluator: string;
  caseId: string;
}

export interface FlakyCase extends CaseRef {
  pass: number;
  fail: number;
}

export interface BaselineComparison {
  contractChanged: boolean;
  /** The baseline's figures for each evaluator that it ran. */
  evaluators: Record<string, Counts>;
  /** Failing in every repeat now, and not failing or absent before. */
  newFailures: CaseRef[];
  fixed: CaseRef[];
  /** Cases that the baseline scored and this run did not. */
  missingCases: number;
}
