import { asArray, isObject, type JsonObject } from "../../values/json.js";
import type { Envelope } from "./envelope.js";
import { nanosOfMicros } from "./values.js";

/** `JSON.stringify` writes a resource's private fields, the newer of which is a list of pairs. */
function resourceOf(resource: unknown): unknown {
  if (!isObject(resource)) return undefined;
  const pairs = asArray(resource._rawAttributes).filter((pair): pair is [string, unknown] => Array.isArray(pair));
  return { attributes: resource.attributes ?? resource._attributes ?? Object.fromEntries(pairs) };
}

/** The console exporter has `id`, and times in microseconds. So has Zipkin, whose attributes are `tags`. */
function printedFields({ traceId, id, timestamp, duration, attributes }: JsonObject) {
  if (traceId === undefined || id === undefined || typeof timestamp !== "number" || !isObject(attributes)) {
    return undefined;
  }
  const end = typeof duration === "number" ? nanosOfMicros(timestamp + duration) : undefined;
  return { traceId, spanId: id, start: nanosOfMicros(timestamp), end };
}

/** A `ReadableSpan` of OpenTelemetry's JavaScript SDK, or what its console exporter prints. */
export const jsSdk: Envelope = (value, contents) => {
  const context = isObject(value.spanContext) ? value.spanContext : value._spanContext;
  const own = isObject(context)
    ? { traceId: context.traceId, spanId: context.spanId, start: value.startTime, end: value.endTime }
    : printedFields(value);
  if (!own) return false;
  const { parentSpanContext: parent, kind } = value;
  contents.record({
    type: "span",
    ...own,
    parentSpanId: isObject(parent) ? parent.spanId : (value.parentSpanId ?? value.parentId),
    name: value.name,
    scope: value.instrumentationScope ?? value.instrumentationLibrary,
    // The SDK counts kinds from 0, and OTLP from 1.
    kind: typeof kind === "number" ? kind + 1 : kind,
    status: value.status,
    attributes: value.attributes,
    droppedAttributes: value.droppedAttributesCount ?? value._droppedAttributesCount,
    events: value.events,
    resource: resourceOf(value.resource),
  });
  return true;
};
