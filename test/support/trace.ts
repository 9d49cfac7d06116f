import { turnsIn } from "./telemetry.js";

const EPOCH_MS = Date.UTC(2026, 0, 5, 12);
const nanos = (ms) => `${EPOCH_MS + ms}000000`;
export const json = JSON.stringify;

/** A CloudWatch span. `path` is `id` or `parent/id`, and `[start, end]` are milliseconds into the trace. */
export function span(path, [start, end], attributes = {}, more = {}) {
  const [spanId, parentSpanId] = path.split("/").reverse();
  const times = { startTimeUnixNano: nanos(start), endTimeUnixNano: nanos(end) };
  return { traceId: "t1", spanId, parentSpanId, name: spanId, ...times, attributes, ...more };
}

export function log(spanId, at, body, name = "scope") {
  return { traceId: "t1", spanId, timeUnixNano: nanos(at), attributes: { "event.name": name }, body };
}

/** The log record into which AWS's OpenTelemetry distribution moves a span's content. */
export function movedLog(spanId, at, inputs, outputs) {
  const side = (role, contents) => ({
    messages: contents.map((content) => (content.role ? content : { role, content })),
  });
  return log(spanId, at, { input: side("user", inputs), output: side("assistant", outputs) });
}

const text = (content) => ({ type: "text", content });
export const asks = (name, id, args = {}) => ({ type: "tool_call", name, id, arguments: args });
export const parts = (role, ...items) => json([{ role, parts: items.map((item) => (item.type ? item : text(item))) }]);

function genAi(operation, input, output, more) {
  return {
    "gen_ai.operation.name": operation,
    ...(input && { "gen_ai.input.messages": parts("user", input) }),
    ...(output && { "gen_ai.output.messages": parts("assistant", ...[output].flat()) }),
    ...more,
  };
}

export const agent = (input?, output?, more?) => genAi("invoke_agent", input, output, more);
export const chat = (input?, output?, more?) => genAi("chat", input, output, more);
export const usage = (input, output) => ({ "gen_ai.usage.input_tokens": input, "gen_ai.usage.output_tokens": output });

export function tool(name, id?, args?, result?) {
  const call = { "gen_ai.tool.call.id": id, "gen_ai.tool.call.arguments": args, "gen_ai.tool.call.result": result };
  return { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name, ...call };
}

/** The one turn that these records hold. */
export function turnOf(...records) {
  const turns = turnsIn(records);
  if (turns.length !== 1) throw new Error(`expected one turn, found ${turns.length}`);
  return turns[0];
}
