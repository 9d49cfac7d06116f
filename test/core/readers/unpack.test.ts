import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toCloudWatchForm } from "../../../core/readers/spans/cloudwatch-form.js";
import { unpack } from "../../../core/readers/spans/unpack.js";
import { recordsIn, turnsIn } from "../../support/telemetry.js";
import { agent, json, log, span } from "../../support/trace.js";

const [traceId, spanId, parentSpanId] = ["0af7651916cd43dd8448eb211c80319c", "00f067aa0ba902b7", "b7ad6b7169203331"];
const [start, end] = ["1767614400123456000", "1767614401123456000"];
const base64 = (hex) => Buffer.from(hex, "hex").toString("base64");
const [attributes, scope] = [{ "session.id": "s1", n: 3 }, { name: "app" }];
const status = { code: "ERROR", message: "boom" };
const events = [{ name: "note", attributes: { n: 3 } }];
const shared = { name: "run", scope, kind: "SERVER", attributes, status, events };
const flat = { ...shared, traceId, spanId, parentSpanId, startTimeUnixNano: start, endTimeUnixNano: end };
const typed = [
  { key: "session.id", value: { stringValue: "s1" } },
  { key: "n", value: { intValue: "3" } },
];
const otlpSpan = {
  ...flat,
  kind: 2,
  attributes: typed,
  status: { ...status, code: 2 },
  events: [{ name: "note", attributes: typed }],
};
const otlp = (one) => ({ resourceSpans: [{ scopeSpans: [{ scope, spans: [one] }] }] });
const tags = (values) => Object.entries(values).map(([key, value]) => ({ key, type: typeof value, value }));
const snake = {
  ...shared,
  trace_id: traceId,
  span_id: spanId,
  parent_span_id: parentSpanId,
  start_time: +start,
  end_time: +end,
};

describe("envelopes", () => {
  it.each([
    ["a CloudWatch span", flat],
    ["a span with an OTLP attribute list", { ...flat, attributes: typed }],
    ["OTLP", otlp(otlpSpan)],
    ["OTLP requests in nested arrays", [[otlp({ ...otlpSpan, status: { ...status, code: "STATUS_CODE_ERROR" } })]]],
    [
      "OTLP with base64 ids",
      otlp({ ...otlpSpan, traceId: base64(traceId), spanId: base64(spanId), parentSpanId: base64(parentSpanId) }),
    ],
    ["Tempo", { batches: [{ instrumentationLibrarySpans: [{ instrumentationLibrary: scope, spans: [otlpSpan] }] }] }],
    ["snake_case spans", { session_id: "other", spans: [snake] }],
    [
      "the Python SDK's spans",
      {
        ...shared,
        context: { trace_id: `0x${traceId}`, span_id: `0x${spanId.toUpperCase()}` },
        parent_id: `0x${parentSpanId}`,
        kind: "SpanKind.SERVER",
        start_time: "2026-01-05T12:00:00.123456Z",
        end_time: "2026-01-05T13:00:01.123456+01:00",
        status: { status_code: "ERROR", description: "boom" },
      },
    ],
    [
      "Jaeger",
      {
        data: [
          {
            traceID: traceId,
            spans: [
              {
                traceID: traceId.slice(1),
                spanID: spanId.slice(2),
                operationName: "run",
                references: [{ refType: "CHILD_OF", spanID: parentSpanId }],
                startTime: 1767614400123456,
                duration: 1_000_000,
                tags: tags({
                  ...attributes,
                  "otel.scope.name": "app",
                  "span.kind": "server",
                  error: true,
                  "otel.status_description": "boom",
                }),
                logs: [{ fields: tags({ event: "note", n: 3 }) }],
              },
            ],
          },
        ],
      },
    ],
    [
      "a Logs Insights result",
      {
        results: [
          [
            { field: "@ptr", value: "x" },
            { field: "@message", value: json(flat) },
          ],
        ],
      },
    ],
    ["Logs Insights rows from the console", [{ "@timestamp": "2026", "@message": flat }]],
    ["filter-log-events", { events: [{ timestamp: 1, message: json(flat) }] }],
    [
      "an evaluator event",
      { evaluationInput: { sessionSpans: [{ ...flat, ...snake, start_time: "2026-01-05T12:00:00Z" }] } },
    ],
  ])("reads %s", (_, value) => {
    const [record, ...others] = unpack(value, (reason) => expect.fail(reason));
    expect(others).toEqual([]);
    expect(record).toMatchObject({ ...shared, type: "span", traceId, spanId, parentSpanId, sessionId: "s1" });
    expect([record.startNanos, record.endNanos].map(Number)).toEqual([+start, +end]);
  });

  it("keeps nanoseconds exact where the file has them as digits", () => {
    expect(recordsIn({ ...flat, startTimeUnixNano: "1767614400123456789" })[0].startNanos).toBe("1767614400123456789");
  });

  it("reads OTLP log records with structured bodies", () => {
    const body = {
      kvlistValue: { values: [{ key: "content", value: { arrayValue: { values: [{ stringValue: "Hi" }] } } }] },
    };
    const logRecords = [{ traceId, spanId, eventName: "gen_ai.user.message", timeUnixNano: end, body }];
    expect(recordsIn({ resourceLogs: [{ scopeLogs: [{ logRecords }] }] })[0]).toMatchObject({
      type: "log",
      events: [{ name: "gen_ai.user.message", body: { content: ["Hi"] } }],
    });
  });

  it.each([
    [{ "gen_ai.conversation.id": "c", "session.id": "s" }, "s"],
    [{ "gen_ai.conversation.id": "c" }, "c"],
    [{ "ai.telemetry.metadata.sessionId": 7 }, "7"],
    [{}, "wrapper"],
  ])("takes the session from %j", (given, sessionId) => {
    expect(recordsIn({ session_id: "wrapper", spans: [{ ...snake, attributes: given }] })[0].sessionId).toBe(sessionId);
  });

  it("says once why each thing was of no use", () => {
    const reasons = [];
    const junk = [
      3,
      { hello: 1 },
      { spanId: "a" },
      { timeUnixNano: 1, body: "started" },
      { events: [{ message: "START" }] },
    ];
    expect(unpack([...junk, flat], (reason) => reasons.push(reason))).toHaveLength(1);
    expect(reasons).toEqual([
      "with no JSON object",
      "in no known span or log format",
      "without a trace id or a span id",
      "from application logs",
      "from log lines without JSON",
    ]);
  });

  it("says when a Logs Insights query left out the message", () => {
    const reasons = [];
    unpack({ results: [[{ field: "traceId", value: traceId }]] }, (reason) => reasons.push(reason));
    expect(reasons).toEqual(["from Logs Insights without an @message field"]);
  });

  it("does not overflow on deep nesting", () => {
    let value = flat;
    for (let depth = 0; depth < 50_000; depth++) value = depth % 2 ? [value] : { data: value };
    expect(recordsIn(value)).toHaveLength(1);
  });
});

describe("the CloudWatch form", () => {
  it("has each span once, with a scope, a plain kind, hex ids and the session", () => {
    const bare = { ...otlpSpan, spanId: base64(spanId) };
    const records = recordsIn({ resourceSpans: [{ scopeSpans: [{ spans: [bare, bare] }] }] });
    expect(toCloudWatchForm(records, "s2")).toMatchObject([
      {
        spanId,
        kind: "SERVER",
        scope: { name: "unknown" },
        startTimeUnixNano: +start,
        attributes: { "session.id": "s2" },
      },
    ]);
  });

  it("splits merged log records off again and leaves application logs out", () => {
    const merged = span("run", [0, 9], agent(), { span_events: [{ event_name: "scope", body: { input: {} } }] });
    expect(toCloudWatchForm(recordsIn([merged, log("run", 3, "started")]), "s1")).toMatchObject([
      { name: "run" },
      { spanId: "run", body: { input: {} }, attributes: { "event.name": "scope", "session.id": "s1" } },
    ]);
  });
});

describe("any JSON value", () => {
  const words = (list) => fc.constantFrom(...list.split(" "));
  const keys = words(
    "traceId spanId span_id traceID spans data resourceSpans scopeSpans attributes key value body input output messages role content " +
      "parts type text message events name kwargs args tool_calls choices generations outputs inputs status id toString __proto__",
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.jsonValue({ maxDepth: 1 }),
      words("user assistant tool text tool_call gen_ai.choice content='x' [{ {'a':"),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(keys, tie("value"), { maxKeys: 4 }),
      tie("value").map((inner) => json(inner)),
    ),
  }));
  const readAll = (input) => [turnsIn(input), toCloudWatchForm(recordsIn(input), "s1")];

  it("never throws as a file", () => {
    fc.assert(
      fc.property(value, (input) => void expect(() => readAll(input)).not.toThrow()),
      { seed: 1, numRuns: 500 },
    );
  });

  it("never throws as a span's content", () => {
    const kinds = fc.constantFrom(
      ...["invoke_agent", "chat", "execute_tool", "retrieval"].map((kind) => ({ "gen_ai.operation.name": kind })),
      ...["AGENT", "CHAIN", "LLM", "TOOL", "RETRIEVER"].map((kind) => ({ "openinference.span.kind": kind })),
      ...["workflow", "tool"].map((kind) => ({ "traceloop.span.kind": kind })),
      ...["ai.generateText", "ai.toolCall"].map((kind) => ({ "ai.operationId": kind })),
    );
    const names = words(
      "input.value output.value gen_ai.input.messages gen_ai.output.messages gen_ai.tool.call.result gen_ai.event.start_time " +
        "traceloop.entity.input traceloop.entity.output gcp.vertex.agent.llm_request gcp.vertex.agent.llm_response ai.prompt " +
        "ai.operationId ai.response.toolCalls final_result crew_key crew_tasks metadata system_prompt gen_ai.agent.input " +
        "gen_ai.prompt.0.content llm.output_messages.0.message.content retrieval.documents.0.document.metadata error.type",
    );
    const record = fc.tuple(words("a a/b b/c c/a"), kinds, fc.dictionary(names, value, { maxKeys: 6 }), value);
    fc.assert(
      fc.property(fc.array(record, { maxLength: 4 }), (rows) => {
        const records = rows.flatMap(([path, kind, content, body], at) => [
          span(path, [at, 9], { ...kind, ...content }),
          log(path.at(-1), at, { input: { messages: [{ content: body }] }, output: { messages: [{ content: body }] } }),
          log("lone", at, body, "gen_ai.choice"),
        ]);
        expect(() => readAll(records)).not.toThrow();
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
