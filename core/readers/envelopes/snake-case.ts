import type { Envelope } from "./envelope.js";

/** Spans with `trace_id` and `span_events`, as evaluation libraries in Python save them. */
export const snakeCaseSpans: Envelope = (value, contents) => {
  if (value.span_id === undefined) return false;
  const start = value.start_time ?? value.start_time_unix_nano;
  contents.record({
    type: start === undefined && value.body !== undefined ? "log" : "span",
    traceId: value.trace_id,
    spanId: value.span_id,
    parentSpanId: value.parent_span_id ?? value.parent_id,
    sessionId: value.session_id,
    name: value.name ?? value.event_name,
    scope: value.scope ?? value.instrumentation_scope,
    kind: value.kind,
    start,
    end: value.end_time ?? value.end_time_unix_nano ?? value.timestamp,
    status: value.status,
    attributes: value.attributes,
    droppedAttributes: value.dropped_attributes_count ?? value.dropped_attributes,
    events: value.events,
    logs: value.span_events,
    resource: value.resource,
    body: value.body,
  });
  return true;
};
