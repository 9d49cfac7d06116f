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
    "ERROR: not found",
    "error: locked",
    "[ERROR] no such account",
    "Error 403: Forbidden",
    "Error code: 429 - slow down",
    "Error (404): gone",
    "Error fetching the account: timeout",
    "MCP error -32603: failed",
    "<tool_use_error>No such tool</tool_use_error>",
    'Traceback (most recent call last):\n  File "x"',
    "ValueError: no",
    "botocore.exceptions.ClientError: denied",
    "ToolException('no')",
    "An error occurred (AccessDenied) when calling GetItem",
    "HTTP/1.1 503 Service Unavailable",
    "HTTP Error 404: Not Found",
    "500 Internal Server Error",
    "404 Client Error: Not Found for url: x",
    "Request failed with status code 500",
    "Tool execution failed: no",
    "Tool 'verify' not found",
    "Failed to connect",
    "Permission denied",
    '"Error: quoted"',
    '{"statusCode":500,"body":"no"}',
    '{"status":404,"title":"Not Found"}',
    '{"statusCode":200,"body":"{\\"error\\":\\"no\\"}"}',
    '{"result":"Error: no"}',
    '{"jsonrpc":"2.0","id":1,"error":{"code":-32603}}',
    '{"jsonrpc":"2.0","id":1,"result":{"content":[],"isError":true}}',
    '{"blocks":[{"block_type":"text","text":"Error: no"}],"tool_name":"verify"}',
    '{"type":"code_execution_tool_result_error","error_code":"unavailable"}',
    "Tool verify failed: no",
    "connect ECONNREFUSED",
    '[{"error": "no"}]',
    '{"type":"error-text","value":"no"}',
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
    "Error handling in Python: a guide",
    "Error 404 means that a page is gone",
    "Error: none",
    "Errors: 0",
    "Failed: 0, passed: 12",
    "Failed payments: 3",
    "404 orders were found",
    "500",
    "HTTP/1.1 200 OK",
    "HTTP 404 is the status of a missing page",
    "Exceptions apply to basic economy",
    "StandardError: 0.3",
    "Forbidden items are listed below",
    "No error occurred",
    '["error", "warn"]',
    '{"statusCode":200,"body":"fine"}',
    '{"code":404,"city":"Atlanta"}',
    '{"status":500,"tier":"gold"}',
    '{"title":"FAQ","content":"Error: what it means"}',
    '{"type":"error","line":3,"file":"a.ts"}',
    '[{"error": "disk full", "job": 1}]',
  ])("is a success: %s", (result) => expect(callOf(result).error).toBeUndefined());
});
