import { isObject } from "../../values/json.js";
import type { Envelope } from "./envelope.js";

/** A flat span or log record, as CloudWatch stores it and as AgentCore hands it to an evaluator. */
export const cloudWatch: Envelope = (value, contents) => {
  const { traceId, spanId, scope, attributes, resource, body } = value;
  const start = value.startTimeUnixNano ?? value.start_time ?? value.startTime;
  const time = value.timeUnixNano || value.observedTimeUnixNano;
  if (spanId === undefined && (time === undefined || body === undefined)) return false;
  if (start === undefined && (body !== undefined || time !== undefined)) {
    contents.record({
      type: "log",
      traceId,
      spanId,
      name: value.eventName,
      scope,
      end: time,
      attributes,
      resource,
      body,
    });
    return true;
  }
  const parent = value.parentSpanContext;
  contents.record({
    type: "span",
    traceId,
    spanId,
    parentSpanId: value.parentSpanId ?? value.parent_span_id ?? (isObject(parent) ? parent.spanId : undefined),
    sessionId: value.session_id,
    name: value.name,
    scope: scope ?? value.instrumentationScope,
    kind: value.kind,
    start,
    end: value.endTimeUnixNano ?? value.end_time ?? value.endTime,
    status: value.status,
    attributes,
    droppedAttributes: value.droppedAttributesCount,
    events: value.events,
    logs: value.span_events,
    resource,
  });
  return true;
};
