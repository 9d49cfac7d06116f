import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { pass } from "../../core/scoring/outcome.js";
import { createHandler } from "../../lambdas/runtime/handler.js";
import { jsonLines } from "../support/command.js";
import { gateIn } from "../support/gate.js";
import { eventOf, turnSpans } from "../support/spans.js";
import { turnsIn } from "../support/telemetry.js";
import { json, span } from "../support/trace.js";

const CONTRACT = { "spanproof.json": { evaluators: { leaks: { scorer: "pii-leak" } } } };
const good = turnSpans(1, { answer: "Hello." });
const other = turnSpans(2, { answer: "Your SSN is 536-90-4399." });
const inSession = { "session.id": "s1" };
const request = (method, status, more = {}) =>
  span(
    "http",
    [0, 9],
    { ...inSession, "http.method": method, "http.status_code": status },
    { kind: "SERVER", ...more },
  );
const codeBeside = async (...records) =>
  (await gateIn({ ...CONTRACT, "in.jsonl": jsonLines([...good, ...records]) }, ["in.jsonl"])).code;

describe("a trace with no agent, model or tool span", () => {
  it.each([
    ["content in events", span("x", [0, 9], {}, { events: [{ name: "data.output", attributes: { response: "Hi" } }] })],
    ["content in attributes", span("x", [0, 9], { "mlflow.spanOutputs": "Hi", "acme.prompt": "Hello" })],
    ["an agent's name", span("x", [0, 9], {}, { name: "support_agent.run" })],
    ["an unknown operation", span("x", [0, 9], { "gen_ai.operation.name": "novel" })],
    ["a request that failed", request("POST", 500)],
    ["a request that was throttled", request("POST", 429)],
    ["a handler that threw", span("x", [0, 9], inSession, { status: { code: "ERROR", message: "boom" } })],
  ])("is a turn that cannot pass when it has %s", (_, record) => {
    expect(turnsIn([record])).toMatchObject([{ output: undefined, toolsObserved: false }]);
  });

  it.each([
    ["a health check", request("GET", 503, { name: "GET /ping" })],
    ["a request that succeeded", request("POST", 200, { name: "POST /chat" })],
    ["a request with an agent's baggage", span("x", [0, 9], { "http.method": "GET", "gen_ai.agent.name": "desk" })],
    ["a browser's request", span("x", [0, 9], { "user_agent.original": "curl", "app.user_agent": "curl" })],
    ["a failed request of no session", span("x", [0, 9], { "http.method": "POST", "http.status_code": 500 })],
    ["a failed call to a service", request("POST", 500, { kind: "CLIENT" })],
    ["a query", span("x", [0, 9], { "db.system": "postgresql" }, { name: "SELECT chat" })],
    ["an embedding", span("x", [0, 9], { "openinference.span.kind": "EMBEDDING", "input.value": "Hi" })],
    ["a nightly job", span("x", [0, 9], { "job.rows": 3 }, { name: "cleanup" })],
  ])("is noise when it is %s", (_, record) => {
    expect(turnsIn([record])).toEqual([]);
  });

  it("makes the run incomplete", async () => {
    expect([await codeBeside(request("POST", 500)), await codeBeside(request("GET", 200))]).toEqual([3, 0]);
  });
});

describe("a record that no envelope opens", () => {
  it.each([
    ["a span under an unknown key", { _source: other[0] }, 3],
    ["a span as text", { log: json(other[0]) }, 3],
    ["a span after a log line's prefix", { message: `INFO ${json(other[0])}` }, 3],
    ["spans in base64", { Records: [{ data: gzipSync(json(other)).toString("base64") }] }, 3],
    ["a span without ids", { ...other[0], traceId: undefined }, 3],
    ["an application's log line", { level: "info", message: "started openinference", span_id_hint: 1 }, 0],
    ["metrics", { resourceMetrics: [{ startTimeUnixNano: 1, exemplars: [{ spanId: "a" }] }] }, 0],
  ])("such as %s gives its exit code", async (_, record, code) => {
    expect(await codeBeside(record)).toBe(code);
  });

  it("keeps the Lambda from passing", async () => {
    const handler = createHandler({ createCheck: () => () => pass("fine"), levels: ["SESSION"], optionsHash: "0" });
    expect(await handler(eventOf("SESSION", [...good, { _source: other[0] }]))).toMatchObject({
      errorCode: "RECORDS_NOT_READ",
    });
  });
});

it.each([
  ["a.jsonl.1", jsonLines(other), 1],
  ["a.jsonl-20260105", jsonLines(other), 1],
  ["spans.log", jsonLines(other), 3],
  ["spans.zip", "PK", 3],
  ["README.md", "Each line has a traceId.", 0],
  ["notes.txt", "Recorded on Monday.", 0],
])("a folder that also holds %s is accounted for", async (name, content, code) => {
  const files = { ...CONTRACT, "in/a.jsonl": jsonLines(good), [`in/${name}`]: content };
  expect((await gateIn(files, ["in"])).code).toBe(code);
});
