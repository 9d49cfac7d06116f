import { describe, expect, it } from "vitest";
import { agent, asks, chat, json, log, movedLog, parts, span, tool, turnOf } from "../../support/trace.js";

const lc = (name, kwargs) => ({ lc: 1, type: "constructor", id: ["langchain", "messages", `${name}Message`], kwargs });
const request = { id: "c1", name: "quote", args: { symbol: "A" } };
const result = { type: "tool", name: "quote", content: "1.50", tool_call_id: "c1", status: "success" };
const history = [
  lc("Human", { content: "Old?" }),
  lc("AI", { content: "Old aside", tool_calls: [{ ...request, id: "c0" }] }),
];
const question = { messages: [["user", "Price?"]] };
const asking = lc("AI", { content: "Checking.", tool_calls: [request] });
const state = {
  messages: [
    ...history,
    lc("Human", { content: "Price?" }),
    asking,
    lc("Tool", result),
    lc("AI", { content: [{ type: "text", text: "It is 1.50." }] }),
  ],
};
const expected = {
  input: "Price?",
  output: "It is 1.50.",
  asides: ["Checking."],
  toolsObserved: true,
  toolCalls: [{ name: "quote", spanId: "quote", arguments: { symbol: "A" }, resultText: "1.50", error: undefined }],
};

describe("OpenLLMetry", () => {
  const kind = (name, entity) => ({ "traceloop.span.kind": name, "traceloop.entity.name": entity });
  const graph = [json({ inputs: question, metadata: {} }), json({ outputs: state, kwargs: {} })];
  const call = [
    json({ input_str: "{'symbol': 'A'}", inputs: { symbol: "A" } }),
    json({ output: lc("Tool", result), kwargs: {} }),
  ];
  const router = [json({ inputs: state, metadata: { langgraph_node: "agent" } }), json({ outputs: "__end__" })];
  const on = (prefix, [input, output]) => ({ [`${prefix}.input`]: input, [`${prefix}.output`]: output });
  const logs = [
    movedLog("graph", 90, [graph[0]], [graph[1]]),
    movedLog("quote", 20, [call[0]], [call[1]]),
    movedLog("route", 80, [router[0]], [router[1]]),
  ];
  const bare = [
    span("graph", [0, 90], kind("workflow", "LangGraph")),
    span("graph/quote", [10, 20], kind("tool", "quote")),
  ];

  it.each([
    [
      "attributes",
      [
        span("graph", [0, 90], { ...kind("workflow", "LangGraph"), ...on("traceloop.entity", graph) }),
        span("graph/quote", [10, 20], { ...kind("tool", "quote"), ...on("traceloop.entity", call) }),
      ],
    ],
    ["spans and log records", [...bare, ...logs]],
    ["log records alone", logs],
    [
      "the newer attributes under an empty agent span",
      [
        span("run", [0, 99], agent()),
        span("run/graph", [1, 90], { ...agent(), ...kind("workflow", "LangGraph"), ...on("gen_ai.task", graph) }),
        span("graph/quote", [10, 20], { ...tool("quote", "c1", ...call), ...kind("tool", "quote") }),
      ],
    ],
  ])("reads a graph from %s", (_, records) => {
    expect(turnOf(...records)).toMatchObject(expected);
  });

  it("takes neither a router's output nor a model's for an answer that is missing", () => {
    const inner = [
      span("graph/judge", [70, 85], chat("Good?", "yes")),
      span("graph/route", [75, 80], kind("task", "route")),
    ];
    expect(turnOf(...bare, ...inner, logs[2])).toMatchObject({
      output: undefined,
      recordingHint: expect.stringContaining("TRACELOOP"),
    });
  });

  it("sees from the graph's state that a tool's span is missing", () => {
    expect(turnOf(bare[0], span("graph/node", [1, 5], kind("task", "agent")), logs[0]).toolsObserved).toBe(false);
  });

  it("looks inside a decorated function that returns nothing", () => {
    const main = span("main", [0, 99], { ...kind("workflow", "main"), "traceloop.entity.output": "null" });
    expect(turnOf(main, span("main/run", [1, 90], agent("Hi", "Hello"))).output).toBe("Hello");
  });

  it("reads numbered prompts and completions", () => {
    const attributes = {
      "llm.request.type": "chat",
      "gen_ai.completion.0.role": "assistant",
      "gen_ai.completion.0.content": "Ten",
    };
    for (const n of [10, 2])
      Object.assign(attributes, { [`gen_ai.prompt.${n}.role`]: "user", [`gen_ai.prompt.${n}.content`]: `Q${n}` });
    expect(turnOf(span("chat", [0, 9], attributes))).toMatchObject({ input: "Q10", output: "Ten" });
  });
});

describe("OpenInference", () => {
  const kind = (name, input?, output?) => ({
    "openinference.span.kind": name,
    "input.value": input,
    "output.value": output,
  });
  const chain = (input, output) => turnOf(span("chain", [0, 9], kind("CHAIN", json(input), json(output))));
  const logs = [
    movedLog("graph", 90, [json(question), "Price?"], [json(state)]),
    movedLog(
      "model",
      9,
      ["Be brief.", "Price?"],
      ["Old aside", json({ generations: [[{ text: "Checking.", message: asking }]] }), "Checking."],
    ),
    movedLog("quote", 20, ["{'symbol': 'A'}"], [json(result)]),
  ];
  const bare = [
    span("graph", [0, 90], kind("CHAIN")),
    span("graph/model", [1, 9], kind("LLM")),
    span("graph/quote", [10, 20], { ...kind("TOOL"), "tool.name": "quote" }),
  ];

  it.each([
    ["spans and log records", [...bare, ...logs]],
    ["log records alone", logs],
  ])("reads a graph from %s", (_, records) => {
    expect(turnOf(...records)).toMatchObject(expected);
  });

  it.each([
    ["a retrieval chain", { input: "Q", context: ["doc"], answer: "A" }, "A"],
    ["an executor", { output: "A", intermediate_steps: [] }, "A"],
    ["a graph with its own keys", { question: "Q", agent_response: "A", grade: "yes" }, "A"],
    ["a streamed graph", [{ agent: { messages: [lc("AI", { content: "A" })] } }], "A"],
    ["a structured response", { messages: [lc("Tool", result)], structured_response: { a: 1 } }, '{"a":1}'],
    ["a structured answer, whole", { answer: "A", phone: "1" }, '{"answer":"A","phone":"1"}'],
    ["a quiz, whole", { choices: ["a", "b"] }, '{"choices":["a","b"]}'],
    ["a graph that was interrupted", { messages: [asking] }, undefined],
    ["a graph that added nothing", { messages: [...history, lc("Human", { content: "Q" })] }, undefined],
  ])("finds the answer of %s", (_, output, answer) => {
    expect(chain({ input: "Q" }, output)).toMatchObject({ input: "Q", output: answer });
  });

  it("reads a printed message as the input", () => {
    expect(chain({ messages: [`content="What's up?" additional_kwargs={}`] }, "A").input).toBe("What's up?");
  });

  it("names a lone argument from the model's request", () => {
    const call = span("graph/quote", [10, 20], { ...kind("TOOL", "A"), "tool.name": "quote" });
    expect(turnOf(bare[0], bare[1], call, logs[1]).toolCalls[0].arguments).toEqual({ symbol: "A" });
  });

  it("expects no tool span for structured output", () => {
    const model = span("graph/model", [1, 9], { ...kind("LLM"), metadata: json({ ls_structured_output_format: {} }) });
    expect(turnOf(bare[0], model, logs[0], logs[1]).toolsObserved).toBe(true);
  });

  it("lists a retriever's documents", () => {
    const document = {
      "retrieval.documents.0.document.content": "Text",
      "retrieval.documents.0.document.metadata": json({ id: "d1" }),
    };
    const turn = turnOf(bare[0], span("graph/find", [1, 2], { ...kind("RETRIEVER"), ...document }));
    expect(turn.sources).toMatchObject([{ id: "d1", text: "Text", spanId: "find" }]);
  });

  it("treats hidden content as not recorded", () => {
    const turn = turnOf(span("run", [0, 9], kind("AGENT", "__REDACTED__", "__REDACTED__")));
    expect(turn).toMatchObject({
      input: undefined,
      output: undefined,
      recordingHint: expect.stringContaining("OPENINFERENCE_HIDE"),
    });
  });
});

it("reads AWS's LangChain instrumentation, whose content is in the model calls' log records", () => {
  const turn = turnOf(
    span("run", [0, 90], agent()),
    span("run/plan", [1, 9], chat()),
    movedLog("plan", 9, [parts("user", "Price?")], [parts("assistant", "Checking.", asks("quote", "c1"))]),
    span("run/quote", [10, 20], tool("quote")),
    movedLog("quote", 20, ["{'symbol': 'A'}"], ["content='1.50' name='quote' tool_call_id='c1'"]),
    span("run/close", [21, 80], chat()),
    movedLog("close", 80, [parts("user", "Price?")], [parts("assistant", "It is 1.50.")]),
    span("close/client", [22, 79], chat()),
    log("client", 79, { message: { content: [{ text: "It is 1.50." }] } }, "gen_ai.choice"),
  );
  expect(turn).toMatchObject(expected);
});

it("counts as shown all that a final state's assistants said, and an answer under a key of its own", () => {
  const messages = [
    lc("Human", { content: "Price?" }),
    lc("AI", { content: "First." }),
    lc("AI", { content: "Last." }),
  ];
  const attributes = {
    "openinference.span.kind": "CHAIN",
    "input.value": json(question),
    "output.value": json({ messages, final_answer: "Other." }),
  };
  expect(turnOf(span("graph", [0, 9], attributes))).toMatchObject({ output: "Last.", asides: ["Other.", "First."] });
});
