import { asArray, asString, isObject, type JsonObject } from "../../values/json.js";
import type { Envelope, RawRecord } from "./envelope.js";
import { nanosOfMicros } from "./values.js";

/** Jaeger leaves out leading zeros. */
function padded(id: unknown, length: number): string | undefined {
  return asString(id)?.padStart(length, "0");
}

function spanOf(span: JsonObject, processes: unknown): RawRecord {
  const { startTime, duration } = span;
  const references = asArray(span.references).filter(isObject);
  const parent = references.find((reference) => reference.refType === "CHILD_OF") ?? references[0];
  const process = span.process ?? (isObject(processes) ? processes[asString(span.processID) ?? ""] : undefined);
  return {
    type: "span",
    traceId: padded(span.traceID, 32),
    spanId: padded(span.spanID, 16),
    parentSpanId: padded(parent?.spanID ?? span.parentSpanID, 16),
    name: span.operationName,
    start: nanosOfMicros(startTime),
    end:
      typeof startTime === "number" && typeof duration === "number" ? nanosOfMicros(startTime + duration) : undefined,
    attributes: span.tags,
    events: asArray(span.logs).map(
      (log) => isObject(log) && { time: nanosOfMicros(log.timestamp), fields: log.fields },
    ),
    resource: isObject(process)
      ? { tags: [{ key: "service.name", value: process.serviceName }, ...asArray(process.tags)] }
      : undefined,
  };
}

/** One trace from Jaeger's UI or query API, or one of its spans. */
export const jaeger: Envelope = (value, contents) => {
  if (value.traceID === undefined || (value.spanID === undefined && !Array.isArray(value.spans))) return false;
  for (const span of Array.isArray(value.spans) ? value.spans : [value]) {
    if (isObject(span)) contents.record(spanOf(span, value.processes));
    else contents.skip("with no JSON object");
  }
  return true;
};
