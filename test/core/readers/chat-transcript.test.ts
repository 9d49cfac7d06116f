import { expect, it } from "vitest";
import { chatTranscript } from "../../../core/readers/transcripts/chat-transcript.js";

const read = (messages, fields = {}) =>
  chatTranscript.read({ messages, ...fields }, { fallbackId: "f", skip() {} }).session;
const user = (content) => ({ role: "user", content });
const agent = (content, more = {}) => ({ role: "assistant", content, ...more });
const request = (id, name, args = "{}") => ({ id, type: "function", function: { name, arguments: args } });
const result = (id, content) => ({ role: "tool", tool_call_id: id, content });

it("reads OpenAI's shape, with calls of one message in parallel", () => {
  const [turn] = read([
    { role: "system", content: "Be brief." },
    user("Prices?"),
    agent("One moment.", { tool_calls: [request("a", "quote", '{"n":1}'), request("b", "quote")] }),
    result("b", "2.0"),
    result("a", '{"price":1}'),
    agent("Done."),
  ]).turns;
  expect(turn).toMatchObject({ input: "Prices?", output: "Done.", asides: ["One moment."], systemPrompt: "Be brief." });
  expect(turn.toolCalls).toMatchObject([
    { spanId: "a", step: 2, arguments: { n: 1 }, result: { price: 1 } },
    { spanId: "b", step: 2, resultText: "2.0" },
  ]);
});

it("reads Anthropic's shape, where results come back in a user message", () => {
  const { turns } = read([
    user([{ type: "text", text: "Pay" }]),
    agent([
      { type: "thinking", thinking: "hm" },
      { type: "tool_use", id: "t", name: "pay", input: { sum: 3 } },
    ]),
    user([{ type: "tool_result", tool_use_id: "t", is_error: true, content: [{ type: "text", text: "declined" }] }]),
    agent([{ type: "text", text: "It failed." }]),
  ]);
  expect(turns).toMatchObject([
    { output: "It failed.", asides: [], toolCalls: [{ arguments: { sum: 3 }, error: "declined" }] },
  ]);
});

it("gives no answer to a run that ended on a tool call", () => {
  const [turn] = read([user("Go"), agent("Let me see.", { tool_calls: [request("a", "slow")] })]).turns;
  expect(turn).toMatchObject({ output: undefined, toolCalls: [{ unfinished: true }] });
});

it("keeps calls apart whose id is used again", () => {
  const step = (content) => [agent(null, { tool_calls: [request("0", "t")] }), result("0", content)];
  const [{ toolCalls }] = read([user("Go"), ...step("a"), ...step("b"), agent("ok")]).turns;
  expect(toolCalls.map((call) => call.resultText)).toEqual(["a", "b"]);
  expect(toolCalls[0].spanId).not.toBe(toolCalls[1].spanId);
});

it("keeps every text that the user saw", () => {
  const { turns } = read([agent("Welcome"), user("a"), user("b"), agent("first"), agent("second")]);
  expect(turns).toMatchObject([{ output: "Welcome" }, { input: "a\nb", asides: ["first"], output: "second" }]);
});

it("counts tokens only when every reply has them", () => {
  const usage = { prompt_tokens: 5, completion_tokens: 2 };
  const { turns } = read([
    user("a"),
    agent("x", { usage }),
    agent("y", { usage }),
    user("b"),
    agent("x"),
    agent("y", { usage }),
  ]);
  expect(turns.map((turn) => turn.tokens)).toEqual([{ input: 10, output: 4 }, undefined]);
});

it("puts a case's expectations on the last turn", () => {
  const fields = { id: "c", must_refuse: true, expected_trajectory: [], locale: "en", metadata: { features: ["pii"] } };
  const session = read([user("a"), agent("b"), user("c"), agent("d")], fields);
  expect(session.turns.map((turn) => turn.expected?.mustRefuse)).toEqual([undefined, true]);
  expect(session).toMatchObject({ expected: { trajectory: [] }, case: { id: "c", locale: "en", tags: ["pii"] } });
});
