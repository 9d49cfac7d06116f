import { describe, expect, it } from "vitest";
import { chatTranscript } from "../../../core/readers/transcripts/chat-transcript.js";
import { agent, json, span, tool, turnOf } from "../../support/trace.js";

const inSpans = (result) =>
  turnOf(span("a", [0, 9], agent("Hi", "Done")), span("a/t", [1, 2], tool("verify", "c1", "{}", result))).toolCalls[0];

function inTranscript(content) {
  const messages = [
    { role: "assistant", tool_calls: [{ id: "c1", function: { name: "verify", arguments: "{}" } }] },
    { role: "tool", tool_call_id: "c1", content },
  ];
  return chatTranscript.read({ messages }, { fallbackId: "s", skip() {} }).session.turns[0].toolCalls[0];
}

const blocks = (text) => [{ type: "text", text }];

describe.each([
  ["spans", inSpans],
  ["a transcript", inTranscript],
])("a result without a flag in %s", (_, callOf) => {
  it.each([
    '{"error": "no such account"}',
    '{"account": 7, "error": {"code": 404}}',
    "{'error': 'no such account'}",
    '{"error": true}',
    '{"errorMessage": "timed out", "errorType": "Timeout"}',
    '{"status":"ERROR"}',
    '{"status":"failed","reason":"locked"}',
    '{"success":false}',
    "{'ok': False}",
    '{"data": null, "errors": [{"message": "denied"}]}',
    json({ content: blocks("denied"), isError: true }),
    json({ content: [], isError: true }),
    json(blocks(json({ content: blocks("denied"), isError: true }))),
    json(blocks('{"error": "denied"}')),
    "Error: no such account",
    "An error occurred while running the tool. Please try again.",
  ])("is a failure: %s", (result) => expect(callOf(result).error).toBeTruthy());

  it.each([
    '{"error": null}',
    '{"error": ""}',
    '{"error": {}}',
    '{"error": false, "id": 7}',
    '{"error": "none"}',
    '{"errors": []}',
    '{"estimate": 4.2, "error": 0.3}',
    '{"success": true, "error": "1 row skipped"}',
    '{"payment": "p1", "status": "failed"}',
    '{"file": "a.ts", "errors": ["unused import"]}',
    '{"jobs": [{"error": "disk full"}]}',
    json({ content: blocks("fine"), isError: false }),
    "Error rates fell in May",
  ])("is a success: %s", (result) => expect(callOf(result).error).toBeUndefined());
});
