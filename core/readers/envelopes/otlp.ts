import { asArray, isObject, type JsonObject } from "../../values/json.js";
import type { Contents, Envelope, RawRecord } from "./envelope.js";

// Protobuf's JSON mapping allows each field in camelCase or snake_case. Tempo keeps the names from before OTLP 0.15.
const RESOURCES = ["resourceSpans", "resource_spans", "batches", "resourceLogs", "resource_logs"];
const SCOPES = ["scopeSpans", "scope_spans", "instrumentationLibrarySpans", "scopeLogs", "scope_logs"];

function objectsIn(parent: JsonObject, keys: readonly string[], contents: Contents): JsonObject[] {
  const objects: JsonObject[] = [];
  for (const key of keys) {
    for (const item of asArray(parent[key])) {
      if (isObject(item)) objects.push(item);
      else contents.skip("with no JSON object", item);
    }
  }
  return objects;
}

function spanOf(span: JsonObject, scope: unknown, resource: unknown): RawRecord {
  return {
    type: "span",
    traceId: span.traceId ?? span.trace_id,
    spanId: span.spanId ?? span.span_id,
    parentSpanId: span.parentSpanId ?? span.parent_span_id,
    name: span.name,
    scope,
    kind: span.kind,
    start: span.startTimeUnixNano ?? span.start_time_unix_nano,
    end: span.endTimeUnixNano ?? span.end_time_unix_nano,
    status: span.status,
    attributes: span.attributes,
    droppedAttributes: span.droppedAttributesCount ?? span.dropped_attributes_count,
    events: span.events,
    resource,
  };
}

function logOf(log: JsonObject, scope: unknown, resource: unknown): RawRecord {
  const time = log.timeUnixNano ?? log.time_unix_nano;
  return {
    type: "log",
    traceId: log.traceId ?? log.trace_id,
    spanId: log.spanId ?? log.span_id,
    name: log.eventName ?? log.event_name,
    scope,
    end: time && time !== "0" ? time : (log.observedTimeUnixNano ?? log.observed_time_unix_nano),
    attributes: log.attributes,
    resource,
    body: log.body,
    typedBody: true,
  };
}

/** An OTLP/JSON export request for traces or logs, or a trace from Grafana Tempo. */
export const otlp: Envelope = (value, contents) => {
  if (!RESOURCES.some((key) => Array.isArray(value[key]))) return false;
  for (const batch of objectsIn(value, RESOURCES, contents)) {
    for (const group of objectsIn(batch, SCOPES, contents)) {
      const scope = group.scope ?? group.instrumentationLibrary;
      for (const span of objectsIn(group, ["spans"], contents)) contents.record(spanOf(span, scope, batch.resource));
      for (const log of objectsIn(group, ["logRecords", "log_records"], contents)) {
        contents.record(logOf(log, scope, batch.resource));
      }
    }
  }
  return true;
};
