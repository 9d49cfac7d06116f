import type { Session, ToolCall, Turn } from "../../session/session.js";
import type { JsonObject } from "../../values/json.js";
import type { EvalEvent, EvalRequest } from "./protocol.js";

interface Draft {
  time: number;
  type: string;
  fields: JsonObject;
}

/** A session as an AgentEye transcript. Where it has no times, events are a millisecond apart, in their order. */
export function evalRequestOf(session: Session, identity: { agent_id: string; environment: string }): EvalRequest {
  const began = session.turns[0]?.start ?? 0;
  const { expected, partial } = session;
  const golden = session.case && { ...session.case, metadata: undefined };
  const opening = { goal: session.turns[0]?.input, spanproof: { expected, case: golden, partial } };
  const drafts: Draft[] = [{ time: began, type: "agent_start", fields: opening }];
  const lastTime = () => drafts.at(-1)?.time ?? began;
  for (const turn of session.turns) for (const draft of draftsOf(turn, lastTime())) drafts.push(draft);
  const outcome = session.turns.at(-1)?.error === undefined ? "success" : "failed";
  drafts.push({ time: lastTime(), type: "agent_end", fields: { outcome } });

  const common = { session_id: session.id, ...identity };
  const events = drafts.map(({ time, type, fields }, index): EvalEvent => {
    const ts = new Date(time).toISOString();
    return { id: index + 1, ts, event_type: type, payload: { type, timestamp: ts, ...common, ...fields } };
  });
  return {
    schema_version: "1",
    ...common,
    started_at: new Date(began).toISOString(),
    ended_at: events.at(-1)?.ts,
    events,
  };
}

function draftsOf(turn: Turn, after: number): Draft[] {
  const { traceId, toolsObserved, error, start, end, tokens, sources, reply, expected, input, output } = turn;
  const began = start ?? after + 1;
  const spanproof = {
    traceId,
    toolsObserved,
    answered: output !== undefined,
    asidesGap: turn.asidesGap,
    attached: turn.attached,
    error,
    start,
    end,
    tokens,
    sources,
    reply,
    expected,
  };
  const messages = input === undefined ? [] : [{ role: "user", content: input }];
  const calls = turn.toolCalls.flatMap((call, index) => callDrafts(call, began + 2 * (call.step ?? index) + 1));
  calls.sort((a, b) => a.time - b.time);
  const ended = end ?? (calls.at(-1)?.time ?? began) + 1;
  const said = (content: string | undefined) => ({ role: "assistant", content });
  return [
    {
      time: began,
      type: "model_request",
      fields: { request_id: traceId, system: turn.systemPrompt, messages, spanproof },
    },
    ...turn.asides.map((aside) => ({
      time: began,
      type: "model_response",
      fields: { ...said(aside), stop_reason: "tool_use" },
    })),
    ...calls,
    {
      time: ended,
      type: "model_response",
      fields: {
        ...said(output),
        request_id: traceId,
        error,
        input_tokens: tokens?.input,
        output_tokens: tokens?.output,
      },
    },
  ];
}

function callDrafts(call: ToolCall, fallbackTime: number): Draft[] {
  const { name: tool_name, spanId: tool_call_id, start, end, step, agent } = call;
  const time = start ?? fallbackTime;
  const use = { tool_name, tool_call_id, input: call.arguments, spanproof: { start, end, step, agent } };
  const result = { tool_name, tool_call_id, output: call.resultText, error: call.error };
  return [
    { time, type: "tool_use", fields: use },
    ...(call.unfinished ? [] : [{ time: Math.max(time, end ?? time + 1), type: "tool_result", fields: result }]),
  ];
}
