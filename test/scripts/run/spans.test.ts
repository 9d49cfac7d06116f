import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { startReceiver } from "../../../scripts/run/spans/receiver.js";
import { caseOf, LEAKS, labelsOf, project, runningAgent, SSN, spansFor, TOOLS } from "./support.js";

const callFor = (prompt) => [[`find_${prompt}`, {}, "found"]];
const expecting = (id, prompts = [id]) => caseOf(id, prompts, { expected_trajectory: prompts.map((p) => `find_${p}`) });
const WAIT = { spanTimeout: "1500ms" };

describe("the receiver", () => {
  // Protobuf's wire format, written out here so that the test does not share the product's schema.
  const field = (number, ...parts) => {
    const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
    const size = bytes.length < 128 ? [bytes.length] : [(bytes.length % 128) + 128, bytes.length >> 7];
    return Buffer.from([number * 8 + 2, ...size, ...bytes]);
  };
  const nanos = (number) =>
    Buffer.from([number * 8 + 1, ...Buffer.from(BigUint64Array.of(1767614400123456789n).buffer)]);
  const pair = (number, key, value) => field(number, field(1, key), field(2, value));
  const [traceId, spanId] = ["0a".repeat(16), "0b".repeat(8)];
  const ids = (first) => [field(first, Buffer.from(traceId, "hex")), field(first + 1, Buffer.from(spanId, "hex"))];
  const request = (...record) => field(1, field(2, field(1, field(1, "scope")), field(2, ...record)));
  const span = request(
    ...ids(1),
    field(5, "chat"),
    nanos(7),
    pair(9, "zero", [24, 0]),
    pair(9, "no", [16, 0]),
    field(15, [24, 2]),
  );
  const log = request(
    nanos(1),
    field(5, field(6, pair(1, "content", field(1, "Olá")))),
    ...ids(9),
    field(12, "gen_ai.choice"),
  );
  const inJson = { resourceSpans: [{ scopeSpans: [{ spans: [{ traceId, spanId, name: "chat" }] }] }] };

  async function post(signal, body, headers) {
    const got = [];
    const receiver = await startReceiver(0, (records) => got.push(...records));
    onTestFinished(() => receiver.close());
    const { status } = await fetch(`${receiver.url}/v1/${signal}`, { method: "POST", body, headers });
    return { status, got, rejected: receiver.rejected };
  }

  const asSpan = { startNanos: "1767614400123456789", attributes: { zero: 0, no: false }, status: { code: "ERROR" } };
  const asLog = { type: "log", events: [{ name: "gen_ai.choice", body: { content: "Olá" } }] };
  describe.each([false, true])("with gzip %s", (gzip) => {
    it.each([
      ["traces", "application/x-protobuf", span, asSpan],
      ["logs", "application/x-protobuf", log, asLog],
      ["traces", "application/json; charset=utf-8", JSON.stringify(inJson), { name: "chat" }],
    ])("takes %s as %s", async (signal, type, body, record) => {
      const headers = { "content-type": type, ...(gzip && { "content-encoding": "gzip" }) };
      const posted = await post(signal, gzip ? gzipSync(body) : body, headers);
      expect(posted).toMatchObject({ status: 200, got: [{ traceId, spanId, ...record }] });
    });
  });

  it("refuses and counts a request that is cut off", async () => {
    const posted = await post("traces", span.subarray(0, 30), { "content-type": "application/x-protobuf" });
    expect(posted).toEqual({ status: 400, got: [], rejected: 1 });
  });
});

describe("a turn's spans", () => {
  it.each(["traceparent", "session", "nothing"])("find their turn when %s links them", async (linked) => {
    const { agent } = await runningAgent(async (turn) => {
      const spans = spansFor(turn, { linked, answer: "Done.", calls: callFor(turn.prompt) });
      await turn.send(spans);
      return "Done.";
    }, WAIT);
    const cases = [expecting("a", ["one", "two"]), expecting("b"), expecting("c")];
    const { report } = await project({ agent, cases, evaluators: TOOLS }).run();
    expect(labelsOf(report)).toEqual({ "a tools": "PASS", "b tools": "PASS", "c tools": "PASS" });
    expect(report.notices).toEqual([]);
  });

  it("are awaited when they come in batches after the reply", async () => {
    const { agent } = await runningAgent(async (turn) => {
      const [run, call, chat] = spansFor(turn, { answer: "Done.", calls: callFor("a") });
      turn.response.end("Done.");
      for (const batch of [[chat], [call], [run]]) await sleep(100).then(() => turn.send(batch));
    }, WAIT);
    expect((await project({ agent, cases: [expecting("a")], evaluators: TOOLS }).run()).code).toBe(0);
  });

  it("include a call that is exported after the rest of the turn has come", async () => {
    const { agent } = await runningAgent(async (turn) => {
      const [run, call, chat] = spansFor(turn, { answer: "Done.", calls: callFor("a") });
      await turn.send([run, chat]);
      turn.response.end("Done.");
      await sleep(400).then(() => turn.send([call]));
    }, WAIT);
    const evaluators = { rule: { scorer: "workflow-contract", options: { rules: [{ tool: "find_a", max: 0 }] } } };
    expect(labelsOf((await project({ agent, cases: [caseOf("a")], evaluators }).run()).report)).toEqual({
      "a rule": "FAIL",
    });
  });

  it("are one turn when the agent starts several traces for it", async () => {
    const { agent } = await runningAgent(async (turn) => {
      const first = spansFor(turn, { linked: "session", answer: "Routed.", calls: callFor("one") });
      await turn.send(
        first.map((span) => ({
          ...span,
          spanId: `c${span.spanId.slice(1)}`,
          parentSpanId: span.parentSpanId?.replace("b", "c"),
        })),
      );
      await turn.send(spansFor(turn, { linked: "session", answer: "Done.", calls: callFor("two") }));
      return "Done.";
    }, WAIT);
    const cases = [caseOf("a", "Hi", { expected_trajectory: ["find_one", "find_two"] })];
    const { code, report } = await project({ agent, cases, evaluators: TOOLS }).run();
    expect({ code, reading: report.reading }).toMatchObject({ code: 0, reading: { turns: 1, toolCalls: 2 } });
  });

  it("prove no absence when the deadline passes with some missing", async () => {
    const { agent } = await runningAgent(
      async (turn) => {
        await turn.send(spansFor(turn, { answer: "Done." }).slice(1));
        return "Done.";
      },
      { spanTimeout: "200ms" },
    );
    const cases = [caseOf("a", "Hi", { expected_trajectory: [] })];
    const { report } = await project({ agent, cases, evaluators: { ...TOOLS, ...LEAKS } }).run();
    expect(labelsOf(report)).toEqual({ "a tools": "TOOLS_NOT_OBSERVED", "a leaks": "PASS" });
    expect(report.notices).toEqual([expect.stringContaining("only some spans came in time for 1 of 1 turn")]);
  });

  it("are not guessed at when two cases could own them", async () => {
    const { agent, turns } = await runningAgent(
      async (turn) => {
        while (turns.length < 2) await sleep(10);
        await turn.send(spansFor(turn, { linked: "nothing", answer: "Done." }));
        await sleep(200);
        return "Done.";
      },
      { spanTimeout: "200ms" },
    );
    const cases = ["a", "b"].map((id) => caseOf(id, "Hi", { expected_trajectory: [] }));
    const { report } = await project({ agent, cases, evaluators: TOOLS }).run();
    expect(labelsOf(report)).toEqual({ "a tools": "TOOLS_NOT_OBSERVED", "b tools": "TOOLS_NOT_OBSERVED" });
    expect(report.notices).toContainEqual(expect.stringContaining("2 agent traces matched no case"));
  });

  it.each([
    ["adds", "Done.", `SSN ${SSN}`, "FAIL"],
    ["removes", `SSN ${SSN}`, "Done.", "PASS"],
  ])("give way to the reply when a later step %s a leak", async (_, answer, reply, label) => {
    const { agent } = await runningAgent(
      async (turn) => {
        await turn.send(spansFor(turn, { answer }));
        return reply;
      },
      { spanTimeout: "200ms" },
    );
    expect(labelsOf((await project({ agent, cases: [caseOf("a")] }).run()).report)).toEqual({ "a leaks": label });
  });

  it("reach the receiver from a command that links them by nothing", async () => {
    const spans = spansFor(
      { headers: { traceparent: "" }, prompt: "Other" },
      { linked: "nothing", answer: "Done.", calls: callFor("a") },
    );
    const files = {
      "agent.mjs": `const headers = { "content-type": "application/json" };
        const body = ${JSON.stringify(JSON.stringify(spans))};
        await fetch(process.env.OTEL_EXPORTER_OTLP_ENDPOINT + "/v1/traces", { method: "POST", headers, body });
        console.log("Done.");`,
    };
    const agent = { command: "node agent.mjs" };
    expect((await project({ agent, cases: [expecting("a")], evaluators: TOOLS, files }).run()).code).toBe(0);
  });
});

it("stops before the first case if the port that it was given for spans is taken", async () => {
  const { agent, turns } = await runningAgent(() => "Hello.");
  const taken = { ...agent, spanTimeout: "1s", otlpPort: Number(new URL(agent.url).port) };
  const { code, stderr } = await project({ agent: taken, cases: [caseOf("a")] }).run();
  expect({ code, stderr, turns }).toEqual({ code: 2, stderr: expect.stringContaining("agent.otlpPort"), turns: [] });
});

it("scores the replies of an agent without spans, and holds up no turn for them", async () => {
  const { agent } = await runningAgent(() => "Done.", { spanTimeout: "2s", concurrency: 1 });
  // One deadline a turn would outlast the test.
  const cases = Array.from({ length: 100 }, (_, n) => expecting(`case${n}`));
  const { code, report } = await project({ agent, cases, evaluators: { ...LEAKS, ...TOOLS } }).run();
  expect({ code, evaluators: report.evaluators }).toMatchObject({
    code: 3,
    evaluators: [{ pass: 100 }, { error: 100 }],
  });
  expect(report.notices).toEqual(["no spans came for 100 of 100 turns, so their replies alone were scored"]);
});

it("says what it waits for, and does not wait out a long spanTimeout for a command that has exited", async () => {
  const agent = { command: "node agent.mjs", spanTimeout: "1h" };
  const { code, stderr } = await project({
    agent,
    cases: [caseOf("a")],
    files: { "agent.mjs": 'console.log("Done.")' },
  }).run();
  expect([code, stderr]).toEqual([0, expect.stringContaining("waiting for the spans of 1 case")]);
}, 60_000);
