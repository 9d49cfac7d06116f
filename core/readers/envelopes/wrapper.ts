import type { Envelope } from "./envelope.js";

const HOLDERS = [
  // A saved evaluator event, or a request to Evaluate.
  "evaluationInput",
  "sessionSpans",
  // Saved sessions, and the records that the AgentCore starter toolkit keeps.
  "sessions",
  "traces",
  "spans",
  "logs",
  "raw_otel_json",
  // Replies of the Jaeger and Tempo APIs.
  "data",
  "result",
  "trace",
  // A reply of `filter-log-events`, and a subscription's payload.
  "events",
  "logEvents",
];

/** An object that only holds other envelopes, and may name their session. */
export const wrapper: Envelope = (value, contents) => {
  const held = HOLDERS.map((key) => value[key]).filter((item) => typeof item === "object" && item !== null);
  if (held.length > 0) contents.nested(held, value.session_id ?? value.sessionId);
  return held.length > 0;
};
