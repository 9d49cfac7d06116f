import { describe, expect, it } from "vitest";
import { readTurns } from "../../../core/readers/spans/turns.js";
import scorer from "../../../lambdas/pii-leak/index.js";
import { scoreLast } from "../../support/scorer-table.js";
import { merged, recordsIn } from "../../support/telemetry.js";
import { agent, asks, chat, json, log, movedLog, span, tool, turnOf } from "../../support/trace.js";

const workflow = { "traceloop.span.kind": "workflow", "traceloop.entity.name": "LangGraph" };
const state = (key, type, content) => json({ [key]: { messages: [{ type, content }] } });

describe("log records", () => {
  it.each([
    ["text", agent(), (text) => text, (text) => text],
    ["a graph's state", workflow, (text) => state("inputs", "human", text), (text) => state("outputs", "ai", text)],
  ])("keep every answer when one span holds several with %s", (_, attributes, input, output) => {
    const logs = [1, 2].map((n) => movedLog("a", n, [input(`Q${n}`)], [output(`A${n}`)]));
    const turn = turnOf(merged([span("a", [0, 9], attributes), ...logs]));
    expect(turn).toMatchObject({ input: "Q2", output: "A2", asides: ["A1"] });
  });

  it("are read when the body is JSON text", () => {
    const record = movedLog("a", 9, ["Hi"], ["Hello"]);
    expect(turnOf(span("a", [0, 9], agent()), { ...record, body: json(record.body) }).output).toBe("Hello");
  });

  it.each([
    [{ role: "model", parts: [{ text: "Hello" }] }, "Hello"],
    ["<elided>", undefined],
  ])("of ADK with the content %j give the answer %s", (content, output) => {
    expect(turnOf(span("m", [0, 9], chat()), log("m", 9, { content }, "gen_ai.choice")).output).toBe(output);
  });
});

const message = { lc: 1, id: ["ToolMessage"], kwargs: { content: "busy", status: "error", tool_call_id: "c1" } };

it.each([
  [
    "LangChain's wrappers on a GenAI span",
    tool("book", "c1", json({ input_str: "{'seat': 4}", inputs: { seat: 4 } }), json({ output: message, kwargs: {} })),
  ],
  [
    "LangChain's shortest wrappers",
    {
      "traceloop.span.kind": "tool",
      "traceloop.entity.name": "book",
      "traceloop.entity.input": json({ inputs: { seat: 4 } }),
      "traceloop.entity.output": json({ output: message }),
    },
  ],
  [
    "Strands before 1.0",
    {
      "gen_ai.event.start_time": "2026-01-05T12:00:00Z",
      "tool.name": "book",
      "tool.parameters": json({ seat: 4 }),
      "tool.result": json([{ text: "busy" }]),
      "tool.status": "error",
    },
  ],
])("reads a failed call from %s", (_, attributes) => {
  const { toolCalls } = turnOf(span("a", [0, 9], agent("Hi", "Sorry")), span("a/t", [1, 2], attributes));
  expect(toolCalls).toMatchObject([{ name: "book", arguments: { seat: 4 }, resultText: "busy", error: "busy" }]);
});

it("reads AutoGen's messages under OpenInference", () => {
  const said = (source, content) => ({ source, content, type: "TextMessage" });
  const attributes = {
    "openinference.span.kind": "AGENT",
    "input.value": json({ messages: [said("user", "Hi")] }),
    "output.value": json({ chat_message: said("helper", "Hello"), inner_messages: [] }),
  };
  expect(turnOf(span("a", [0, 9], attributes))).toMatchObject({ input: "Hi", output: "Hello" });
});

describe("what the model said before a tool call", () => {
  const scope = { scope: { name: "framework" } };
  const model = (path, times, attributes) => span(path, times, attributes, scope);
  const llm = { "openinference.span.kind": "LLM" };
  const request = { ...llm, "llm.output_messages.0.message.tool_calls.0.tool_call.function.name": "look" };
  const last = model("a/m2", [5, 6], chat("Hi", "Done"));
  const lastMoved = [model("a/m2", [5, 6], llm), movedLog("m2", 6, ["Hi"], ["Done"])];
  const whole = model("a/m1", [1, 2], chat("Hi", [asks("look", "c1")]));

  it.each([
    ["its span lost its content", "ERROR", [model("a/m1", [1, 2], chat()), last]],
    [
      "it was cut off",
      "ERROR",
      [model("a/m1", [1, 2], chat("Hi", "", { "gen_ai.output.messages": '[{"role":"a' })), last],
    ],
    ["its log record was lost", "ERROR", [model("a/m1", [1, 2], request), lastMoved]],
    ["it was nothing", "PASS", [whole, last]],
    [
      "its log record holds no text",
      "PASS",
      [model("a/m1", [1, 2], request), movedLog("m1", 2, ["Hi"], []), lastMoved],
    ],
    ["no model call is ever recorded", "PASS", [model("a/m1", [1, 2], chat()), model("a/m2", [5, 6], chat())]],
    ["a client's span repeats the call without content", "PASS", [whole, span("a/client", [1, 2], chat()), last]],
    ["an attempt failed", "PASS", [model("a/m0", [0, 1], { ...chat(), "error.type": "Throttled" }), whole, last]],
  ])("when %s gives pii-leak %s", async (_, status, models) => {
    const records = [
      span("a", [0, 9], agent("Hi", "Done")),
      span("a/t", [3, 4], tool("look", "c1", "{}", "7")),
      models,
    ];
    const outcome = await scoreLast(scorer, { session: { id: "s", turns: readTurns(recordsIn(records)) } });
    expect(outcome).toMatchObject({ status, ...(status === "ERROR" && { code: "CONTENT_NOT_RECORDED" }) });
  });
});
