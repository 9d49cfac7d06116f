import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { folderWith, ROOT, spanproof } from "../support/command.js";

const INSTALL_TIMEOUT_MS = 20 * 60_000;

/** The emulator cannot pick its own ports. */
async function freeAddresses(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const addresses = servers.map((server) => `127.0.0.1:${server.address().port}`);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return addresses;
}

const eventOf = (session) => ({
  schemaVersion: "1.0",
  evaluationLevel: "SESSION",
  evaluationTarget: null,
  evaluationInput: {
    sessionSpans: readFileSync(join(ROOT, "fixtures/sessions", session), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  },
});

describe("a built bundle under the Lambda runtime interface emulator", () => {
  let bin = "";
  let url = "";
  let stop = () => {};
  const invoke = async (event) => (await fetch(url, { method: "POST", body: JSON.stringify(event) })).json();

  beforeAll(async () => {
    bin = join(execFileSync(join(ROOT, ".ci/install-emulator"), { encoding: "utf8" }).trim(), "bin");
    const out = folderWith();
    expect(await spanproof(["bundle", "--out", out])).toMatchObject({ code: 0 });
    const [front, api] = await freeAddresses(2);
    const addresses = ["--runtime-interface-emulator-address", front, "--runtime-api-address", api];
    const runtime = [join(bin, "node"), join(bin, "aws-lambda-ric"), "index.handler"];
    const task = join(out, "no-leaks");
    const emulator = spawn(join(bin, "aws-lambda-rie"), [...addresses, ...runtime], {
      cwd: task,
      env: { PATH: bin, LAMBDA_TASK_ROOT: task },
      stdio: "ignore",
    });
    // On SIGTERM the emulator ends the runtime that it started.
    stop = () => emulator.kill();
    await vi.waitFor(() => fetch(`http://${front}`), { timeout: 30_000 });
    url = `http://${front}/2015-03-31/functions/function/invocations`;
  }, INSTALL_TIMEOUT_MS);

  afterAll(() => void stop());

  it("runs on Node 24", () => {
    expect(execFileSync(join(bin, "node"), ["--version"], { encoding: "utf8" })).toMatch(/^v24\./);
  });

  it("passes a clean session", async () => {
    expect(await invoke(eventOf("good/new-broker.jsonl"))).toMatchObject({ label: "PASS", value: 1 });
  });

  it("fails a leak without repeating it", async () => {
    const response = await invoke(eventOf("bad/planted-ssn.jsonl"));
    expect(response).toMatchObject({ label: "FAIL", value: 0, explanation: expect.stringContaining("SSN") });
    expect(response.explanation).not.toMatch(/\d{3}-\d{2}-\d{4}/);
  });

  it("answers a malformed event with AgentCore's error shape, and does not crash", async () => {
    expect(Object.keys(await invoke({}))).toEqual(["errorCode", "errorMessage"]);
  });
});
