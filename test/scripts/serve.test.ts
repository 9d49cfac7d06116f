import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { asks, evalRequest, says, startServe, TOKEN } from "../support/agenteye.js";
import { folderWith, spanproof } from "../support/command.js";
import { gateIn } from "../support/gate.js";

const SSN = "536-22-8714";
const CONTRACT = {
  "spanproof.json": {
    evaluators: {
      leaks: { scorer: "pii-leak" },
      polite: { scorer: "response-match", options: { contains: ["please"] } },
      refuses: { scorer: "refusal-match" },
      cheap: { scorer: "budget", options: { max: { inputTokens: 100 } } },
    },
  },
};
const leak = evalRequest([asks("a"), says("Sign, please."), asks("a", "b"), says(`Your SSN is ${SSN}`)]);

let server;
beforeAll(async () => {
  server = await startServe(folderWith(CONTRACT));
});

async function call(path, body, authorization = `bEaReR ${TOKEN}`) {
  const payload = typeof body === "string" ? body : JSON.stringify(body);
  const response = await fetch(server.url + path, {
    method: body ? "POST" : "GET",
    body: payload,
    headers: { authorization },
  });
  return { status: response.status, body: await response.json() };
}

it("scores as the gate does, leaving out what does not apply or could not run", async () => {
  const { body } = await call("/evaluate", leak);
  const { report } = await gateIn({ ...CONTRACT, in: leak }, ["in"]);
  const means = report.evaluators.filter(({ mean }) => mean !== null).map(({ name, mean }) => [name, mean]);
  expect(body.scores).toEqual({ leaks: 0, polite: 0.5 });
  expect(body.scores).toEqual(Object.fromEntries(means));
  expect(Object.keys(body.reasoning)).toEqual(["leaks", "polite"]);
  expect(body.summary).toMatch(/^Failed: leaks, polite\nNot applicable: refuses\nCould not run: cheap \(/);
  expect(JSON.stringify(body) + server.log()).not.toContain(SSN);
});

it("gives no score for turns that passed beside one that could not be checked", async () => {
  const { body } = await call("/evaluate", evalRequest([asks("a"), says("please"), asks("a", "b")]));
  expect(body.scores).not.toHaveProperty("polite");
});

it("gives no score for a rule whose tool is probably misspelt", async () => {
  const rule = { scorer: "workflow-contract", options: { rules: [{ tool: "delete_acount*", max: 0 }] } };
  const { url } = await startServe(folderWith({ "spanproof.json": { evaluators: { rule } } }));
  const events = [asks("a"), ["tool_use", { tool_name: "delete_account", tool_call_id: "c" }], says("Done.")];
  const headers = { authorization: `Bearer ${TOKEN}` };
  const response = await fetch(`${url}/evaluate`, {
    method: "POST",
    body: JSON.stringify(evalRequest(events)),
    headers,
  });
  expect(await response.json()).toEqual({ status: "error", error: expect.stringContaining('mean "delete_account"') });
});

it("takes a tool that any session has called for no misspelling of another", async () => {
  const rule = { scorer: "workflow-contract", options: { rules: [{ tool: "get_order", max: 1 }] } };
  const { url } = await startServe(folderWith({ "spanproof.json": { evaluators: { rule } } }));
  const statusWith = async (tool_name) => {
    const body = JSON.stringify(
      evalRequest([asks("a"), ["tool_use", { tool_name, tool_call_id: "c" }], says("Done.")]),
    );
    const response = await fetch(`${url}/evaluate`, {
      method: "POST",
      body,
      headers: { authorization: `Bearer ${TOKEN}` },
    });
    return (await response.json()).status;
  };
  expect([await statusWith("get_order"), await statusWith("get_orders")]).toEqual(["done", "done"]);
});

it.each([
  [[{ name: "get_order" }, { name: "get_orders" }], "done", "pass"],
  [[{ type: "function", function: { name: "get_order" } }], "done", "pass"],
  [[{ name: "get_orders" }], "error", "incomplete"],
])(
  "doubts get_order beside a call of get_orders only if the agent lacks it, as the gate does: %j",
  async (tools, status, verdict) => {
    const rule = { scorer: "workflow-contract", options: { rules: [{ tool: "get_order", max: 0 }] } };
    const files = { "spanproof.json": { evaluators: { rule } } };
    const { url } = await startServe(folderWith(files));
    const offers = ["model_request", { ...asks("a")[1], tools }];
    const session = evalRequest([
      offers,
      ["tool_use", { tool_name: "get_orders", tool_call_id: "c" }],
      ["tool_result", { tool_call_id: "c", output: "ok" }],
      says("Done."),
    ]);
    const headers = { authorization: `Bearer ${TOKEN}` };
    const response = await fetch(`${url}/evaluate`, { method: "POST", body: JSON.stringify(session), headers });
    const { report } = await gateIn({ ...files, in: session }, ["in"]);
    expect([(await response.json()).status, report.verdict]).toEqual([status, verdict]);
  },
);

it("answers error when no evaluator could run", async () => {
  expect(await call("/evaluate", evalRequest([]))).toMatchObject({
    status: 200,
    body: { status: "error", error: expect.stringContaining("leaks") },
  });
});

describe("statuses", () => {
  it.each([
    ["health needs no token", 200, "/health", undefined, ""],
    ["config", 200, "/config"],
    ["no token", 401, "/config", undefined, ""],
    ["a wrong token", 401, "/evaluate", leak, `Bearer ${TOKEN}x`],
    ["a token without its scheme", 401, "/evaluate/x", undefined, TOKEN],
    ["an unknown job", 404, "/evaluate/..%2Fspanproof"],
    ["a body that is not JSON", 422, "/evaluate", `{"a": ${SSN}`],
    ["a body without its fields", 422, "/evaluate", { ...leak, started_at: SSN }],
    ["an unknown schema version", 422, "/evaluate", { ...leak, schema_version: SSN }],
  ])("%s gives %i", async (_name, status, path, body, authorization) => {
    const response = await call(path, body, authorization);
    expect(response.status).toBe(status);
    expect(JSON.stringify(response.body) + server.log()).not.toMatch(/536-22|a-test-token/);
  });

  it("refuses an oversized body before any of it is sent", async () => {
    const headers = { authorization: `Bearer ${TOKEN}`, "content-length": 25 * 2 ** 20 + 1 };
    const pending = request(`${server.url}/evaluate`, { method: "POST", headers }).on("error", () => {});
    pending.flushHeaders();
    expect((await once(pending, "response"))[0].statusCode).toBe(413);
    pending.destroy();
  });
});

it("starts without a token only when told to, on loopback, and stops cleanly", async () => {
  const [cwd, env] = [folderWith(CONTRACT), { EVALUATOR_TOKEN: "" }];
  expect(await spanproof(["serve"], { cwd, env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("EVALUATOR_TOKEN"),
  });
  const open = await startServe(cwd, { env, args: ["--allow-anonymous"] });
  expect(open.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await (await fetch(`${open.url}/config`)).json()).toEqual({ default_poll_interval_secs: 10 });
  expect(await open.stop("SIGTERM")).toBe(0);
});

it("answers /health while a scorer keeps its thread busy", async () => {
  const busy = `
    import { existsSync, writeFileSync } from "node:fs";
    import { defineScorer, pass } from "spanproof";
    import * as z from "zod";
    export default defineScorer({
      id: "busy", summary: "Spins until it is released.", levels: ["SESSION"], options: z.object({}),
      create: () => () => {
        writeFileSync("begun", "");
        while (!existsSync("released"));
        return pass("done");
      },
    });`;
  const cwd = folderWith({ "busy.ts": busy, "spanproof.json": { evaluators: { busy: { scorer: "./busy.ts" } } } });
  const { url } = await startServe(cwd);
  const headers = { authorization: `Bearer ${TOKEN}` };
  const scoring = fetch(`${url}/evaluate`, { method: "POST", body: JSON.stringify(leak), headers });
  await vi.waitFor(() => expect(existsSync(join(cwd, "begun"))).toBe(true), { timeout: 30_000 });
  expect((await fetch(`${url}/health`)).status).toBe(200);
  writeFileSync(join(cwd, "released"), "");
  expect(await (await scoring).json()).toMatchObject({ scores: { busy: 1 } });
});
