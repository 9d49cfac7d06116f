import type { Turn } from "../../session/session.js";
import { failureOf } from "./failures.js";
import type { Span } from "./spans.js";
import { declaredRoleOf } from "./tree.js";
import { mayBeAgentSpan } from "./unplaced.js";

/** Requests that ask nothing of an agent. */
const PROBE = /^(?:HTTP )?(?:GET|HEAD|OPTIONS)\b|\/(?:ping|health\w*|ready\w*|live\w*)$/;

function requestFailureOf(span: Span): string | undefined {
  const { attributes, record, name } = span;
  if (record.kind === "CLIENT" || record.kind === "PRODUCER" || span.logsOnly) return undefined;
  const method = attributes["http.request.method"] ?? attributes["http.method"];
  if (PROBE.test(name) || PROBE.test(String(method))) return undefined;
  const status = Number(attributes["http.response.status_code"] ?? attributes["http.status_code"]);
  // A server leaves a span's status unset for a 4xx, and a user who was throttled got no answer either.
  return status >= 500 || status === 408 || status === 429 ? `HTTP ${status}` : failureOf(span);
}

function unanswered({ record, spanId }: Span, why: Pick<Turn, "error" | "recordingHint">): Turn {
  return { traceId: record.traceId, spanId, asides: [], toolCalls: [], toolsObserved: false, sources: [], ...why };
}

/** The spans that no dialect knows, without those inside work that one does, such as a guardrail. */
function unknownIn(spans: readonly Span[]): Span[] {
  const known = new Set<string | undefined>();
  return spans.filter((span) => {
    const isKnown = known.has(span.parentSpanId) || declaredRoleOf(span) !== undefined;
    if (isKnown) known.add(span.spanId);
    return !isKnown;
  });
}

/**
 * The turn of a trace that has no agent, model or tool span, unless the trace is noise. Either an agent ran and wrote
 * an unknown dialect, or a request of the session failed before the agent ran. No check can pass such a turn.
 */
export function lostTurnIn(spans: readonly Span[]): Turn | undefined {
  const unknown = unknownIn(spans);
  const foreign = unknown.find(mayBeAgentSpan);
  if (foreign) {
    const source = foreign.record.scope ? ` from ${foreign.record.scope.name}` : "";
    const recordingHint = `its spans${source} are in no dialect that spanproof reads, so export OpenInference or the GenAI conventions`;
    return unanswered(foreign, { recordingHint });
  }
  if (!spans.some(({ record }) => record.sessionId !== undefined)) return undefined;
  const ids = new Set<string | undefined>(spans.map((span) => span.spanId));
  for (const span of unknown) {
    const isRequest = span.record.kind === "SERVER" || !ids.has(span.parentSpanId);
    const failure = isRequest ? requestFailureOf(span) : undefined;
    if (failure !== undefined)
      return unanswered(span, { error: `the request failed before the agent ran (${failure})` });
  }
  return undefined;
}
