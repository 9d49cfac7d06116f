import { groupBy } from "../../values/group.js";
import { isObject, type JsonObject, withoutUndefined } from "../../values/json.js";
import type { Nanos, SpanEvent, TelemetryRecord } from "./record.js";
import { compareSpans, compareText, joinSpans, type Span } from "./spans.js";

// CloudWatch writes nanoseconds as JSON integers.
function integer(time: Nanos | undefined): number | undefined {
  return time === undefined ? undefined : Number(time);
}

function recordsOf(span: Span, sessionId: string): JsonObject[] {
  const { record } = span;
  const logs = span.events.filter((event) => isObject(event.body));
  // What is left of a log record without a structured body is an application's log line.
  const events = span.events.filter((event) => event.body === undefined);
  if (record.type === "log" && logs.length + events.length === 0) return [];
  // Evaluate refuses a span without a scope, and drops a log record without a span, so one stands in for it.
  const scope = record.scope ?? { name: "unknown" };
  const shared = { traceId: record.traceId, spanId: span.spanId, scope, resource: { attributes: record.resource } };
  const standIn = span.logsOnly && span.start === undefined;
  const start = integer(standIn ? record.endNanos : record.startNanos);
  const end = integer(record.endNanos);
  const eventOf = ({ name, time, attributes }: SpanEvent) =>
    withoutUndefined({ name, timeUnixNano: integer(time), attributes });
  const own = withoutUndefined({
    ...shared,
    parentSpanId: record.parentSpanId,
    name: standIn ? scope.name : span.name,
    kind: record.kind,
    startTimeUnixNano: start,
    endTimeUnixNano: end,
    durationNano: start === undefined || end === undefined ? undefined : end - start,
    attributes: { ...(standIn ? { "event.name": scope.name } : span.attributes), "session.id": sessionId },
    droppedAttributesCount: record.droppedAttributes || undefined,
    status: record.status,
    events: events.length > 0 ? events.map(eventOf) : undefined,
  });
  let previous = 0;
  const logOf = ({ name, time, attributes, body }: SpanEvent) => {
    // Only their times order log records, so those that had none get times that keep the order they came in.
    previous = integer(time) ?? (previous || (end ?? 0)) + 1000;
    return {
      ...shared,
      timeUnixNano: previous,
      attributes: { ...attributes, "event.name": name, "session.id": sessionId },
      body,
    };
  };
  return [own, ...logs.map(logOf)];
}

/** One session's records as AgentCore's Evaluate takes them: each span once, followed by its log records. */
export function toCloudWatchForm(records: readonly TelemetryRecord[], sessionId: string): JsonObject[] {
  const spans = [...groupBy(records, (record) => record.traceId).values()].flatMap(joinSpans);
  spans.sort((a, b) => compareSpans(a, b) || compareText(a.record.traceId, b.record.traceId));
  return spans.flatMap((span) => recordsOf(span, sessionId));
}
