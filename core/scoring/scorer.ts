import type { ZodType } from "zod";
import type { Drafting } from "../draft/proposal.js";
import type { FaultKind } from "../faults/kind.js";
import type { Session, ToolCall, Turn } from "../session/session.js";
import type { Outcome } from "./outcome.js";
import type { RunReview, Traits } from "./traits.js";

export const LEVELS = ["SESSION", "TRACE", "TOOL_CALL"] as const;
export type Level = (typeof LEVELS)[number];

/** What one result is about. `session` is always the whole session. */
export type Target<L extends Level = Level> = {
  SESSION: { level: "SESSION"; session: Session };
  TRACE: { level: "TRACE"; session: Session; turn: Turn };
  TOOL_CALL: { level: "TOOL_CALL"; session: Session; turn: Turn; call: ToolCall };
}[L];

// Declared as a method, so that scorers of different levels fit in one list.
export type Check<L extends Level = Level> = { check(target: Target<L>): Outcome | Promise<Outcome> }["check"];

/** Reads files that options name. Paths are relative to the contract. */
export interface Files {
  text(path: string): string;
  /** JSON or YAML; a `.jsonl` file gives a list. */
  data(path: string): unknown;
}

/** `ms` for a time, `share` for a part of 1, or what is counted, in the singular. */
export type Unit = "ms" | "share" | { counts: string };

export interface Scorer<L extends Level = Level, Options = unknown, Settings = Options> {
  id: string;
  /** One sentence on what it checks. */
  summary: string;
  /** The first is the default. */
  levels: readonly [L, ...L[]];
  options?: ZodType<Options>;
  /** Runs once, when the contract is read, to inline files. The result is built into the Lambda, so it is JSON. */
  load?(options: Options, context: { files: Files; level: L }): Settings;
  /** Runs after `load`, for checks of the settings that need code which loads on demand. It rejects if they are wrong. */
  verify?(settings: Settings): Promise<void>;
  /** Runs once per process: compile patterns here. */
  create(settings: Settings): Check<L>;
  traits?(settings: Settings): Traits;
  /** Judges a whole run, for limits that no single result can break. Returns a sentence per breach. */
  review?(settings: Settings, run: RunReview): string[];
  /** How reports show the means of its measures, by name. Any other is a bare number. */
  units?: Record<string, Unit>;
  /** What `selftest` plants to prove that it can fail. */
  faults?: readonly FaultKind<NoInfer<Settings>>[];
  /** What `init` drafts. Only built-in scorers are asked. */
  draft?: Drafting;
}

/**
 * Declares a scorer and infers its option and target types.
 *
 * @example
 * export default defineScorer({
 *   id: "no-shouting",
 *   summary: "Answers hold no exclamation mark.",
 *   levels: ["TRACE"],
 *   create: () => ({ turn }) =>
 *     answerOf(turn).includes("!") ? fail([{ code: "shouting", message: "the answer shouts" }]) : pass("calm"),
 * });
 */
export function defineScorer<const L extends Level, Options = unknown, Settings = Options>(
  scorer: Scorer<L, Options, Settings>,
): Scorer<L, Options, Settings> {
  return scorer;
}
