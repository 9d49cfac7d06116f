import { describe, expect, it } from "vitest";
import { turnsIn } from "../../support/telemetry.js";
import { agent, chat, json, log, movedLog, span, tool, turnOf, usage } from "../../support/trace.js";

const conversation = { input: "Price?", output: "It is 1.50.", toolsObserved: true };
const quoted = { name: "quote", arguments: { symbol: "A" }, resultText: "1.50", error: undefined };
const expected = { ...conversation, asides: ["Checking."], toolCalls: [quoted] };
const args = json({ symbol: "A" });
const inference = (kind, input?, output?) => ({
  "openinference.span.kind": kind,
  "input.value": input,
  "output.value": output,
});
const blocks = (text) => json([{ text }]);

describe("Strands", () => {
  const mark = { "gen_ai.event.start_time": "2026-01-05T12:00:00Z" };
  const plan = json([{ text: "Checking." }, { toolUse: { toolUseId: "c1", name: "quote", input: { symbol: "A" } } }]);
  const content = {
    run: [90, { content: blocks("Price?") }, { message: "It is 1.50.", finish_reason: "end_turn" }],
    plan: [9, { content: blocks("Price?") }, { message: plan, finish_reason: "tool_use" }],
    quote: [20, { content: args, id: "c1" }, { message: blocks("1.50"), id: "c1" }],
  };
  const spans = [
    span("run", [0, 90], { ...agent(), ...mark, ...usage(500, 50) }),
    span("run/plan", [1, 9], { ...chat(), ...mark }),
    span("run/quote", [10, 20], { ...tool("quote", "c1"), ...mark }),
  ];
  const logs = Object.entries(content).map(([id, [at, input, output]]) =>
    movedLog(id, at, [input], [{ content: blocks("Old") }, output]),
  );
  const withEach = (extra) => spans.map((one, index) => ({ ...one, ...extra(content[one.spanId], logs[index]) }));

  it.each([
    ["log records", [...spans, ...logs]],
    ["log records alone", logs],
    ["merged log records", withEach((_, { body }) => ({ span_events: [{ event_name: "scope", body }] }))],
    [
      "span events",
      withEach(([, input, output]) => ({
        events: [
          { name: input.id ? "gen_ai.tool.message" : "gen_ai.user.message", attributes: input },
          { name: "gen_ai.choice", attributes: output },
        ],
      })),
    ],
  ])("reads a turn from %s", (_, records) => {
    expect(turnOf(...records)).toMatchObject(expected);
  });

  it("names the log group when spans come without their log records, and ignores the cumulative token count", () => {
    expect(turnOf(...spans)).toMatchObject({
      output: undefined,
      tokens: undefined,
      recordingHint: expect.stringContaining("log group"),
    });
  });

  it("knows that a turn stopped before the model used no tool and no token", () => {
    const turn = turnOf(span("run", [0, 9], { ...agent("Hi", "I cannot help."), ...mark, ...usage(0, 0) }));
    expect(turn).toMatchObject({ toolsObserved: true, tokens: { input: 0, output: 0 } });
  });

  it("keeps every answer when one span holds several", () => {
    const bodies = ["One", "Two"].map((message) => ({ body: movedLog("run", 0, [], [{ message }]).body }));
    expect(turnOf({ ...spans[0], span_events: bodies })).toMatchObject({ output: "Two", asides: ["One"] });
  });

  it("makes no turn of background memory extraction", () => {
    const extract = span("extract", [0, 9], { ...mark, "gen_ai.operation.name": "memory.extract" });
    expect(turnsIn([extract, span("extract/chat", [1, 8], chat("Facts?", "Likes tea"))])).toEqual([]);
  });
});

it("reads a custom Converse agent from the Bedrock client's log records", () => {
  const turn = turnOf(
    span("call", [0, 9], chat()),
    log("call", 1, { content: [{ text: "Be brief." }] }, "gen_ai.system.message"),
    log("call", 2, { content: [{ text: "Old?" }] }, "gen_ai.user.message"),
    log("call", 3, { content: [{ text: "Price?" }] }, "gen_ai.user.message"),
    log("call", 9, { message: { content: [{ text: "It is 1.50." }] }, finish_reason: "end_turn" }, "gen_ai.choice"),
  );
  expect(turn).toMatchObject({ ...conversation, systemPrompt: "Be brief." });
});

describe("Google ADK", () => {
  const adk = (values) =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [`gcp.vertex.agent.${key}`, json(value)]));
  const llm_request = {
    config: { system_instruction: "Be brief." },
    contents: [{ role: "user", parts: [{ text: "Price?" }] }],
  };
  const model = (...parts) => adk({ llm_request, llm_response: { content: { role: "model", parts } } });
  const call = (name, tool_call_args, tool_response) => ({
    ...tool(name),
    ...adk({ llm_request: {}, tool_call_args, tool_response }),
  });

  it("reads a transfer, leaving out thoughts and the span of merged calls", () => {
    const turn = turnOf(
      span("run", [0, 99], agent()),
      span("run/route", [1, 98], model({ function_call: { name: "transfer_to_agent" } })),
      span("route/transfer", [2, 3], call("transfer_to_agent", {}, {})),
      span("route/sub", [4, 97], agent()),
      span("sub/plan", [5, 30], model({ text: "Checking." }, { function_call: { name: "quote" } })),
      span("plan/quote", [10, 20], call("quote", { symbol: "A" }, { result: "1.50" })),
      span("plan/all", [21, 22], call("(merged tools)", {}, {}), { name: "execute_tool (merged)" }),
      span("sub/close", [31, 90], model({ text: "Hmm", thought: true }, { text: "It is 1.50." })),
    );
    expect(turn).toMatchObject({ ...expected, systemPrompt: "Be brief." });
  });

  it("takes empty objects for content that was not recorded", () => {
    const turn = turnOf(
      span("plan", [1, 30], adk({ llm_request: {}, llm_response: {} })),
      span("plan/quote", [10, 20], call("quote", {}, {})),
    );
    expect(turn).toMatchObject({
      toolCalls: [{ arguments: undefined, result: undefined }],
      recordingHint: expect.stringContaining("ADK_CAPTURE"),
    });
  });
});

describe("the Vercel AI SDK", () => {
  const ai = (operationId, values) =>
    Object.fromEntries(Object.entries({ operationId, ...values }).map(([key, value]) => [`ai.${key}`, value]));
  const prompt = json({ system: "Be brief.", messages: [{ role: "user", content: "Price?" }] });
  const asking = {
    "response.text": "Checking.",
    "response.toolCalls": json([{ toolCallId: "c1", toolName: "quote" }]),
  };

  it("reads streamText, and adds up its steps", () => {
    const turn = turnOf(
      span("run", [0, 90], ai("ai.streamText", { prompt, "response.text": "It is 1.50.", "usage.inputTokens": 20 })),
      span("run/plan", [1, 20], ai("ai.streamText.doStream", { ...asking, "usage.inputTokens": 10 })),
      span(
        "run/quote",
        [10, 19],
        ai("ai.toolCall", { "toolCall.name": "quote", "toolCall.args": args, "toolCall.result": '"1.50"' }),
      ),
      span("run/close", [21, 80], ai("ai.streamText.doStream", { "usage.inputTokens": 20 })),
    );
    expect(turn).toMatchObject({ ...expected, systemPrompt: "Be brief.", tokens: { input: 30 } });
  });

  it.each([
    [
      "generateObject",
      ai("ai.generateObject", { "response.object": args, "response.finishReason": "tool-calls" }),
      args,
    ],
    ["a run that hit its step limit", ai("ai.generateText", asking), undefined],
  ])("reads the answer of %s", (_, attributes, output) => {
    expect(turnOf(span("run", [0, 9], attributes)).output).toBe(output);
  });
});

describe("OpenAI Agents", () => {
  it("reads raw responses under empty agent spans, past a handoff and a guardrail", () => {
    const response = (...output) => inference("LLM", json([{ role: "user", content: "Price?" }]), json({ output }));
    const says = (text) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });
    const turn = turnOf(
      span("run", [0, 99], inference("AGENT")),
      span("run/pass", [1, 2], inference("TOOL"), { name: "handoff to broker" }),
      span("run/plan", [3, 9], response(says("Checking."), { type: "function_call", name: "quote", call_id: "c1" })),
      span("run/quote", [10, 20], { ...inference("TOOL", args, "1.50"), "tool.name": "quote" }),
      span("run/close", [21, 80], response({ type: "reasoning", summary: [] }, says("It is 1.50."))),
      span("run/guard", [81, 98], inference("GUARDRAIL")),
      span("guard/check", [82, 97], response(says("safe"))),
    );
    expect(turn).toMatchObject(expected);
  });

  it("takes a printed tool request for a request, and not for text", () => {
    const turn = turnOf(
      span("chat", [0, 9], chat("Price?", "ResponseFunctionToolCall(arguments='{}', call_id='c1', name='quote')")),
    );
    expect(turn).toMatchObject({ output: undefined, asides: [], toolsObserved: false });
  });
});

describe("the Claude Agent SDK", () => {
  const query = (more) =>
    span("run", [0, 90], { ...inference("AGENT", "Price?", "It is 1.50."), ...more }, { name: "ClaudeAgentSDK.query" });

  it("reads what the agent said, a sub-agent's report and cached tokens", () => {
    const report = json({ agentId: "a1", content: [{ type: "text", text: "1.50" }] });
    const turn = turnOf(
      query({
        "llm.output_messages.0.message.content.0": "Checking.",
        "llm.token_count.prompt": 4,
        "llm.token_count.prompt_details.cache_read": 96,
      }),
      span("run/task", [10, 20], { ...inference("TOOL", args, report), "tool.name": "Agent" }),
    );
    expect(turn).toMatchObject({ ...expected, toolCalls: [{ ...quoted, name: "Agent" }], tokens: { input: 100 } });
  });

  it("knows that a lone agent span called no tool", () => {
    expect(turnOf(query({}))).toMatchObject(conversation);
  });
});

it("reads CrewAI", () => {
  const calling = json({ calling: "tool_name='quote' arguments={'symbol': 'A'}" });
  const turn = turnOf(
    span("crew", [0, 90], {
      ...inference("CHAIN", undefined, json({ raw: "It is 1.50.", json_dict: null })),
      crew_key: "k",
      crew_tasks: json([{ description: "Price?" }]),
    }),
    span("crew/task", [1, 80], { ...inference("AGENT"), task_key: "k", "graph.node.id": "Broker" }),
    span(
      "task/quote",
      [10, 20],
      { ...inference("TOOL", calling, "1.50"), "tool.name": "quote" },
      { name: "quote._use" },
    ),
    span("quote/usage", [18, 19], { tool_name: "quote" }, { name: "Tool Usage" }),
  );
  expect(turn).toMatchObject({ ...conversation, toolCalls: [{ ...quoted, agent: "Broker" }] });
});

describe("smolagents", () => {
  const run = (output) =>
    span("run", [0, 90], {
      ...inference("AGENT", json({ task: "Price?", stream: false }), output),
      "smolagents.max_steps": 2,
    });

  it("names positional arguments", () => {
    const input = json({ args: ["A"], sanitize_inputs_outputs: false, kwargs: {} });
    const call = span("run/quote", [10, 20], {
      ...inference("TOOL", input, "1.50"),
      "tool.name": "quote",
      "tool.parameters": json({ symbol: {} }),
    });
    expect(turnOf(run("It is 1.50."), call)).toMatchObject({ ...conversation, toolCalls: [quoted] });
  });

  it("never takes the model's code for the answer", () => {
    expect(
      turnOf(run(undefined), span("run/model", [1, 9], inference("LLM", "Price?", "Thought: …"))).output,
    ).toBeUndefined();
  });
});

it("reads PydanticAI, whose structured answer comes through an output tool", () => {
  const messages = json([{ role: "user", parts: [{ type: "text", content: "Price?" }] }]);
  const turn = turnOf(
    span("run", [0, 90], agent(undefined, undefined, { final_result: args, "pydantic_ai.all_messages": messages })),
    span("run/chat", [1, 9], chat(undefined, [{ type: "tool_call", name: "final_result", id: "c1" }])),
  );
  expect(turn).toMatchObject({ ...conversation, output: args });
});

it("reads AutoGen's tool names and says how to get content", () => {
  const turn = turnOf(
    span("run", [0, 9], { ...agent(), "gen_ai.system": "autogen" }),
    span("run/quote", [1, 2], tool("quote")),
  );
  expect(turn).toMatchObject({
    toolCalls: [{ name: "quote", arguments: undefined }],
    recordingHint: expect.stringContaining("AutoGen"),
  });
});
