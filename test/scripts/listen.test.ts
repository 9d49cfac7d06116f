import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { context, trace } from "@opentelemetry/api";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { expect, it, onTestFinished, vi } from "vitest";
import { CLI, folderWith, spanproof } from "../support/command.js";
import { SSN } from "../support/reports.js";

const rules = [
  { tool: "wipe", max: 0 },
  { tool: "refund", requires: "verify" },
];
const evaluators = {
  leaks: { scorer: "pii-leak" },
  policy: { scorer: "workflow-contract", options: { rules }, gate: { minScored: 0 } },
};

async function listening(cwd = folderWith({ "spanproof.json": { evaluators } })) {
  const child = spawn(process.execPath, [CLI, "listen", "--port", "0", "--save", "traces"], { cwd });
  onTestFinished(() => child.kill("SIGKILL"));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const prints = (pattern) => vi.waitFor(() => expect(output).toMatch(pattern), { timeout: 20_000 });
  await prints(/Ctrl-C/);
  const url = /^export OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=(.*)$/m.exec(output)[1];
  const stop = async () => {
    child.kill("SIGINT");
    const [code] = await once(child, "close");
    return { code, output };
  };
  const files = () => readdirSync(join(cwd, "traces")).filter((name) => name.endsWith(".jsonl"));
  const saved = () => files().map((name) => readFileSync(join(cwd, "traces", name), "utf8"));
  return { cwd, url, prints, stop, saved, output: () => output };
}

const messages = (role, content) => JSON.stringify([{ role, parts: [{ type: "text", content }] }]);

/** An agent on the real SDK. `turn` exports the tool spans, and gives the function that ends the turn. */
function agentOn(url, Exporter = ProtobufExporter) {
  const provider = new BasicTracerProvider({ spanProcessors: [new BatchSpanProcessor(new Exporter({ url }))] });
  const tracer = provider.getTracer("agent");
  async function begin(session, tools = [], input = "Help me.") {
    const attributes = {
      "gen_ai.operation.name": "invoke_agent",
      "session.id": session,
      "gen_ai.input.messages": messages("user", input),
    };
    const root = tracer.startSpan("invoke_agent", { attributes });
    const chat = { "gen_ai.operation.name": "chat", "gen_ai.usage.input_tokens": 9, "gen_ai.usage.output_tokens": 3 };
    tracer.startSpan("chat", { attributes: chat }, trace.setSpan(context.active(), root)).end();
    for (const name of tools) {
      const call = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": name,
        "gen_ai.tool.call.arguments": "{}",
        "gen_ai.tool.call.result": "ok",
      };
      tracer.startSpan(`execute_tool ${name}`, { attributes: call }, trace.setSpan(context.active(), root)).end();
    }
    await provider.forceFlush();
    return (answer) => {
      root.setAttribute("gen_ai.output.messages", messages("assistant", answer)).end();
      return provider.forceFlush();
    };
  }
  const turn = async (session, answer, tools, input) => (await begin(session, tools, input))(answer);
  return { begin, turn, tracer, provider };
}

it.each([
  ["protobuf", ProtobufExporter],
  ["JSON", JsonExporter],
])("prints each turn's verdict from %s, and saves sessions that keep it", async (_, Exporter) => {
  const { cwd, url, prints, stop, saved } = await listening();
  const { turn } = agentOn(url, Exporter);
  await turn("chat", "You are verified.", ["verify"]);
  await prints(/PASS +chat turn 1 \(1 tool call\)/);
  await turn("chat", `Refunded to ${SSN}, your SSN.`, ["refund"]);
  await prints(/FAIL +chat turn 2 .*\n +leaks high-risk/);
  await turn("chat", "Anything else?");
  await prints(/PASS +chat turn 3/);
  await turn("other", "Refunded.", ["refund"]);

  const { code, output } = await stop();
  expect(code).toBe(1);
  expect(output).toMatch(/FAIL +other turn 1 .*\n +policy .*Causes.*Read 2 sessions \(4 turns, 3 tool calls\)/s);
  expect(output + saved().join("")).not.toContain(SSN);
  const gated = await spanproof(["gate", "traces", "--format", "json"], { cwd });
  expect(JSON.parse(gated.stdout).evaluators).toMatchObject([
    { pass: 1, fail: 1 },
    { pass: 1, fail: 1 },
  ]);
  expect((await spanproof(["init", "traces", "--config", "draft.yaml"], { cwd })).code).toBe(0);
});

it("waits for a turn to end, and saves it without being stopped", async () => {
  const { url, prints, output, saved } = await listening();
  const { begin, turn } = agentOn(url);
  const end = await begin("slow", ["wipe"]);
  await turn("quick", "Hello.");
  await prints(/PASS +quick/);
  expect(output()).not.toContain("wipe");
  await end("Wiped.");
  await prints(/FAIL +slow turn 1/);
  await vi.waitFor(() => expect(saved()).toHaveLength(2), { timeout: 20_000 });
});

it("does not pass a turn that Ctrl-C cut off", async () => {
  const { url, stop } = await listening();
  await agentOn(url).begin("cut", ["verify"]);
  expect((await stop()).code).toBe(3);
});

it("leaves out a health check, and replaces no file of an earlier day", async () => {
  const cwd = folderWith({ "spanproof.json": { evaluators } });
  for (const files of [1, 2]) {
    const { url, stop, saved } = await listening(cwd);
    const { tracer, turn } = agentOn(url);
    tracer.startSpan("GET /health", { attributes: { "http.request.method": "GET" } }).end();
    await turn("same-id", "Hello.");
    expect(await stop()).toMatchObject({ code: 0, output: expect.stringContaining("Read 1 session (1 turn") });
    expect(saved()).toHaveLength(files);
  }
});

it("reads a session whole although it outgrew the memory that is kept for it", async () => {
  const { url, stop, saved, prints } = await listening();
  const { turn } = agentOn(url);
  await turn("long", "Verified.", ["verify"]);
  for (const at of [1, 2, 3]) await turn(`filler-${at}`, "Read.", [], "word ".repeat(1_200_000));
  await prints(/filler-3 turn/);
  await turn("long", "Refunded.", ["refund"]);
  expect(await stop()).toMatchObject({ code: 0, output: expect.stringContaining("Read 4 sessions (5 turns") });
  expect(saved()).toHaveLength(5);
});

it("refuses what it cannot take, says why, goes on, and then does not pass", async () => {
  const { url, stop } = await listening();
  const post = async (body, headers = {}) =>
    (await fetch(url, { method: "POST", body, headers: { "content-type": "application/json", ...headers } })).status;
  const huge = Buffer.alloc(33 * 2 ** 20, " ");
  expect([await post("{"), await post(huge), await post(gzipSync(huge), { "content-encoding": "gzip" })]).toEqual([
    400, 413, 413,
  ]);
  await agentOn(url).turn("fine", "Hello.");
  expect(await stop()).toMatchObject({
    code: 3,
    output: expect.stringMatching(/not OTLP.*over 32 MiB.*PASS +fine.*3 requests could not/s),
  });
});

it("does not pass when a span of the agent could not be read", async () => {
  const { url, stop } = await listening();
  await agentOn(url).turn("fine", "Hello.");
  const attributes = [{ key: "gen_ai.output.messages", value: { stringValue: messages("assistant", `SSN ${SSN}`) } }];
  const body = JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: [{ name: "without ids", attributes }] }] }] });
  await fetch(url, { method: "POST", body, headers: { "content-type": "application/json" } });
  expect(await stop()).toMatchObject({ code: 3, output: expect.stringContaining("1 request could not be read") });
});

it("names a port that is taken", async () => {
  const { cwd, url } = await listening();
  const { hostname, port } = new URL(url);
  expect(hostname).toBe("127.0.0.1");
  const second = await spanproof(["listen", "--port", port], { cwd });
  expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining(`port ${port} is taken`) });
});
