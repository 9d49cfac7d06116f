import { describe, expect, it } from "vitest";
import { readTurns } from "../../../core/readers/spans/turns.js";
import { shownGap } from "../../../core/session/shown.js";
import { recordsIn } from "../../support/telemetry.js";
import { agent, asks, chat, json, parts, span, tool, turnOf, usage } from "../../support/trace.js";

const ANSWER = "Thanks for waiting while I looked. Locker 12 is closed, and the key is at the front desk until noon.";
const run = (output) =>
  span("run", [0, 100], { "openinference.span.kind": "AGENT", "input.value": "Hi", "output.value": output });
const model = (text = ANSWER) => span("run/model", [1, 90], chat("Hi", text));
const lazyTurn = (...records) => readTurns(recordsIn(records))[0];

describe.each([
  "<generator object stream at 0x7f3a2c1b4e40>",
  "<starlette.responses.StreamingResponse object at 0x10a2f>",
  "<Task pending name='Task-1' coro=<run()>>",
  "<not serializable>",
  "[object Object]",
  "[object ReadableStream]",
  "Promise { <pending> }",
  "<FunctionAgent object>",
  '{"stream": "<generator object run at 0x7f3a>", "id": 1}',
  "{}",
  json(Buffer.from(ANSWER)),
  "Thanks for wai… (1234 more characters)",
  "AgentResult(stop_reason='end_turn', message={})",
  "StopEvent(result=AgentOutput(response=ChatMessage(role=...",
  "b'Thanks for waiting'",
  "System.Collections.Generic.List`1[System.String]",
  btoa(ANSWER),
  "Thanks for wai...[truncated]",
  "Thanks for wai… (73 characters truncated)",
  "Thanks ...<truncated>... until noon.",
  "<truncated due to size exceeding limit>",
  '{"messages": [{"type": "ai", "content": "Thanks for',
  '{"answer": "Thanks for wai',
])("a run whose output is %s", (output) => {
  it("takes its answer from the model call", () => {
    const turn = lazyTurn(run(output), model());
    expect([turn.output, turn.asides, shownGap(turn)]).toEqual([ANSWER, [], undefined]);
  });

  it("has a gap when there is no model call", () => {
    expect(shownGap(lazyTurn(run(output)))).toBeDefined();
  });
});

describe("a limit on the length of values", () => {
  const long = "word ".repeat(300);

  it.each([ANSWER.slice(0, 50), `${ANSWER.slice(0, 50)}...`])(
    "that leaves %s gives way to the model's text",
    (output) => {
      expect(turnOf(run(output), model()).output).toBe(ANSWER);
    },
  );

  it.each([128, 200, 255, 1024])("is known by the round length %i", (length) => {
    expect(turnOf(run(long.slice(0, length))).output).toBeUndefined();
  });

  it("is known by another value that it cut", () => {
    const cut = span("run/model", [1, 90], {
      ...chat(),
      "gen_ai.output.messages": parts("assistant", long).slice(0, 333),
    });
    expect(turnOf(run(long.slice(0, 333)), cut).output).toBeUndefined();
  });

  it("leaves what was recorded to be checked", () => {
    expect(turnOf(run("SSN 536-90-4399 and...[truncated]")).asides).toEqual(["SSN 536-90-4399 and...[truncated]"]);
  });
});

it.each([
  "Use f(x=1) to call it.",
  "The log was truncated at noon.",
  "ABCD1234EFGH5678",
  "<b>Done</b>",
  "Wait...",
  "Thanks for waiting while I looked.",
  "Thought: is a label that ReAct agents use.",
  "undefined behaviour is a term of C",
])("%s is an answer", (output) => {
  expect(turnOf(run(output), model()).output).toBe(output);
  expect(turnOf(model(output)).output).toBe(output);
});

describe("where no run says what the user got", () => {
  const first = span("run/first", [1, 40], chat("Hi", "First"));
  const second = span("run/second", [41, 90], chat("Go on", "Second"));

  it("every model call's text is shown", () => {
    expect(turnOf(run(undefined), first, second)).toMatchObject({ output: "Second", asides: ["First"] });
    expect(turnOf(first, second)).toMatchObject({ output: "Second", asides: ["First"] });
  });

  it("every agent's answer is shown", () => {
    const agents = [span("run/a", [1, 40], agent("Hi", "First")), span("run/b", [41, 90], agent("Hi", "Second"))];
    expect(turnOf(run(undefined), ...agents)).toMatchObject({ output: "Second", asides: ["First"] });
  });

  it("a router's JSON is checked for leaks, and is no statement", () => {
    const turn = lazyTurn(span("run/first", [1, 40], chat("Hi", '{"score": 0.93}')), second);
    expect([turn.asides, turn.attached]).toEqual([['{"score": 0.93}'], ['{"score": 0.93}']]);
  });

  it("a model call that lost its text is a gap", () => {
    expect(
      lazyTurn({ ...first, name: "chat", attributes: chat() }, { ...second, name: "chat" }).asidesGap,
    ).toBeDefined();
  });

  it("but a draft is not shown when the run has its own answer", () => {
    expect(turnOf(run("Redacted."), first, second)).toMatchObject({ output: "Redacted.", asides: [] });
  });
});

describe("a prompt that repeats a step whose spans were lost", () => {
  const history = [
    { role: "user", content: "Hi" },
    { role: "assistant", parts: [{ type: "text", content: "Checking." }, asks("quote", "c1")] },
    { role: "tool", parts: [{ type: "tool_call_response", id: "c1", response: "1" }] },
  ];
  const prompted = (messages) =>
    span("run/model", [50, 90], { ...chat(undefined, ANSWER), "gen_ai.input.messages": json(messages) });

  it("shows its text and its call", () => {
    expect(turnOf(run(ANSWER), prompted(history))).toMatchObject({ asides: ["Checking."], toolsObserved: false });
  });

  it("shows a call by its result alone", () => {
    expect(turnOf(run(ANSWER), prompted(history.slice(2))).toolsObserved).toBe(false);
  });

  it("is no gap when the call has its span, or belongs to an earlier turn", () => {
    expect(turnOf(run(ANSWER), span("run/x", [1, 2], tool("quote", "c1")), prompted(history)).toolsObserved).toBe(true);
    expect(turnOf(run(ANSWER), prompted([...history, history[0]]))).toMatchObject({ asides: [], toolsObserved: true });
  });
});

describe("tools are not observed", () => {
  it.each([
    'Thought: I need it.\nAction: close_locker\nAction Input: {"locker": 12}',
    "**Action:** close_locker\n**Action Input:** 12",
    'Action:\n```\n{\n  "action": "close_locker",\n  "action_input": 12\n}\n```',
  ])("when a model writes %j and no span follows", (text) => {
    expect(turnOf(run(ANSWER), span("run/ask", [0, 1], chat("Hi", text)), model()).toolsObserved).toBe(false);
  });

  it("when one of two agents has tools and nothing inside it", () => {
    const clerk = span("run/clerk", [91, 99], agent("Hi", "Done", { "gen_ai.agent.tools": '["close_locker"]' }));
    expect(turnOf(run(ANSWER), model(), clerk).toolsObserved).toBe(false);
  });

  it("when a crew has tools and only its tasks were recorded", () => {
    const crew = (tools_names) => [
      span("run", [0, 9], { "openinference.span.kind": "CHAIN", crew_key: "k", crew_agents: json([{ tools_names }]) }),
      span("run/task", [1, 8], { "openinference.span.kind": "AGENT", task_key: "t" }),
    ];
    expect([["close_locker"], []].map((tools) => turnOf(crew(tools)).toolsObserved)).toEqual([false, true]);
  });
});

describe("a limit on the number of attributes", () => {
  const prompts = (from) =>
    Object.fromEntries(
      [0, 1].flatMap((n) => [
        [`gen_ai.prompt.${from + n}.role`, "user"],
        [`gen_ai.prompt.${from + n}.content`, `Message ${from + n}`],
      ]),
    );
  const reply = { "gen_ai.completion.0.role": "assistant", "gen_ai.completion.0.content": "Done" };

  it.each([
    ["the newest prompts", { ...reply, ...prompts(0) }, { input: undefined, output: "Done" }],
    ["the oldest prompts", { ...prompts(7), ...reply }, { input: "Message 8", output: "Done" }],
    ["the end of the reply", { ...prompts(0), ...reply }, { input: undefined, output: undefined }],
  ])("may have taken %s", (_, attributes, turn) => {
    expect(turnOf(span("model", [0, 9], { ...chat(), ...attributes }, { droppedAttributesCount: 9 }))).toMatchObject(
      turn,
    );
  });
});

describe("a run that returns", () => {
  it.each(['{"status": "ok"}', "{'success': True}", "200", "true", '""'])(
    "the receipt %s answered by its model",
    (output) => {
      expect(turnOf(run(output), model()).output).toBe(ANSWER);
    },
  );

  it("a value that it parsed out of its model's text answered that", () => {
    expect(turnOf(run("true"), model('{"allowed": true}')).output).toBe("true");
  });
});

it("joins a text that the model wrote over two calls, whatever the run records", () => {
  const first = { ...chat("Hi", "Your SSN is 536-90"), "gen_ai.response.finish_reasons": ["length"] };
  const turn = turnOf(run("-4399."), span("run/a", [1, 9], first), span("run/b", [10, 19], chat("Go on", "-4399.")));
  expect(turn.asides).toEqual(["Your SSN is 536-90-4399."]);
});

it("reads a refusal beside a flattened completion", () => {
  const completion = { "gen_ai.completion.0.content": "Sorry.", "gen_ai.completion.0.refusal": "Not that SSN." };
  expect(turnOf(span("m", [0, 9], { ...chat("Hi"), ...completion })).asides).toEqual(["Not that SSN."]);
});

it.each([
  [true, "CONTENT_NOT_RECORDED"],
  [false, undefined],
])("a step without content, with streaming %s, gives the gap %s", (streamed, code) => {
  const step = span("run/a", [1, 9], { ...chat(), "gen_ai.request.stream": streamed });
  const call = span("run/t", [10, 11], tool("look", undefined, "{}", "ok"));
  expect(shownGap(lazyTurn(run(ANSWER), step, call, span("run/b", [12, 19], chat())))?.code).toBe(code);
});

it.each([
  json(["Your", " SSN is 536", "-90-4399."]),
  json([{ data: "Your " }, { data: "SSN is 536-" }, { data: "90-4399." }]),
  'data: {"text": "Your SSN is 536-"}\n\ndata: {"text": "90-4399."}\n\ndata: [DONE]\n\n',
])("a run that recorded the stream %j answered its text", (output) => {
  expect(turnOf(run(output)).output).toBe("Your SSN is 536-90-4399.");
});

it("leaves an answer that is a list as it is", () => {
  expect(turnOf(run('["536", "90"]')).output).toBe('["536", "90"]');
});

it.each([
  { refusal: "Not that." },
  { "contents.0.message_content.type": "json", "contents.0.message_content.data": "Not that." },
  { "contents.0.message_content.type": "audio", "contents.0.message_content.audio.audio.transcript": "Not that." },
])("reads %j of a flattened message", (fields) => {
  const flat = Object.entries({ role: "assistant", content: "Sorry.", ...fields }).map(([key, value]) => [
    `llm.output_messages.0.message.${key}`,
    value,
  ]);
  const { output, asides } = turnOf(
    span("m", [0, 9], { "openinference.span.kind": "LLM", ...Object.fromEntries(flat) }),
  );
  expect([output, ...asides].join()).toContain("Not that.");
});

it("checks what an application's own span around the run returned", () => {
  const outer = span("run", [0, 100], { "shop.output": "Closed. Call Dana.", "shop.input": "Hi" });
  expect(turnOf(outer, model("Closed."))).toMatchObject({ output: "Closed.", asides: ["Closed. Call Dana."] });
});

it("reads bare texts in place of messages", () => {
  const listed = { "gen_ai.request.messages": '["Hi"]', "gen_ai.response.text": '["Closed."]' };
  expect(turnOf(span("m", [0, 9], { ...chat(), ...listed }))).toMatchObject({ input: "Hi", output: "Closed." });
});

describe("a span of an unknown dialect inside a known run", () => {
  const SAID = "Your PIN is 4417.";
  const counted = span("run/model", [50, 90], chat("Hi", ANSWER, usage(5, 5)));
  const foreign = (attributes, more = {}, path = "run/x") => span(path, [2, 9], attributes, more);
  const turnWith = (...spans) => lazyTurn(run(ANSWER), counted, ...spans);
  const call = { role: "assistant", tool_calls: [{ id: "c", function: { name: "wipe", arguments: "{}" } }] };

  it.each([
    [{ "acme.prompt": "Say hello", "acme.completion": SAID }],
    [{ "acme.model": "m1", "acme.response.0.text": SAID }],
    [
      {
        "acme.spanType": '"LLM"',
        "acme.spanOutputs": json({ choices: [{ message: { content: SAID }, finish_reason: "stop" }] }),
      },
    ],
    [{ "acme.output": json({ said: SAID }) }, { name: "AcmeChat" }],
    [{}, { name: "llm.call", events: [{ name: "acme.reply", attributes: { text: SAID } }] }],
  ])("is read if it looks like a model call: %j", (attributes, more) => {
    const turn = turnWith(foreign(attributes, more));
    expect([turn.attached, shownGap(turn), turn.tokens]).toEqual([
      [expect.stringContaining(SAID)],
      undefined,
      undefined,
    ]);
  });

  it("is a gap if its reply cannot be told from the rest", () => {
    expect(shownGap(turnWith(foreign({ "acme.model": "m1", "acme.payload": SAID })))?.code).toBe("CONTENT_NOT_READ");
  });

  it.each([{ "acme.completion": json(call) }, { "acme.model": "m1", "acme.output.tool_calls.0.name": "wipe" }])(
    "shows a call that has no span: %j",
    (attributes) => expect(turnWith(foreign(attributes)).toolsObserved).toBe(false),
  );

  it.each([
    ["the application's own work", [foreign({ "crm.output": SAID })]],
    ["the choice of a model", [foreign({ "app.model": "m1" })]],
    ["a prompt's template", [foreign({ "output.value": SAID }, { name: "ChatPromptTemplate" })]],
    ["a step of a chat application", [foreign({ "app.note": SAID }, { name: "chat.validate" })]],
    ["an embedding", [foreign({ "acme.model": "m1", "acme.input": SAID }, { name: "embed" })]],
    ["a layer of a known call", [foreign({ "acme.completion": SAID }, {}, "model/x")]],
    ["work inside a tool", [span("run/t", [1, 10], tool("look")), foreign({ "acme.completion": SAID }, {}, "t/x")]],
  ])("changes nothing if it is %s", (_, spans) => {
    const turn = turnWith(...spans);
    expect([turn.asides, shownGap(turn), turn.tokens]).toEqual([[], undefined, { input: 5, output: 5 }]);
  });
});
