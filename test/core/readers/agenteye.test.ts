import { describe, expect, it } from "vitest";
import { agentEyeTranscript } from "../../../core/readers/transcripts/agenteye-transcript.js";
import { asks, evalRequest, says } from "../../support/agenteye.js";

const read = (request) => agentEyeTranscript.read(request, { fallbackId: "", skip() {} }).session.turns;
const use = (id, more = {}) => ["tool_use", { tool_name: "look", tool_call_id: id, input: { id }, ...more }];
const result = (id, output, more = {}) => ["tool_result", { tool_name: "look", tool_call_id: id, output, ...more }];
const block = { type: "tool_use", id: "t", name: "look", input: { q: 1 } };
const returned = { role: "user", content: [{ type: "tool_result", tool_use_id: "t", content: "found" }] };
const followUp = [
  "model_request",
  { messages: [{ role: "user", content: "Q" }, { role: "assistant", content: [block] }, returned] },
];
const tokens = (input_tokens, output_tokens) => ({ input_tokens, output_tokens });

describe("events become turns", () => {
  it.each([
    {
      name: "a tool round trip is one turn, with its tokens summed",
      events: [
        ["agent_start", { goal: "G" }],
        asks("Q"),
        says([block], tokens(10, 1)),
        use("t"),
        result("t", { a: 1 }),
        followUp,
        says("A", tokens(20, 2)),
      ],
      turns: [
        {
          input: "Q",
          output: "A",
          tokens: { input: 30, output: 3 },
          toolCalls: [{ arguments: { id: "t" }, result: { a: 1 } }],
        },
      ],
    },
    {
      name: "content blocks stand in for missing tool events",
      events: [asks("Q"), says([{ type: "text", text: "Wait." }, block]), followUp, says("A")],
      turns: [
        {
          asides: ["Wait."],
          output: "A",
          toolCalls: [{ arguments: { q: 1 }, resultText: "found", unfinished: false }],
        },
      ],
    },
    {
      name: "a call that only the next request replays is a call",
      events: [asks("Q"), followUp, says("A")],
      turns: [{ toolsObserved: true, toolCalls: [{ name: "look", resultText: "found" }] }],
    },
    {
      name: "a stop for tools with no call logged leaves the tools unobserved",
      events: [asks("Q"), says("Wait.", { stop_reason: "tool_use" }), says("A")],
      turns: [{ output: "A", toolsObserved: false }],
    },
    {
      name: "earlier text does not stand in for a last response without content",
      events: [asks("Q"), says("Wait."), says(undefined, tokens(1, 50)), ["agent_end", { outcome: "success" }]],
      turns: [{ output: undefined, asides: ["Wait."], asidesGap: { code: "CONTENT_NOT_RECORDED" } }],
    },
    {
      name: "a cancelled run has no answer",
      events: [asks("Q"), says("Half"), ["agent_end", { outcome: "cancelled" }]],
      turns: [{ output: undefined, asides: ["Half"] }],
    },
    {
      name: "a summary, the options of a question and an unknown event may have been shown",
      events: [
        ["banner", { text: "B" }],
        ["agent_start", { goal: "G" }],
        ["human_wait", { prompt: "Which?", options: ["O"] }],
        says("A", { fw_node: "n" }),
        ["self_report", { category: "c", detail: "d", tool_call_id: "t" }],
        ["agent_end", { summary: "S" }],
      ],
      turns: [{ output: "A", asides: ["Which?", "O", "S", "B"], attached: ["O", "S", "B"], toolsObserved: true }],
    },
    {
      name: "an unknown event that names a tool leaves the tools unobserved",
      events: [asks("Q"), ["step", { tool_name: "look" }], says("A")],
      turns: [{ toolsObserved: false }],
    },
    {
      name: "the same words said again open a turn",
      events: [asks("yes"), says("A"), asks("yes", "yes"), says("B")],
      turns: [{ output: "A" }, { output: "B" }],
    },
    {
      name: "the goal and the summary serve when there is no model event",
      events: [
        ["agent_start", { goal: "G" }],
        ["agent_end", { outcome: "success", summary: "S" }],
      ],
      turns: [{ input: "G", output: "S" }],
    },
    {
      name: "a sub-agent's text is not the answer, and its calls count",
      events: [
        asks("Q"),
        says("A"),
        ["agent_start", { agent_id: "sub", parent_id: "desk" }],
        use("1", { agent_id: "sub" }),
        says("inner", { agent_id: "sub" }),
      ],
      turns: [{ output: "A", asides: [], toolCalls: [{ agent: "sub" }] }],
    },
    {
      name: "a failed run has no answer, and what it said is kept",
      events: [asks("Q"), says("Half"), ["agent_end", { outcome: "timeout", summary: "S" }]],
      turns: [{ output: undefined, asides: ["Half", "S"], error: expect.stringContaining("timeout") }],
    },
    {
      name: "a run that stopped on a request for tools has no answer",
      events: [asks("Q"), says([{ type: "text", text: "Wait." }, block])],
      turns: [{ output: undefined, asides: ["Wait."] }],
    },
    {
      name: "unpaired tool events are kept, and a reused id pairs with the oldest",
      events: [asks("Q"), use("x"), use("x"), result("x", 1, { error: "down" }), result("lost", 2), says("A")],
      turns: [
        { toolCalls: [{ error: "down" }, { unfinished: true }, { spanId: "lost", result: 2, arguments: undefined }] },
      ],
    },
    {
      name: "a run that stopped in a tool call has no answer, whatever its response said",
      events: [asks("Q"), says("Wait."), use("t")],
      turns: [{ output: undefined, asides: ["Wait."] }],
    },
    {
      name: "a start that is logged twice is one run",
      events: [["agent_start", { goal: "G" }], ["agent_start", { goal: "G" }], asks("Q"), says("A")],
      turns: [{ output: "A" }],
    },
    {
      name: "events after the end belong to the last turn",
      events: [
        asks("Q"),
        use("t"),
        says("A"),
        ["agent_end", {}],
        result("t", 1),
        says("inner", { agent_id: "sub" }),
        ["error", { message: "flush" }],
      ],
      turns: [{ output: "A", toolCalls: [{ result: 1 }] }],
    },
    {
      name: "a reply in mid-run stays in its turn when the history replays it",
      events: [asks("Q"), ["human_input", { response: "yes" }], asks("Q", "yes"), says("A")],
      turns: [{ input: "Q\nyes", output: "A" }],
    },
    {
      name: "the user's words beside a tool result open a turn",
      events: [
        asks("Q"),
        says([block]),
        [
          "model_request",
          { messages: [{ role: "user", content: [...returned.content, { type: "text", text: "Stop" }] }] },
        ],
        says("A"),
      ],
      turns: [{ input: "Q" }, { input: "Stop", output: "A" }],
    },
    {
      name: "a tool event whose payload was lost leaves the calls unobserved",
      events: [asks("Q"), ["tool_use", null], ["tool_result", undefined], says("A")],
      turns: [{ output: "A", toolsObserved: false }],
    },
    {
      name: "nothing stands in for a last response whose payload was lost",
      events: [asks("Q"), says("Wait.", tokens(1, 1)), ["model_response", null], ["agent_end", { summary: "S" }]],
      turns: [{ output: undefined, tokens: undefined, error: expect.stringContaining("payload") }],
    },
    {
      name: "a structured answer is the answer, and the summary does not take its place",
      events: [asks("Q"), says({ total: 5 }), ["agent_end", { summary: "S" }]],
      turns: [{ output: '{"total":5}' }],
    },
    {
      name: "unknown events and null payloads are passed over",
      events: [asks("Q"), ["something_new", {}], ["hook_completed", null], says("A")],
      turns: [{ output: "A" }],
    },
  ])("$name", ({ events, turns }) => {
    expect(read(evalRequest(events))).toMatchObject(turns);
  });

  it("names the event that is malformed", () => {
    expect(() => read(evalRequest([asks("Q"), ["tool_use", {}]]))).toThrow("events.1: payload.tool_name is missing");
  });

  it("reads an event once, whether or not its redelivery has a new id", () => {
    const request = evalRequest([asks("Q"), use("t"), result("t", 1), says("A", tokens(5, 1))]);
    const events = request.events.flatMap((event) => [event, event, { ...event, id: `again-${event.id}` }]);
    expect(read({ ...request, schema_version: "2", events })).toMatchObject([
      { asides: [], tokens: { input: 5, output: 1 }, toolCalls: [{ result: 1 }] },
    ]);
  });
});
