import type { ToolCall } from "../../session/session.js";
import { hostedCallsIn } from "../messages/index.js";
import type { SpanToolCall } from "./tool-calls.js";
import { isModelCall, modelReply, type Part, type Tree } from "./tree.js";

function hostedBy(model: Part): ToolCall[] {
  const { start, end } = model.span;
  // Their own times are unknown. Each gets an instant just inside the model call, in the order of its reply.
  return hostedCallsIn(modelReply(model) ?? []).map((call, at, all) => {
    const time = start === undefined || end === undefined ? end : start + ((end - start) * (at + 1)) / (all.length + 1);
    return Object.assign(call, { start: time, end: time, unfinished: call.unfinished && end === undefined });
  });
}

/** The calls with spans and those that a model's provider ran, such as a hosted MCP tool, in start order. */
export function withHostedCalls(calls: readonly SpanToolCall[], { parts }: Tree): readonly ToolCall[] {
  const hosted = parts.filter(isModelCall).flatMap(hostedBy);
  if (hosted.length === 0) return calls;
  // Some instrumentations make a span for such a call, and a client that is instrumented apart reports it again.
  const spanned = new Set(calls.map((call) => call.callId ?? call.name));
  const distinct = new Map(hosted.map((call) => [`${call.spanId} ${JSON.stringify(call.arguments)}`, call]));
  const others = [...distinct.values()].filter(({ spanId, name }) => !spanned.has(spanId) && !spanned.has(name));
  const timeOf = ({ start, end }: ToolCall) => start ?? end ?? 0;
  return [...calls, ...others].sort((a, b) => timeOf(a) - timeOf(b));
}
