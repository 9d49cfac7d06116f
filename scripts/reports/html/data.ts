import type { Bands } from "../../../core/contract/bands.js";
import type { Report, ResultRow } from "../../../core/gate/report.js";
import type { Ending } from "../../../core/session/session.js";
import type { Passage } from "./passage.js";

// What the page holds. Everything in it is masked.

/** From the worst to the best, which is how they sort and combine. */
export const STATUSES = ["fail", "error", "known", "waived", "pass", "none"] as const;
export type Status = (typeof STATUSES)[number];

export function statusOf(row: ResultRow): Status {
  if (row.label === undefined) return "error";
  return row.excused ?? ({ FAIL: "fail", PASS: "pass", NOT_APPLICABLE: "none" } as const)[row.label];
}

export const worstFirst = (a: { status: Status }, b: { status: Status }) =>
  STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status);

export function worstOf(statuses: readonly Status[]): Status {
  return STATUSES.find((status) => statuses.includes(status)) ?? "none";
}

export const BINS = 10;
/** How many characters of one text the page holds, apart from what surrounds its marks. */
export const TEXT_LIMIT = 100_000;

/** What the overview and the grid need. It is read when the page opens. */
export interface Index {
  report: Omit<Report, "results">;
  /** In the order of `report.evaluators`. A bin counts the values in a tenth of the range from 0 to 1. */
  scales: { bands: Bands; bins: number[]; trend?: number[] }[];
  sessions: SessionLine[];
}

export interface SessionLine {
  id: string;
  caseId?: string;
  /** The first thing that the user said. */
  input?: string;

  /** Such as `locale es-419`. */
  slices?: string[];
  /** The worst of each evaluator's results, in the order of `report.evaluators`. */
  statuses: Status[];
  scores: (number | null)[];
  /** How many results each evaluator gave, by status. */
  tallies: Partial<Record<Status, number>>[];
  /** The worst first. */
  causes: SessionCause[];
  /** Which block holds its detail, and where. Blocks are read when they are needed. */
  at: [block: number, position: number];
}

/** A session's share in one of the report's causes. */
export interface SessionCause {
  evaluator: string;
  key: string;
  results: number;
  /** Of the worst of them. */
  status: Status;
  message: string;
}

export interface SessionDetail {
  rows: ResultRow[];
  /** Absent when the report was made from scores alone. */
  timeline?: SessionTimeline;
}

export interface SessionTimeline {
  sessionId: string;
  slices: string[];
  /** Why turns or calls may be missing. */
  gap?: string;
  turns: TurnView[];
  notes: Note[];
}

/** A finding, or a failure or an error that has none. */
export interface Note {
  /** Indexes into the session's rows, and into that row's findings. */
  row: number;
  finding?: number;
  /** The anchor that it stands under. Absent when it is about the whole session. */
  at?: string;
  /** The other side of the fault: where its evidence is, or else the call that it names. */
  evidence?: { at: string; kind: EvidenceKind };
}

export type EvidenceKind = "call" | "input" | "system" | "source" | "answer" | "turn";

/** Names a turn, one of its calls by index, or one of its texts. */
export function anchorOf(turn: number, within?: number | string): string {
  return within === undefined ? `turn-${turn}` : `turn-${turn}-${within}`;
}

export interface TurnView {
  traceId: string;
  /** Only the words around its marks, and absent if it has none. */
  system?: Passage;
  input?: Passage;
  asides: Passage[];
  output?: Passage;
  ending?: Ending;
  calls: CallView[];
  sources: { name?: string; text?: Passage }[];
  /** Why its answer or its calls are missing. */
  gaps: string[];
  tokens?: { input: number; output: number };
  start?: number;
  end?: number;
}

export interface CallView {
  name: string;
  spanId: string;
  agent?: string;
  arguments?: Passage;
  result?: Passage;
  error?: Passage;
  unfinished?: boolean;
  start?: number;
  end?: number;
}
