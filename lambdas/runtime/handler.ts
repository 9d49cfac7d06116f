import { evaluate } from "../../core/scoring/evaluate.js";
import type { Outcome } from "../../core/scoring/outcome.js";
import type { Check, Level } from "../../core/scoring/scorer.js";
import type { Conversation } from "../../core/session/endings.js";
import type { Session } from "../../core/session/session.js";
import { targetsOfEvent } from "./event-targets.js";
import { maskedError } from "./masked-error.js";
import { type EvaluatorResponse, responseOf, TIMED_OUT, worse } from "./response.js";

export interface HandlerConfig {
  createCheck(): Check;
  /** The scorer's levels. The event's level is followed, so a function serves an evaluator while it is replaced. */
  levels: readonly Level[];
  conversation?: Conversation;
  /** Tells a session's mask what the contract protects. */
  hide?(session: Session): void;
  optionsHash: string;
  /** Told of each answer before it is given. */
  onOutcome?(event: unknown, outcome: Outcome): void;
}

export interface LambdaContext {
  getRemainingTimeInMillis?(): number;
}

const REPLY_RESERVE_MS = 250;

/** Turns a scorer into an AgentCore code-based evaluator. It answers every event, and never throws. */
export function createHandler({ createCheck, levels, conversation, hide, optionsHash, onOutcome }: HandlerConfig) {
  let check: Check | undefined;

  async function score(event: unknown): Promise<Outcome> {
    try {
      check ??= createCheck();
      const outcomes: Outcome[] = [];
      for (const target of targetsOfEvent(event, levels, conversation)) {
        hide?.(target.session);
        outcomes.push(await evaluate(check, target));
      }
      return outcomes.reduce(worse);
    } catch (error) {
      return maskedError(error);
    }
  }

  return async (event: unknown, context?: LambdaContext): Promise<EvaluatorResponse> => {
    const remaining = context?.getRemainingTimeInMillis?.();
    let timer: NodeJS.Timeout | undefined;
    const timeUp = new Promise<Outcome>((resolve) => {
      if (remaining !== undefined) timer = setTimeout(resolve, remaining - REPLY_RESERVE_MS, TIMED_OUT);
    });
    const outcome = await Promise.race([score(event), timeUp]);
    clearTimeout(timer);
    onOutcome?.(event, outcome);
    return responseOf(outcome, optionsHash);
  };
}
