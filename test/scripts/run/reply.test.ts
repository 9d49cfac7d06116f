import { expect, it } from "vitest";
import { answerIn, streamedIn } from "../../../scripts/run/agents/reply.js";

const JSON_TYPE = "application/json";
const STREAM = "text/event-stream; charset=utf-8";
const json = JSON.stringify;
const events = (...frames) => frames.map((frame) => `data: ${json(frame)}\n\n`).join("");
const delta = (text) => ({ event: { contentBlockDelta: { delta: { text } } } });
const envelope = { kind: "refusal", text: "Olá.", citations: ["a"], template: "advice" };
const declared = { output: "Olá.", reply: { kind: "refusal", citations: ["a"], template: "advice" } };

it.each([
  ["text", "Olá.\n", "text/plain"],
  ["a JSON string", json("Olá."), JSON_TYPE],
  ["result", json({ result: "Olá.", error: null }), JSON_TYPE],
  ["response", json({ response: "Olá." }), JSON_TYPE],
  ["text in JSON", json({ text: "Olá." }), undefined],
  ["a Strands message", json({ result: { role: "assistant", content: [{ text: "Olá." }] } }), JSON_TYPE],
  ["a Converse response", json({ output: { message: { role: "assistant", content: [{ text: "Olá." }] } } }), JSON_TYPE],
  ["a chat completion", json({ choices: [{ message: { role: "assistant", content: "Olá." } }] }), JSON_TYPE],
  ["events of strings", events("Ol", "á."), STREAM],
  ["events with no content type", events("Ol", "á."), undefined],
  ["bare events with CRLF and no last blank line", ": hi\r\ndata: Ol\r\n\r\ndata: á.", STREAM],
  ["Strands events", events({ start: true }, delta("Ol"), "{'data': 'Ol'}", delta("á."), { data: "á." }), STREAM],
  ["OpenAI's events", `${events({ choices: [{ delta: { content: "Olá." } }] })}data: [DONE]\n\n`, STREAM],
  ["Anthropic's events", events({ delta: { thinking: "Hm" } }, { delta: { text: "Olá." } }), STREAM],
  ["events around a response object", events({ response: { id: "r" } }, { delta: "Olá." }), STREAM],
  ["events about tools", events({ type: "tool_result", result: "42" }, { text: "Ol" }, "á."), STREAM],
  ["events with a final result", events("Ol", "á.", { result: "Olá." }), STREAM],
  ["JSON lines", '{"response":"Ol"}\n{"response":"á."}\n', "application/x-ndjson"],
])("reads %s", (_, body, type) => {
  expect(answerIn(Buffer.from(body), type)).toEqual({ output: "Olá." });
});

it.each([
  [json(envelope), JSON_TYPE, declared],
  [json({ result: envelope }), JSON_TYPE, declared],
  [json({ result: json(envelope) }), JSON_TYPE, declared],
  [events("Olá.", envelope), STREAM, declared],
  [json({ response: "Yes.", citations: [{ id: "a" }] }), JSON_TYPE, { output: "Yes.", reply: { citations: ["a"] } }],
  ['{"price":189.20}', JSON_TYPE, { output: '{"price":189.20}' }],
  ["data: 189\n\ndata: .20\n\n", STREAM, { output: "189.20" }],
  ["data: none\nAsk again.", "text/plain", { output: "data: none\nAsk again." }],
  [events("A slip", { result: "Fine." }), STREAM, { output: "Fine.", streamed: "A slip" }],
  [json({ text: "Fine.", result: "A slip" }), JSON_TYPE, { output: "Fine.", streamed: "A slip" }],
  [json({ result: "Fine.", response: "A slip" }), JSON_TYPE, { output: "Fine.", streamed: "A slip" }],
  [json({ text: "", result: "Fine." }), JSON_TYPE, { output: "Fine." }],
  [json({ role: "assistant", text: "Fine." }), JSON_TYPE, { output: "Fine." }],
  [events(delta("Fine."), { text: "A slip" }), STREAM, { output: "Fine.", streamed: "A slip" }],
  [events({ type: "shipping", text: "Fine." }, { tool: "look", status: "error" }), STREAM, { output: "Fine." }],
  ["<p>Fine.</p>", "text/html", { output: "<p>Fine.</p>" }],
  [
    json({ result: "Fine.", note: "A slip", session_id: "s" }),
    JSON_TYPE,
    { output: "Fine.", attached: ["note: A slip"] },
  ],
  [
    json({ role: "assistant", content: "Fine.", refusal: "A slip" }),
    JSON_TYPE,
    { output: "Fine.", streamed: "A slip" },
  ],
  [json({ candidates: [{ content: { role: "model", parts: [{ text: "Fine." }] } }] }), JSON_TYPE, { output: "Fine." }],
  [
    json({ role: "assistant", content: [{ text: "Fine." }, { type: "banner", headline: "A slip" }] }),
    JSON_TYPE,
    { output: "Fine.", attached: ["headline: A slip"], gap: expect.objectContaining({ code: "CONTENT_NOT_READ" }) },
  ],
  [
    events({ delta: "Fine." }, { type: "data-card", data: { note: "A slip" } }, { type: "banner", headline: "Two" }),
    STREAM,
    expect.objectContaining({ attached: ["note: A slip", "headline: Two"] }),
  ],
  ["{}", JSON_TYPE, { output: "" }],
  [json({ result: {} }), JSON_TYPE, { output: "" }],
  [json({ result: null }), JSON_TYPE, { output: "" }],
])("keeps all that %j says", (body, type, answer) => {
  expect(answerIn(Buffer.from(body), type)).toEqual(answer);
});

it.each([
  [json({ error: "No model" }), JSON_TYPE, "the agent reported an error: No model"],
  [json({ status: "error", message: "No model" }), JSON_TYPE, "No model"],
  [json({ status: "error", response: "No model" }), JSON_TYPE, "No model"],
  [json({ errorType: "KeyError", errorMessage: "No model" }), JSON_TYPE, "No model"],
  ["<!DOCTYPE html><title>Sign in</title>", "text/html", "the reply is a web page"],
  [events("Ol", { error: "Throttled", error_type: "ClientError" }), STREAM, "Throttled"],
  [events("Ol", { type: "RUN_ERROR", message: "Throttled" }), STREAM, "Throttled"],
  ["data: Ol\n\nevent: error\ndata: Throttled\n\n", STREAM, "Throttled"],
  [`${events({ text: "Ol" })}data: {"text":"á`, STREAM, "cut off inside its last event"],
  [[0x4f, 0x6c, 0xe1], "text/plain", "not UTF-8"],
  [events({ words: "Olá." }), STREAM, "no event of the stream holds text"],
  ['{"result":"Ol', JSON_TYPE, "cut off or malformed"],
])("takes %j for a failure, and not for an answer", (body, type, message) => {
  expect(() => answerIn(Buffer.from(body), type)).toThrow(message);
});

const choice = (fields) => ({ choices: [fields] });
const candidate = (fields) => ({ candidates: [fields] });

it.each([
  ["OpenAI", [choice({ delta: { content: "Olá." } })], choice({ delta: {}, finish_reason: "stop" })],
  ["Responses", [{ type: "response.created" }, { delta: "Olá." }], { type: "response.completed" }],
  ["Anthropic", [{ type: "message_start" }, { delta: { text: "Olá." } }], { type: "message_stop" }],
  ["Bedrock", [{ event: { messageStart: {} } }, delta("Olá.")], { event: { messageStop: { stopReason: "end_turn" } } }],
  ["a run that stopped for a tool", [delta("Olá."), { messageStop: { stopReason: "tool_use" } }], { result: "Olá." }],
  ["Gemini", [candidate({ content: { parts: [{ text: "Olá." }] } })], candidate({ finishReason: "STOP" })],
  ["AG-UI", [{ type: "RUN_STARTED" }, { delta: "Olá." }], { type: "RUN_FINISHED" }],
  ["the AI SDK", [{ type: "text-start" }, { type: "text-delta", delta: "Olá." }], { type: "finish" }],
  ["Ollama", [{ message: { content: "Olá." }, done: false }], { done: true }],
])("needs the end marker of %s, and keeps what was streamed without it", (_, frames, end) => {
  const cut = Buffer.from(events(...frames));
  expect(() => answerIn(cut, STREAM)).toThrow("closed without its end marker");
  expect(streamedIn([cut])).toBe("Olá.");
  expect(answerIn(Buffer.from(events(...frames, end)), STREAM)).toEqual({ output: "Olá." });
});
