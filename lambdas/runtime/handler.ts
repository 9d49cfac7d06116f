import { mask } from "../../core/pii/mask.js";
import { evaluate, outcomeOfError } from "../../core/scoring/evaluate.js";
import { cannotEvaluate, type Outcome } from "../../core/scoring/outcome.js";
import type { Check, Level } from "../../core/scoring/scorer.js";
import type { Conversation } from "../../core/session/endings.js";
import { targetsOfEvent } from "./event-targets.js";
import { type EvaluatorResponse, responseOf, worse } from "./response.js";

export interface HandlerConfig {
  createCheck(): Check;
  /** The scorer's levels. The event's level is followed, so a function serves an evaluator while it is replaced. */
  levels: readonly Level[];
  conversation?: Conversation;
  optionsHash: string;
}

interface LambdaContext {
  getRemainingTimeInMillis?(): number;
}

const REPLY_RESERVE_MS = 250;

/** Turns a scorer into an AgentCore code-based evaluator. It answers every event, and never throws. */
export function createHandler({ createCheck, levels, conversation, optionsHash }: HandlerConfig) {
  let check: Check | undefined;

  async function score(event: unknown): Promise<Outcome> {
    try {
      check ??= createCheck();
      const outcomes: Outcome[] = [];
      for (const target of targetsOfEvent(event, levels, conversation)) outcomes.push(await evaluate(check, target));
      return outcomes.reduce(worse);
    } catch (error) {
      const { code, message } = outcomeOfError(error);
      return cannotEvaluate(code, mask(message));
    }
  }

  return async (event: unknown, context?: LambdaContext): Promise<EvaluatorResponse> => {
    const remaining = context?.getRemainingTimeInMillis?.();
    let timer: NodeJS.Timeout | undefined;
    const timeUp = new Promise<Outcome>((resolve) => {
      const outcome = cannotEvaluate("TIMED_OUT", "the scorer did not finish in time; raise timeoutSeconds");
      if (remaining !== undefined) timer = setTimeout(resolve, remaining - REPLY_RESERVE_MS, outcome);
    });
    const outcome = await Promise.race([score(event), timeUp]);
    clearTimeout(timer);
    return responseOf(outcome, optionsHash);
  };
}
