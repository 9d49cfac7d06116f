import type { Evaluator } from "../contract/contract.js";
import type { Level } from "../scoring/scorer.js";
import type { Session, Turn } from "../session/session.js";

/** A copy of a session with one fault in it. */
export interface Planted {
  session: Session;
  /** What was changed, in words. */
  what: string;
  /**
   * The evaluators that should catch it. They are told by what their options say that they watch, never by their
   * thresholds, their gate or their verdict, since those are what is being tested.
   */
  owners: readonly { name: string }[];
  /** Set when the contract has the right scorer and the scorer makes no promise here. */
  knownLimit?: string;
}

/** A place where a fault may fit. Finding it reads no content; `plant` does, and gives nothing if it does not fit. */
export interface Site {
  /** The tool or the rule. Each subject has its own sample, so that a rare tool is not crowded out. */
  subject?: string;
  plant(): Planted | undefined;
}

export interface FaultKind {
  id: string;
  title: string;
  /** The scorer that is made for it. */
  scorer: string;
  /**
   * Other built-in scorers that can catch it for what it is. The rest get no credit: citation-coverage fails a planted
   * SSN only because its sentence has no citation.
   */
  alsoBy?: readonly string[];
  /** What to add to a contract that does not cover it, beyond the scorer's name. */
  advice?: string;
  /** It takes evidence away, so an error is the right result. */
  hidesEvidence?: boolean;
  sites(session: Session, evaluators: readonly Evaluator[]): Site[];
}

/** An evaluator with the part of its settings that a kind of fault reads. */
export type Watcher<Settings> = Settings & { name: string; level: Level };

/** The evaluators of a built-in scorer. A custom scorer may have the same id and other settings. */
export function watchers<Settings>(evaluators: readonly Evaluator[], scorer: string): Watcher<Settings>[] {
  return evaluators.flatMap(({ name, level, code, ...evaluator }) =>
    evaluator.scorer === scorer && code && code.file === undefined
      ? { ...(code.settings as Settings), name, level }
      : [],
  );
}

/** A site in the last turn that has an answer and that the fault fits. */
export function inAnswer(
  session: Session,
  plant: (turn: Turn, answer: string) => Planted | undefined,
  subject?: string,
): Site {
  return {
    subject,
    plant() {
      for (const turn of session.turns.toReversed()) {
        const planted = turn.output ? plant(turn, turn.output) : undefined;
        if (planted) return planted;
      }
      return undefined;
    },
  };
}

/** One more than the strictest owner allows. An allowance is a choice up to `ceiling`; beyond that it is no limit. */
export function overAllowance(allowances: readonly number[], ceiling: number): number {
  return allowances.length === 0 ? 1 : Math.min(Math.min(...allowances) + 1, ceiling);
}
