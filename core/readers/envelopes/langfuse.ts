import { asArray, asObject, asString, isObject, type JsonObject, parseJson } from "../../values/json.js";
import { structured } from "../content.js";
import type { Envelope, RawRecord } from "./envelope.js";

const TYPES = /^(?:SPAN|GENERATION|EVENT|AGENT|TOOL|CHAIN|RETRIEVER|EVALUATOR|EMBEDDING|GUARDRAIL)$/;
const PREFIX = "langfuse.observation.";
const SIDES = ["input", "output"] as const;

function objectIn(value: unknown): JsonObject {
  return asObject(typeof value === "string" ? parseJson(value) : value);
}

/** Content as a span's attribute would hold it. A download quotes some text once more. */
function contentOf(value: unknown): string | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value !== "string") return JSON.stringify(value);
  return (value.startsWith('"') ? asString(parseJson(value)) : undefined) ?? value;
}

const parentOf = (observation: JsonObject) => observation.parentObservationId ?? observation.parent_observation_id;
const startOf = (observation: JsonObject) => observation.startTime ?? observation.start_time;
const endOf = (observation: JsonObject) => observation.endTime ?? observation.end_time;

function isObservation(value: JsonObject): boolean {
  return TYPES.test(asString(value.type) ?? "") && (value.traceId ?? value.trace_id) !== undefined && "id" in value;
}

/** The span's own attributes, and what Langfuse took out of them under the names that its SDK uses. */
function attributesOf(observation: JsonObject, metadata: JsonObject): JsonObject {
  const attributes: JsonObject = { ...objectIn(metadata.attributes) };
  attributes[`${PREFIX}type`] = asString(observation.type)?.toLowerCase();
  attributes[`${PREFIX}usage_details`] = contentOf(
    observation.usageDetails ?? observation.usage_details ?? observation.usage,
  );
  attributes[`${PREFIX}metadata.langgraph_step`] = metadata.langgraph_step;
  for (const side of SIDES) {
    const content = contentOf(observation[side]);
    attributes[PREFIX + side] = content;
    if ("openinference.span.kind" in attributes) attributes[`${side}.value`] ??= content;
    if ("traceloop.span.kind" in attributes) attributes[`traceloop.entity.${side}`] ??= content;
  }
  return attributes;
}

function spanOf(observation: JsonObject, trace: JsonObject): RawRecord {
  const metadata = objectIn(observation.metadata);
  const message = observation.statusMessage ?? observation.status_message;
  return {
    type: "span",
    traceId: observation.traceId ?? observation.trace_id ?? trace.id,
    spanId: observation.id,
    parentSpanId: parentOf(observation),
    sessionId: trace.sessionId ?? trace.session_id ?? observation.sessionId ?? observation.session_id,
    name: observation.name,
    scope: metadata.scope,
    start: startOf(observation),
    end: endOf(observation),
    status: { code: observation.level, message },
    attributes: attributesOf(observation, metadata),
    resource: metadata.resourceAttributes,
  };
}

/** A trace that began as a span has that span's output, written out anew. */
function isSameContent(one: unknown, other: unknown): boolean {
  const plain = (value: unknown) => JSON.stringify(structured(contentOf(value)));
  return plain(one) === plain(other);
}

/** The trace as the run around its observations. */
function enclosing(observations: readonly JsonObject[], { id, name, input, output }: JsonObject): JsonObject[] {
  const ids = new Set(observations.map((observation) => observation.id));
  const times = observations
    .flatMap((observation) => [startOf(observation), endOf(observation)])
    .filter(Boolean)
    .sort();
  const inside = observations.map((each) => (ids.has(parentOf(each)) ? each : { ...each, parentObservationId: id }));
  return [{ id, name, input, output, type: "SPAN", startTime: times[0], endTime: times.at(-1) }, ...inside];
}

/** An application can record what the user sent and got on the trace alone. */
function withTraceContent(observations: readonly JsonObject[], trace: JsonObject): readonly JsonObject[] {
  const { id, name, input, output, timestamp } = trace;
  if (observations.length === 0) {
    return [{ id, name, input, output, type: "AGENT", startTime: timestamp, endTime: timestamp }];
  }
  const [root, another] = observations.filter((observation) => !parentOf(observation));
  const isOnlySpan = root?.type === "SPAN" && !another;
  const isRecordedAgain = observations.some((observation) => isSameContent(observation.output, output));
  if (output && !isRecordedAgain && !(isOnlySpan && !root.output)) return enclosing(observations, trace);
  if (!isOnlySpan) return observations;
  const filled = { ...root, input: root.input ?? input, output: root.output ?? output };
  return observations.map((observation) => (observation === root ? filled : observation));
}

/** A trace from Langfuse's download button or its API, or one of its observations. */
export const langfuseExport: Envelope = (value, contents) => {
  if (isObservation(value)) {
    contents.record(spanOf(value, {}));
    return true;
  }
  const trace = isObject(value.trace) ? value.trace : value;
  const listed = value.observations ?? trace.observations;
  if (!Array.isArray(listed) || trace.id === undefined) return false;
  // The API's list of traces gives only the ids of their observations.
  const observations = asArray(listed).filter(isObject);
  if (!observations.every((observation) => typeof observation.type === "string")) return false;
  if (observations.length === 0 && !("output" in trace)) return false;
  for (const observation of withTraceContent(observations, trace)) contents.record(spanOf(observation, trace));
  return true;
};
