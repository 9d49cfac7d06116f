import { mask, maskForSession } from "../pii/mask.js";
import { type Detail, evaluate } from "../scoring/evaluate.js";
import { cannotEvaluate } from "../scoring/outcome.js";
import type { Check, Level } from "../scoring/scorer.js";
import { type HiddenTarget, targetsOf } from "../scoring/targets.js";
import type { Session } from "../session/session.js";
import type { Result } from "./rows.js";

export function resultOfHidden({ turn, gap }: HiddenTarget): Result {
  const message = turn ? maskForSession({ id: "", turns: [turn] })(gap.message) : mask(gap.message);
  return { traceId: turn?.traceId, outcome: cannotEvaluate(gap.code, message) };
}

interface Watching extends Detail {
  /** Told of each result before the next target is scored. */
  onResult?(result: Result): void;
}

/** A result for every target of the session. Targets are scored one after another, which bounds outside calls. */
export async function scoreSession(check: Check, level: Level, session: Session, detail?: Watching): Promise<Result[]> {
  const results: Result[] = [];
  const add = (result: Result) => {
    results.push(result);
    detail?.onResult?.(result);
  };
  for (const target of targetsOf(session, level)) {
    if ("gap" in target) {
      add(resultOfHidden(target));
      continue;
    }
    const outcome = evaluate(check, target, detail);
    add({
      traceId: target.level === "SESSION" ? undefined : target.turn.traceId,
      spanId: target.level === "TOOL_CALL" ? target.call.spanId : undefined,
      outcome: outcome instanceof Promise ? await outcome : outcome,
    });
  }
  return results;
}
