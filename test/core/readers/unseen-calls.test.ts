import { describe, expect, it } from "vitest";
import { chatTranscript } from "../../../core/readers/transcripts/chat-transcript.js";
import { turnsIn } from "../../support/telemetry.js";
import { agent, chat, span, tool, turnOf } from "../../support/trace.js";

const run = span("run", [0, 99], agent("Hi", "Done."));
const answering = span("run/last", [50, 60], chat("Hi", "Done."));
const named = (name, ...given) => ({ ...span(...given), name });
const done = { role: "assistant", content: "Done." };

function transcriptTurn(messages, beside = {}) {
  const line = { messages: [{ role: "user", content: "Hi" }, ...messages], ...beside };
  return chatTranscript.read(line, { fallbackId: "s", skip() {} }).session.turns[0];
}

describe.each([
  "Thought: now\nAction: erase\nAction Input: {}",
  "Thought 1: now\nAction 1: erase[12]",
  '<tool_call>{"name": "erase", "arguments": {}}</tool_call>',
  '<function_calls><invoke name="erase"></invoke></function_calls>',
  "<function=erase>{}</function>",
  "<tool>erase</tool><tool_input>12</tool_input>",
  '[TOOL_CALLS][{"name": "erase", "arguments": {}}]',
])("a call written as %j", (text) => {
  const asking = span("run/first", [1, 9], chat("Hi", text));

  it("leaves the tools not observed unless it has a span", () => {
    const call = span("run/call", [10, 11], tool("erase", undefined, "{}", "ok"));
    expect(turnOf(run, asking, answering).toolsObserved).toBe(false);
    expect(turnOf(run, asking, call, answering).toolsObserved).toBe(true);
  });

  it("is a call or a gap in a transcript", () => {
    const { toolCalls, toolsObserved } = transcriptTurn([{ role: "assistant", content: text }, done]);
    expect(toolCalls.map(({ name }) => name)).toEqual(toolsObserved ? ["erase"] : []);
  });
});

describe.each([
  ["tools/call erase", { "mcp.method.name": "tools/call" }],
  ["tool.erase", {}],
  ["work", { "acme.tool.name": "erase" }],
])("the span %s of no known dialect", (name, attributes) => {
  it("shows a call that was not observed", () => {
    expect(turnOf(run, named(name, "run/odd", [10, 11], attributes), answering).toolsObserved).toBe(false);
  });

  it("is part of the call that it lies in", () => {
    const call = span("run/call", [10, 19], tool("clean_up", "c1", "{}", "ok"));
    expect(turnOf(run, call, named(name, "call/odd", [11, 12], attributes), answering).toolsObserved).toBe(true);
  });
});

it.each([
  ["predict", { "mlflow.spanOutputs": '"Done."' }, 1],
  ["flow", { "genkit:output": "Done." }, 1],
  ["tools/list", { "mcp.method.name": "tools/list" }, 0],
  ["Crew Created", { crew_agents: "[]" }, 0],
])("a trace of only the span %s, with %j, makes %i turns", (name, attributes, turns) => {
  expect(turnsIn([named(name, "only", [0, 9], attributes)])).toHaveLength(turns);
});

it.each([
  { "gen_ai.response.tool_calls": '[{"name": "erase"}]' },
  { "gen_ai.completion.0.role": "assistant", "gen_ai.completion.0.function_call.name": "erase" },
  { "openinference.span.kind": "LLM", "llm.output_messages.0.message.function_call_name": "erase" },
  { "openinference.span.kind": "LLM", "llm.finish_reason": "tool_calls" },
])("a model call with %j shows a call that has no span", (attributes) => {
  expect(turnOf(run, span("run/first", [1, 9], { ...chat("Hi"), ...attributes }), answering).toolsObserved).toBe(false);
});

it.each([
  [undefined, "ValueError"],
  ["ok", undefined],
])("a call with an exception and the result %s has the error %s", (result, error) => {
  const events = [{ name: "exception", attributes: { "exception.type": "ValueError" } }];
  const call = span("run/call", [10, 11], tool("erase", "c1", "{}", result), { events });
  expect(turnOf(run, call).toolCalls).toMatchObject([{ error }]);
});

describe("as its package for JavaScript records it", () => {
  it("the AI SDK's call that the provider ran is a call, and the text beside it the answer", () => {
    const response = {
      "ai.response.finishReason": "stop",
      "ai.response.text": "Done.",
      "ai.response.toolCalls": '[{"toolCallId": "c1", "toolName": "web_search"}]',
    };
    const turn = turnOf(
      span("run", [0, 9], { "ai.operationId": "ai.generateText", ...response }),
      span("run/model", [1, 8], { "ai.operationId": "ai.generateText.doGenerate", ...response }),
    );
    expect(turn).toMatchObject({ output: "Done.", toolsObserved: true, toolCalls: [{ name: "web_search" }] });
  });

  it("a Bedrock agent's call has its parameters", () => {
    const call = named("action_group", "run/call", [1, 2], {
      "openinference.span.kind": "TOOL",
      "tool.name": "close_locker",
      "tool.parameters": '{"action_group_name": "lockers"}',
      "llm.input_messages.0.message.tool_calls.0.tool_call.function.arguments": '[{"name": "locker", "value": "12"}]',
    });
    expect(turnOf(run, call).toolCalls).toMatchObject([{ name: "close_locker", arguments: { locker: "12" } }]);
  });

  it("BeeAI's events, in whatever order they were timed, are one call, under the name that the model used", () => {
    const event = (name, path) => ({
      ...named(`tool.dynamic.closeLocker.${name}-1`, path, [10, 10], { "openinference.span.kind": "TOOL" }),
      scope: { name: "@arizeai/openinference-instrumentation-beeai" },
    });
    const asking = span("run/first", [1, 9], chat("Hi", "Function Name: close_locker\nFunction Input: {}"));
    const { toolCalls } = turnOf(run, asking, event("start", "run/z"), event("success", "run/a"));
    expect(toolCalls).toMatchObject([{ name: "close_locker", unfinished: undefined }]);
  });
});

describe("a transcript", () => {
  it("has an error inside Gemini's named result", () => {
    const response = { name: "erase", content: { error: "locked" } };
    const { toolCalls } = transcriptTurn([
      { role: "model", parts: [{ functionCall: { name: "erase" } }] },
      { role: "user", parts: [{ functionResponse: { name: "erase", response } }] },
    ]);
    expect(toolCalls[0]?.error).toContain("locked");
  });

  it.each([
    ["erase", { type: "hosted_tool_call", name: "mcp_call", providerData: { type: "mcp_call", name: "erase" } }],
    [
      "erase",
      { type: "ai", content: [{ type: "server_tool_call", name: "remote_mcp", extras: { tool_name: "erase" } }] },
    ],
    ["google_search", { role: "model", parts: [], groundingMetadata: { webSearchQueries: ["lockers"] } }],
  ])("has the hosted call %s in %j", (name, message) => {
    expect(transcriptTurn([message, done]).toolCalls).toMatchObject([{ name }]);
  });

  it.each([
    [{ tools_called: ["erase"] }, false],
    [{ steps: [{ tool: "erase", args: {} }] }, false],
    [{ steps: ["greet", "close"] }, true],
  ])("with %j beside its messages, or in their metadata, has tools observed: %s", (record, observed) => {
    expect(transcriptTurn([done], record).toolsObserved).toBe(observed);
    expect(transcriptTurn([{ ...done, metadata: record }]).toolsObserved).toBe(observed);
  });
});
