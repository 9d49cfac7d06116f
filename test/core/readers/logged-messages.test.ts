import { expect, it } from "vitest";
import { readSessions } from "../../../scripts/library.js";

const ADDRESS = "dana@example.org";
const user = { role: "user", content: "Hi" };
const done = { role: "assistant", content: "Done." };
const turnOf = async (line) => (await readSessions(line))[0].turns[0];

it.each([
  { user_email: ADDRESS },
  { author: { email: ADDRESS } },
  { client_ip: "52.14.88.201" },
  { recipient: "+1 415 867 5309" },
  { feedback: { rating: 1, comment: `write to ${ADDRESS}` } },
  { context: `Customer: ${ADDRESS}` },
  { tools: [{ type: "function", function: { name: "erase", description: "Erases.", parameters: {} } }] },
])("what a log adds to a reply is neither shown nor a gap: %j", async (fields) => {
  expect(await turnOf([user, { ...done, ...fields }])).toMatchObject({ asides: [], toolsObserved: true });
});

it.each([{ details: `Write to ${ADDRESS}` }, { card: { email: ADDRESS } }, { ssn: "536-90-4399" }])(
  "any other field of a reply may have been shown: %j",
  async (fields) => {
    expect((await turnOf([user, { ...done, ...fields }])).asides).toHaveLength(1);
  },
);

it("joins the pieces of a stream that were saved as messages", async () => {
  const chunks = (id, ...pieces) => pieces.map((content) => ({ type: "AIMessageChunk", id, content }));
  const turn = await turnOf([user, ...chunks("a", "One", " moment."), ...chunks("b", "It is 536-", "90-4399.")]);
  expect(turn).toMatchObject({ asides: ["One moment."], output: "It is 536-90-4399." });
});

it.each([
  { input: "Hi", output: [{ type: "message", ...done }] },
  { contents: [{ parts: [{ text: "Hi" }] }, { role: "model", parts: [{ text: "Done." }] }] },
  { history: [user, done] },
])("reads the conversation in %j", async (line) => {
  expect(await turnOf(line)).toMatchObject({ input: "Hi", output: "Done." });
});

it.each([
  [["It is 536-90", "-4399."], "It is 536-90-4399."],
  [["One moment", "It is closed."], "It is closed."],
])("the replies %j in a row end on the answer %s", async (texts, output) => {
  expect(await turnOf([user, ...texts.map((content) => ({ role: "assistant", content }))])).toMatchObject({ output });
});

const lookUp = { id: "c1", name: "look_up", arguments: '{"id":7}' };

it.each([
  [
    "a function that is only a name",
    { role: "assistant", tool_calls: [{ id: "c1", function: "look_up", args: { id: 7 } }] },
    { role: "tool", tool_call_id: "c1", content: "found" },
  ],
  [
    "a call that is repeated as a command line",
    { role: "assistant", action: "look_up 7", tool_calls: [lookUp] },
    { role: "tool", content: "found" },
  ],
  [
    "the role toolResult",
    { role: "assistant", content: [{ type: "toolCall", ...lookUp }] },
    { role: "toolResult", toolCallId: "c1", content: [{ type: "text", text: "found" }] },
  ],
  [
    "AutoGen's events",
    { type: "ThoughtEvent", source: "clerk", content: "I should look." },
    { type: "ToolCallRequestEvent", source: "clerk", content: [lookUp] },
    { type: "ToolCallExecutionEvent", source: "clerk", content: [{ call_id: "c1", content: "found" }] },
  ],
])("reads %s", async (_, ...messages) => {
  expect(await turnOf([user, ...messages, done])).toMatchObject({
    toolCalls: [{ name: "look_up", arguments: { id: 7 }, resultText: "found" }],
    toolsObserved: true,
    asides: [],
  });
});

it("leaves out the calls that a simulated user made", async () => {
  const own = [
    { role: "user", content: null, tool_calls: [{ ...lookUp, requestor: "user" }] },
    { role: "tool", id: "c1", content: "found", requestor: "user" },
  ];
  expect(await turnOf([...own, user, done])).toMatchObject({ input: "Hi", toolCalls: [], toolsObserved: true });
});

it("names a role that it does not know", async () => {
  await expect(turnOf({ messages: [user, { role: "narrator", content: "Hi" }] })).rejects.toThrow('not "narrator"');
});
