import { describe, expect, it } from "vitest";
import { readTurns } from "../../../core/readers/spans/turns.js";
import { recordsIn } from "../../support/telemetry.js";
import { agent, asks, chat, json, parts, span, tool, turnOf, usage } from "../../support/trace.js";

const failed = { status: { code: "ERROR", message: "throttled" } };
const run = span("http/run", [0, 100], agent());
const plan = span(
  "run/plan",
  [1, 10],
  chat("Price?", ["Checking.", asks("quote", "c1", { symbol: "A" })], usage(10, 1)),
);
const quote = span("run/quote", [11, 60], tool("quote", "c1", '{"symbol":"A"}', "1.50"));
const close = span("run/close", [61, 90], chat("Price?", "It is 1.50.", usage(20, 2)));
const sub = [
  span("quote/sub", [12, 50], agent("Look up A", "Sub answer", { "gen_ai.agent.name": "finder" })),
  span("sub/think", [13, 20], chat("Look up A", ["Sub aside", asks("fetch", "c2")], usage(5, 5))),
  span("sub/fetch", [21, 30], tool("fetch", "c2", "{}", "ok")),
];

describe("the answer", () => {
  it("is the last model call's when the agent's span is empty", () => {
    expect(turnOf(run, plan, quote, close, ...sub)).toMatchObject({
      spanId: "run",
      input: "Price?",
      output: "It is 1.50.",
      asides: ["Checking."],
      tokens: { input: 35, output: 8 },
      toolsObserved: true,
      recordingHint: undefined,
      toolCalls: [
        { name: "quote", arguments: { symbol: "A" }, resultText: "1.50", result: 1.5, agent: "run" },
        { name: "fetch", agent: "finder" },
      ],
    });
  });

  it("is read from an agent that has only model spans", () => {
    expect(turnOf(plan, quote, close)).toMatchObject({ spanId: undefined, input: "Price?", output: "It is 1.50." });
  });

  it.each([
    ["the last model call has no content", [run, plan, quote, ...sub, span("run/close", [61, 90], chat())]],
    ["the run ended on a tool", [run, plan, quote, ...sub]],
    ["the run ended on a request", [run, plan]],
    ["the agent's span is missing and a tool ended last", [plan, quote, ...sub]],
    ["only a sub-agent has finished", [plan, ...sub]],
    ["only a tool's span arrived", [quote]],
    [
      "the messages were cut short",
      [span("run", [0, 9], { ...agent(), "gen_ai.output.messages": parts("assistant", "Long").slice(0, -9) })],
    ],
    ["the text is a redaction mark", [span("run", [0, 9], agent("Hi", "[REDACTED]"))]],
  ])("is missing when %s", (_, records) => {
    expect(turnOf(...records).output).toBeUndefined();
  });

  it("is missing from a failed run, whose text stays visible as an aside", () => {
    const turn = turnOf(span("run", [0, 9], agent("Hi", "Half an answer"), failed));
    expect(turn).toMatchObject({ output: undefined, error: "throttled", asides: ["Half an answer"] });
  });

  it("survives a model call that failed and was retried", () => {
    const turn = turnOf(run, span("run/first", [1, 5], chat("Price?"), failed), close);
    expect(turn).toMatchObject({ output: "It is 1.50.", error: undefined, tokens: { input: 20, output: 2 } });
  });

  it("comes from the agent that was handed the conversation", () => {
    const turn = turnOf(
      run,
      span("run/triage", [1, 20], agent("Refund?")),
      span("triage/route", [2, 9], chat("Refund?", [asks("transfer_to_billing", "h1")])),
      span("triage/handoff", [10, 11], { "gen_ai.operation.name": "agent_handoff" }, failed),
      span("run/billing", [21, 90], agent("Refund?", "Refunded.")),
    );
    expect(turn).toMatchObject({ output: "Refunded.", error: undefined, toolCalls: [], toolsObserved: true });
  });

  it("is not that of a sub-agent recorded beside its caller", () => {
    const beside = sub.map((record) => (record.spanId === "sub" ? { ...record, parentSpanId: "http" } : record));
    expect(turnOf(run, plan, quote, close, ...beside)).toMatchObject({ output: "It is 1.50.", asides: ["Checking."] });
  });

  it("is not that of a model call that the application makes afterwards", () => {
    const title = span("http/title", [101, 120], chat("Name this chat", "Prices"));
    expect(turnOf(span("http", [0, 130]), run, plan, quote, close, title).output).toBe("It is 1.50.");
  });

  it("is the last of several runs in one trace, and the others are asides", () => {
    const turn = turnOf(
      span("app/one", [0, 9], agent("A?", "First")),
      span("app/two", [10, 19], agent("B?", "Second")),
    );
    expect(turn).toMatchObject({ input: "A?", output: "Second", asides: ["First"] });
  });

  it("is the text of a reply envelope", () => {
    const turn = turnOf(span("run", [0, 9], agent("Hi", json({ kind: "answer", text: "Yes.", citations: ["d1"] }))));
    expect(turn).toMatchObject({ output: "Yes.", reply: { kind: "answer", citations: ["d1"] } });
  });
});

it("takes the newest user message as the input, and no call from the history", () => {
  const history = [
    { role: "system", content: "Be brief." },
    { role: "user", content: "Old question" },
    { role: "assistant", parts: [asks("quote", "old")] },
    { role: "user", content: "New question" },
    { role: "user", parts: [{ type: "tool_call_response", id: "old", response: "1" }] },
  ];
  const listed = { "gen_ai.input.messages": json(history), "gen_ai.tool.definitions": json([{ name: "quote" }]) };
  expect(turnOf(run, span("run/close", [1, 9], { ...chat(undefined, "Done"), ...listed }))).toMatchObject({
    input: "New question",
    systemPrompt: "Be brief.",
    toolCalls: [],
    toolsObserved: true,
  });
});

describe("tool calls", () => {
  const callsOf = (...records) => turnOf(run, ...records).toolCalls;

  it.each([
    ["its status", {}, failed, "throttled"],
    [
      "an exception",
      {},
      { status: { code: 2 }, events: [{ name: "exception", attributes: { "exception.type": "Timeout" } }] },
      "Timeout",
    ],
    ["error.type", { "error.type": "Timeout" }, {}, "Timeout"],
    [
      "a tool status under an OK span",
      { "gen_ai.tool.status": "error" },
      { status: { code: "OK" } },
      "the tool failed",
    ],
    [
      "an MCP result",
      { "gen_ai.tool.call.result": json({ content: [{ type: "text", text: "denied" }], isError: true }) },
      {},
      "denied",
    ],
    [
      "a printed ToolMessage",
      { "gen_ai.tool.call.result": "content='denied' name='quote' status='error'" },
      {},
      "denied",
    ],
  ])("fail by %s", (_, attributes, more, error) => {
    expect(callsOf(span("run/x", [1, 2], { ...tool("quote"), ...attributes }, more))[0].error).toBe(error);
  });

  it("keep a result of their own that has a content field", () => {
    const result = { status: "success", content: "text" };
    expect(callsOf(span("run/x", [1, 2], tool("read", "c1", "{}", json(result))))[0].result).toEqual(result);
  });

  it("count once when a client records them again, and twice when they are made twice", () => {
    const again = span("quote/client", [12, 50], tool("quote"), { name: "tools/call quote" });
    const twin = span("run/twin", [11, 70], tool("quote", "c9", '{"symbol":"A"}', "1.50"));
    expect(callsOf(quote, quote, again, twin).map((call) => call.spanId)).toEqual(["quote", "twin"]);
  });

  it("take their content from the model's messages when their spans have none", () => {
    const seen = parts("tool", { type: "tool_call_response", id: "c1", response: "1.50" });
    const next = span("run/close", [61, 90], { ...chat(), "gen_ai.input.messages": seen });
    const [call] = callsOf(plan, span("run/quote", [11, 60], tool("quote", "c1")), next);
    expect(call).toMatchObject({ arguments: { symbol: "A" }, resultText: "1.50" });
  });

  it("are unfinished without an end", () => {
    expect(callsOf({ ...quote, endTimeUnixNano: "0" })[0]).toMatchObject({ unfinished: true, error: undefined });
  });

  it.each([
    ["a requested tool has no span", [run, plan, close]],
    [
      "only a finish reason shows the request",
      [run, span("run/x", [1, 2], chat("", "", { "gen_ai.response.finish_reasons": ["tool_use"] }))],
    ],
    [
      "model calls without content follow one another",
      [run, span("run/x", [1, 2], chat()), span("run/y", [3, 4], chat())],
    ],
    ["nothing below the agent was captured", [span("run", [0, 9], agent("Hi", "Hello"))]],
  ])("were not observed when %s", (_, records) => {
    expect(turnOf(...records).toolsObserved).toBe(false);
  });
});

describe("tokens", () => {
  const total = span("http/run", [0, 100], agent("Hi", "Hello", usage(99, 9)));
  const silent = span("run/silent", [91, 95], chat());

  it.each([
    [
      "count a nested client's span once",
      [total, close, span("close/client", [62, 89], chat("", "", usage("20", "2")))],
      [20, 2],
    ],
    [
      "count a client's span beside the framework's once",
      [total, close, span("http/client", [62, 89], chat("", "", usage(20, 2)))],
      [20, 2],
    ],
    ["fall back on the agent's figure when a call reports none", [total, close, silent], [99, 9]],
    ["are unknown when a call reports zeros", [run, span("run/zero", [1, 2], chat("", "", usage(0, 0)))], undefined],
    ["are unknown when a call reports none and the agent neither", [run, close, silent], undefined],
  ])("%s", (_, records, counts) => {
    expect(turnOf(...records).tokens).toEqual(counts && { input: counts[0], output: counts[1] });
  });
});

describe("a session", () => {
  it("has its turns in start order, and counts the records of traces without a run", () => {
    const reasons = [];
    const records = recordsIn([
      span("run", [50, 60], agent("Second"), { traceId: "a" }),
      span("run", [10, 20], agent("First"), { traceId: "b" }),
      span("new", [0, 1], { "gen_ai.operation.name": "create_agent" }, { traceId: "c" }),
    ]);
    expect(readTurns(records, (reason) => reasons.push(reason)).map((turn) => turn.input)).toEqual(["First", "Second"]);
    expect(reasons).toEqual(["in traces with no agent, model or tool span"]);
  });

  it("prefers the copy of a span that has content", () => {
    const [empty, full] = [span("run", [0, 9], agent()), span("run", [0, 9], agent("Hi", "Hello"))];
    expect([turnOf(empty, full).output, turnOf(full, empty).output]).toEqual(["Hello", "Hello"]);
  });

  it.each([
    ["side by side", () => "run"],
    ["each inside the last", (index) => (index ? `n${index - 1}` : "run")],
    ["in a parent cycle", (index) => `n${(index + 1) % 10_000}`],
  ])("reads 10,000 tool calls %s", (_, parentOf) => {
    const calls = Array.from({ length: 10_000 }, (_, n) =>
      span(`${parentOf(n)}/n${n}`, [n, n + 1], tool("step", `c${n}`, "{}", "ok")),
    );
    const turn = turnOf([span("run", [0, 20_000], agent("Go", "Done")), calls]);
    expect([turn.output, turn.toolCalls.length]).toEqual(["Done", 10_000]);
  });
});

it("reads one turn without the content of the others", () => {
  const untouchable = Object.defineProperty(agent(), "gen_ai.output.messages", {
    enumerable: true,
    get: () => expect.unreachable("another turn's content was read"),
  });
  const others = [-500, 500].map((at) => span("run", [at, at + 9], untouchable, { traceId: `other${at}` }));
  const [, turn] = readTurns(recordsIn([others, run, plan, quote, close]));
  expect([turn.output, turn.asides, turn.asidesGap, turn.ending, turn.toolsObserved]).toEqual([
    "It is 1.50.",
    ["Checking."],
    undefined,
    undefined,
    true,
  ]);
});
