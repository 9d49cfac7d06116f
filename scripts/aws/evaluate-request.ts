import type { EvaluateCommandInput, EvaluationResultContent } from "@aws-sdk/client-bedrock-agentcore";
import type { Evaluator } from "../../core/contract/contract.js";
import { publicId } from "../../core/gate/rows.js";
import { toReferenceInputs } from "../../core/readers/reference-inputs.js";
import { toCloudWatchForm } from "../../core/readers/spans/cloudwatch-form.js";
import type { LoadedSession } from "../../core/readers/transcripts/format.js";
import type { Target } from "../../core/scoring/scorer.js";
import { turnWith } from "../../core/session/copy.js";
import { memoByObject } from "../../core/values/memo.js";
import { InputError } from "../errors.js";

type Spans = NonNullable<NonNullable<EvaluateCommandInput["evaluationInput"]>["sessionSpans"]>;

/** With more, Evaluate refuses the call; with none named, it returns the last ten and says nothing of the rest. */
export const TARGETS_PER_CALL = 10;

// Evaluate takes ids at full length only, and Jaeger leaves out their leading zeros.
const fullTraceId = (id: string) => id.padStart(32, "0");
const fullSpanId = (id: string) => id.padStart(16, "0");

/** The session's spans in the form that Evaluate takes. Throws `InputError` if a turn has none. */
export const spansOf = memoByObject(({ session, records = [] }: LoadedSession): Spans => {
  const traced = new Set(records.map(({ traceId }) => traceId));
  if (!session.turns.every(({ traceId }) => traced.has(traceId))) {
    throw new InputError(
      `--remote needs spans, and the session ${publicId(session.id)} has a turn without any. Gate it without --remote`,
    );
  }
  return toCloudWatchForm(records, session.id).map((span) => ({
    ...span,
    traceId: fullTraceId(String(span.traceId)),
    spanId: fullSpanId(String(span.spanId)),
    ...(typeof span.parentSpanId === "string" && { parentSpanId: fullSpanId(span.parentSpanId) }),
  }));
});

/** What every call about a session holds. */
export function requestOf(
  loaded: LoadedSession,
  { builtin, traits }: Evaluator,
): Omit<EvaluateCommandInput, "evaluatorId"> {
  const { session } = loaded;
  const turns = session.turns.map((turn) => turnWith(turn, { traceId: fullTraceId(turn.traceId) }));
  // A built-in takes an empty trajectory for a fault in the request.
  const isEmpty = builtin && session.expected?.trajectory?.length === 0;
  const expected = isEmpty ? { ...session.expected, trajectory: undefined } : session.expected;
  const references = toReferenceInputs({ ...session, expected, turns }, { builtin });
  // Online evaluation never has a reference input, so any one keeps this call out of production's means.
  if (traits.meanLimits?.length && references.length === 0) {
    references.push({ context: { spanContext: { sessionId: session.id } }, assertions: [{ text: "on demand" }] });
  }
  return {
    evaluationInput: { sessionSpans: spansOf(loaded) },
    // The SDK would send an empty list, which the service refuses.
    evaluationReferenceInputs: references.length > 0 ? references : undefined,
  };
}

export function evaluationTargetOf(targets: readonly Target[]): EvaluateCommandInput["evaluationTarget"] {
  const spanIds = targets.flatMap((target) => (target.level === "TOOL_CALL" ? fullSpanId(target.call.spanId) : []));
  if (spanIds.length > 0) return { spanIds: [...new Set(spanIds)] };
  const traceIds = targets.flatMap((target) => (target.level === "TRACE" ? fullTraceId(target.turn.traceId) : []));
  return traceIds.length > 0 ? { traceIds } : undefined;
}

/** Whether a result is about a target. Both its ids are optional, so it may not say. */
function isAbout({ context }: EvaluationResultContent, target: Target): boolean | undefined {
  if (target.level === "SESSION") return true;
  const { traceId, spanId } = context?.spanContext ?? {};
  const inTrace = traceId ? fullTraceId(traceId.toLowerCase()) === fullTraceId(target.turn.traceId) : undefined;
  if (target.level === "TRACE" || inTrace === false) return inTrace;
  return spanId ? fullSpanId(spanId.toLowerCase()) === fullSpanId(target.call.spanId) : undefined;
}

/**
 * A target's results, which come in any order and may be left out. `undefined` if they cannot be told from those of
 * the call's other targets, so that it must be asked about alone.
 */
export function resultsFor(
  target: Target,
  results: readonly EvaluationResultContent[],
  { alone }: { alone: boolean },
): EvaluationResultContent[] | undefined {
  const possible = results.filter((result) => isAbout(result, target) !== false);
  const certain = possible.filter((result) => isAbout(result, target));
  if (certain.length > 0) return certain;
  return alone || possible.length === 0 ? possible : undefined;
}
