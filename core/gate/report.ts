import type { Gate } from "../contract/evaluator.js";
import type { Finding } from "../scoring/outcome.js";
import type { Level, Unit } from "../scoring/scorer.js";
import type { Ending } from "../session/session.js";

/** The JSON report. Users store it as a baseline, so version 1 may gain fields and never loses or changes one. */
export interface Report {
  schemaVersion: 1;
  verdict: Verdict;
  /** The failures and errors in groups, largest first. */
  causes: Cause[];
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
  /** The contract's waivers for the evaluators that ran. */
  waivers?: WaiverUse[];
  /** Where `run --otlp` exported each trace. */
  links?: { sessionId: string; traceId: string; url: string }[];
  results: ResultRow[];
}

export type Verdict = "pass" | "fail" | "incomplete";

/** Why a failure does not count: the baseline holds it under `failOn: new`, or a waiver names it. */
export type Excuse = "known" | "waived";

/** How many failed results had each excuse. One that none had is left out. */
export type Excused = Partial<Record<Excuse, number>>;

/** The results of one evaluator that failed in one way, or could not be evaluated for one reason. */
export interface Cause extends Excused {
  evaluator: string;
  /** A finding's code, or an error's. */
  code: string;
  tool?: string;
  /** Results, excused ones included. A result with findings of two causes counts in both. */
  count: number;
  /** The message of the first that has no excuse, or else of the first. */
  example: string;
  /** The case of the example. */
  caseId: string;
  error?: true;
  /** No rate and no baseline excuses it. */
  grave?: true;
}

export interface WaiverUse {
  evaluator: string;
  case: string;
  code?: string;
  reason: string;
  expires: string;
  status: "used" | "unused" | "expired";
  /** The failed results that it names. */
  matched: number;
}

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

export interface EvaluatorSummary extends Counts, Excused {
  name: string;
  scorer: string;
  level: Level;
  verdict: Verdict | "not-run";
  /** Why the verdict is not `pass`. */
  reasons: string[];
  gate: Gate;
  optionsHash: string;
  /** The units of its measures, where its scorer gives them. */
  units?: Record<string, Unit>;
  slices: SliceSummary[];
}

export interface SliceSummary extends Counts {
  /** `locale`, `category`, `tag` or `metadata.KEY`. */
  by: string;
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
  findings?: (Finding & { excused?: Excuse })[];
  measures?: Record<string, number>;
  /** On a failure in a session without an id: a hash of the user's messages, by which a baseline knows the session. */
  fingerprint?: string;
  /** Set on a failure of which every finding is excused. */
  excused?: Excuse;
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
  /** What a paired test says of each evaluator that both runs scored on some case. */
  changes: Record<string, Change>;
  /** Failing in every repeat now, and not failing or absent before. Under `failOn: new`, holding any new failure. */
  newFailures: CaseRef[];
  /** Under `failOn: new`, holding a failure that the baseline holds. */
  knownFailures: CaseRef[];
  fixed: CaseRef[];
  /** Cases that the baseline scored and this run did not. */
  missingCases: number;
}

export interface Change {
  verdict: "worse" | "better" | "undecided";
  /** The cases of both runs, and how many of them got worse and better. */
  cases: number;
  worse: number;
  better: number;
  /** The chance of a split at least this uneven in the same direction, if the agents were equal. */
  p: number;
  /** For `undecided`: about how many cases would settle it. Absent when none changed and there are enough. */
  casesNeeded?: number;
}
