import { evaluatorEvent } from "../../core/readers/transcripts/evaluator-event.js";
import type { Level, Target } from "../../core/scoring/scorer.js";
import { NO_TURNS, targetsOf } from "../../core/scoring/targets.js";
import { type Conversation, endingsMarker } from "../../core/session/endings.js";
import { CannotEvaluate } from "../../core/session/gaps.js";
import type { Gap, Session } from "../../core/session/session.js";
import { asArray, asObject, isObject, type JsonObject } from "../../core/values/json.js";
import { mayBeCut } from "./payload-size.js";

const CUT: Gap = {
  code: "PAYLOAD_TRUNCATED",
  message: "the event is close to the 6 MB limit, so spans may have been cut from it; gate this session offline",
};

function refuse(code: string, message: string): never {
  throw new CannotEvaluate({ code, message });
}

function requireEvent(event: unknown): asserts event is JsonObject {
  if (!isObject(event) || !evaluatorEvent.recognises(event)) {
    refuse("INVALID_EVENT", "the event has no evaluationInput.sessionSpans list");
  }
}

/** The session that an AgentCore event holds. Throws `CannotEvaluate` if it is no such event. */
export function sessionOfEvent(event: unknown, conversation?: Conversation): Session {
  requireEvent(event);
  const { session } = evaluatorEvent.read(event, { fallbackId: "unknown", skip: () => {} });
  const whole = endingsMarker(conversation)(session);
  return mayBeCut(event) ? { ...whole, partial: CUT } : whole;
}

/** What an AgentCore event asks to have scored: in practice one target. Throws `CannotEvaluate` if there is none. */
export function targetsOfEvent(event: unknown, levels: readonly Level[], conversation?: Conversation): Target[] {
  requireEvent(event);
  const level = levels.find((supported) => supported === event.evaluationLevel);
  if (!level) refuse("INVALID_EVENT", `evaluationLevel must be ${levels.join(" or ")} for this evaluator`);

  const session = sessionOfEvent(event, conversation);
  if (session.turns.length === 0) throw new CannotEvaluate(session.partial ?? NO_TURNS);
  if (level === "SESSION") return [{ level, session }];

  const key = level === "TRACE" ? "traceIds" : "spanIds";
  const asked = asObject(event.evaluationTarget);
  const ids = idsOf(asked[key]);
  if (ids.length === 0) refuse("TARGET_MISSING", `a ${level} event needs evaluationTarget.${key}`);
  const traceIds = idsOf(asked.traceIds);
  const turns = traceIds.length > 0 ? session.turns.filter((turn) => traceIds.includes(turn.traceId)) : session.turns;
  return ids.map((id): Target => {
    const found = targetsOf({ ...session, turns }, level).find((target) => idOf(target) === id);
    if (found && !("gap" in found)) return { ...found, session };
    if (session.partial) throw new CannotEvaluate(session.partial);
    const what = level === "TRACE" ? "agent run in trace" : "tool call with span id";
    return refuse("TARGET_NOT_FOUND", `the session has no ${what} ${id}`);
  });
}

function idsOf(value: unknown): string[] {
  return asArray(value).flatMap((id) => (typeof id === "string" ? [id.toLowerCase()] : []));
}

function idOf(target: ReturnType<typeof targetsOf>[number]): string | undefined {
  if ("call" in target) return target.call.spanId;
  return "level" in target && target.level === "TRACE" ? target.turn.traceId : undefined;
}
