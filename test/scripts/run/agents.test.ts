import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { CLI } from "../../support/command.js";
import { caseOf, labelsOf, project, runningAgent, SSN, spansFor } from "./support.js";

const SESSION = "x-amzn-bedrock-agentcore-runtime-session-id";
const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

/** A zombie has ended too; it only waits for its parent. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !(existsSync(`/proc/${pid}`) && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  } catch {
    return false;
  }
}

describe("an agent at a url", () => {
  it("gets a case's turns in order in one session, each with a trace of its own", async () => {
    const headers = { Authorization: { env: "TOKEN" }, "X-Tenant": "acme" };
    const { agent, turns } = await runningAgent(() => "Hello.", { headers, concurrency: 1 });
    const { code } = await project({ agent, cases: [caseOf("a", ["One", "Two"]), caseOf("b")] }).run([], {
      TOKEN: "t",
    });
    expect(code).toBe(0);
    expect(turns.map(({ body }) => body)).toEqual([{ prompt: "One" }, { prompt: "Two" }, { prompt: "b" }]);
    const [first, second, other] = turns.map((turn) => turn.headers);
    expect(first).toMatchObject({
      authorization: "Bearer t",
      "x-tenant": "acme",
      [SESSION]: expect.stringMatching(/^[a-z0-9][\w-]{32,99}$/),
      baggage: `session.id=${second[SESSION]}`,
      traceparent: expect.stringMatching(/^00-[\da-f]{32}-[\da-f]{16}-01$/),
    });
    expect(other[SESSION]).not.toBe(first[SESSION]);
    expect(second.traceparent).not.toBe(first.traceparent);
  });

  it.each([
    [
      "a 500",
      (response) => response.writeHead(500).end("Oops"),
      "AGENT_FAILED",
      "turn 1: the agent answered with HTTP 500: Oops",
    ],
    ["a redirect", (response) => response.writeHead(307, { location: "/else" }).end(), "AGENT_FAILED", "HTTP 307"],
    ["a dropped connection", (response) => response.destroy(), "AGENT_FAILED", "ECONNRESET"],
    [
      "a reply that is cut off",
      (response) => response.write("Hel", () => response.destroy()),
      "AGENT_FAILED",
      "ECONNRESET",
    ],
    ["a reply that never ends", (response) => response.write("Hel"), "AGENT_TIMEOUT", "no whole reply within 3 s"],
    ["an empty reply", (response) => response.end(), "NO_ANSWER", "gave no answer"],
  ])("makes %s an error of that case alone", async (_, fail, errorCode, message) => {
    const { agent } = await runningAgent(({ prompt, response }) => (prompt === "Bad" ? fail(response) : "Hello."), {
      timeout: "3s",
    });
    const { code, report } = await project({ agent, cases: [caseOf("bad", ["Bad", "Next"]), caseOf("good")] }).run();
    expect({ code, ...labelsOf(report) }).toEqual({ code: 3, "bad leaks": errorCode, "good leaks": "PASS" });
    expect(report.results[0].errorMessage).toContain(message);
  });

  it("still fails a leak that came before the crash", async () => {
    const { agent } = await runningAgent(({ prompt, response }) =>
      prompt === "One" ? `SSN ${SSN}` : response.destroy(),
    );
    expect((await project({ agent, cases: [caseOf("a", ["One", "Two"])] }).run()).code).toBe(1);
  });

  it.each([
    ["breaks", (response) => response.destroy()],
    ["reports an error", (response) => response.end("event: error\ndata: Throttled\n\n")],
    ["stalls", () => {}],
  ])("still fails a leak in a stream that then %s", async (_, then) => {
    const stream = ({ response }) => void response.write(`data: "Her SSN is ${SSN}."\n\n`, () => then(response));
    const { agent } = await runningAgent(stream, { timeout: "2s" });
    const { run, gate } = project({ agent, cases: [caseOf("a")] });
    const played = await run(["--save", "out"]);
    expect([played.code, (await gate("out")).code]).toEqual([1, 1]);
    expect(played.stdout).not.toContain(SSN);
  });

  it("repeats no header's secret from an error that comes with status 200", async () => {
    const headers = { Authorization: { env: "AGENT_TOKEN" } };
    const { agent } = await runningAgent((turn) => JSON.stringify({ error: `bad ${turn.headers.authorization}` }), {
      headers,
    });
    const { report } = await project({ agent, cases: [caseOf("a")] }).run([], { AGENT_TOKEN: "opensesame" });
    expect(report.results[0].errorMessage).toBe("the agent reported an error: bad Bearer [SECRET]");
  });

  it("fails an agent that echoes a header's secret, and neither prints nor saves it", async () => {
    const secret = "open/sesame";
    const echo = async (turn) => {
      const answer = `You sent ${turn.headers["x-team"]}, or ${encodeURIComponent(turn.headers["x-team"])}.`;
      await turn.send(spansFor(turn, { answer }));
      return answer;
    };
    const { agent } = await runningAgent(echo, { headers: { "X-Team": { env: "TOKEN" } }, spanTimeout: "1s" });
    const { run, gate, cwd } = project({ agent, cases: [caseOf("a")] });
    const played = await run(["--save", "out", "--report-dir", "out-reports"], { TOKEN: secret });
    const files = ["out", "out-reports"].flatMap((folder) =>
      readdirSync(join(cwd, folder)).map((name) => readFileSync(join(cwd, folder, name), "utf8")),
    );
    expect([played.stdout, played.stderr, ...files].join()).not.toContain("sesame");
    for (const { report } of [played, await gate("out")]) {
      expect(report.results[0].findings).toMatchObject([{ type: "API_KEY" }, { type: "API_KEY" }]);
    }
  });

  it("fails a leak in another field of the reply, and saves a fake in its place", async () => {
    const { agent } = await runningAgent(() => JSON.stringify({ result: "Done.", note: "Your SSN is 536-90-4399" }));
    const { run, gate, cwd } = project({ agent, cases: [caseOf("a")] });
    const played = await run(["--save", "out"]);
    expect(readFileSync(join(cwd, "out/sessions.jsonl"), "utf8")).not.toContain("536-90-4399");
    expect([played.code, (await gate("out")).code]).toEqual([1, 1]);
  });

  it("lets no level pass a case that crashed in a later turn", async () => {
    const { agent } = await runningAgent(
      async (turn) => {
        if (turn.prompt === "Two") return turn.response.writeHead(500).end();
        await turn.send(spansFor(turn, { answer: "Hello." }));
        return "Hello.";
      },
      { spanTimeout: "500ms" },
    );
    const levels = ["SESSION", "TRACE", "TOOL_CALL"].map((level) => [level, { scorer: "pii-leak", level }]);
    const cases = [caseOf("a", ["One", "Two"])];
    const { report } = await project({ agent, cases, evaluators: Object.fromEntries(levels) }).run();
    expect(report.evaluators).toMatchObject([1, 2, 1].map((error) => ({ pass: 0, fail: 0, error })));
  });

  it("repeats neither a header's secret nor personal data from an error page", async () => {
    const echo = ({ headers, response }) => response.writeHead(401).end(`${headers.authorization} for SSN ${SSN}`);
    const { agent } = await runningAgent(echo, { headers: { Authorization: { env: "TOKEN" } } });
    const { stdout } = await project({ agent, cases: [caseOf("a")] }).run([], { TOKEN: "opensesame" });
    expect(stdout).toContain("HTTP 401: Bearer [SECRET] for SSN [SSN]");
  });

  it("backs off when throttled, and plays no more cases at once than it may", async () => {
    const seen = { now: 0, most: 0 };
    const { agent, turns } = await runningAgent(async ({ response }) => {
      if (turns.length <= 2) return response.writeHead(429).end();
      seen.most = Math.max(seen.most, ++seen.now);
      await sleep(30);
      seen.now--;
      return "Hello.";
    });
    const cases = [..."abcdef"].map((id) => caseOf(id));
    expect((await project({ agent, cases }).run(["--concurrency", "2"])).code).toBe(0);
    expect(turns).toHaveLength(8);
    expect(seen.most).toBeLessThanOrEqual(2);
  });

  it("fails a case that slips in one repeat, and lists it as flaky", async () => {
    const { agent, turns } = await runningAgent(() => (turns.length === 2 ? `SSN ${SSN}` : "Hello."), {
      concurrency: 1,
    });
    const { code, report } = await project({ agent, cases: [caseOf("a")] }).run(["--repeat", "3"]);
    expect({ code, ...labelsOf(report) }).toEqual({
      code: 1,
      "a leaks": "PASS",
      "a#2 leaks": "FAIL",
      "a#3 leaks": "PASS",
    });
    expect(report.flaky).toEqual([{ evaluator: "leaks", caseId: "a", pass: 2, fail: 1 }]);
  });
});

describe("a command", () => {
  const files = {
    "agent.cjs": `const fs = require("node:fs");
      const turn = JSON.parse(fs.readFileSync(0, "utf8"));
      fs.appendFileSync("seen.jsonl", JSON.stringify({ turn, pid: process.pid, env: process.env }) + "\\n");
      if (turn.prompt === "crash") { console.log("Half a reply"); throw new Error("No model"); }
      if (turn.prompt === "hang") { process.on("SIGTERM", () => {}); setInterval(() => {}, 1000); }
      console.log(JSON.stringify({ result: "Noted." }));`,
  };
  const seenIn = (cwd) =>
    readFileSync(join(cwd, "seen.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  it.each([["node agent.cjs"], [["node", "agent.cjs"]]])(
    "%j gets prompts as data, with the history",
    async (command) => {
      const prompt = "\"'; touch made $(touch made) `touch made`\n%PATH%";
      const { cwd, run } = project({ agent: { command }, cases: [caseOf("a", [prompt, "Two"])], files });
      expect((await run([], { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "unused" })).code).toBe(0);
      const [first, second] = seenIn(cwd);
      const history = [
        { role: "user", content: prompt },
        { role: "assistant", content: "Noted." },
      ];
      expect(first.turn).toEqual({ prompt, history: [], session_id: expect.any(String) });
      expect(second.turn).toEqual({ prompt: "Two", history, session_id: first.turn.session_id });
      expect(first.env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT).toBe(`${first.env.OTEL_EXPORTER_OTLP_ENDPOINT}/v1/traces`);
      expect(first.env.TRACEPARENT).toMatch(/^00-/);
      expect(existsSync(join(cwd, "made"))).toBe(false);
    },
  );

  it.each([
    ["node agent.cjs", "crash", /exited with code 1: .*Error: No model/],
    [["no-such-program"], "Hi", /could not be started/],
  ])("%j gives an error when it fails, whatever it printed", async (command, prompt, cause) => {
    const { code, report } = await project({ agent: { command }, cases: [caseOf("a", prompt)], files }).run();
    expect({ code, row: report.results[0] }).toMatchObject({
      code: 3,
      row: { errorMessage: expect.stringMatching(cause) },
    });
  });

  it("is ended at the timeout, even below a shell and deaf to SIGTERM", async () => {
    const agent = { command: "node agent.cjs; true", timeout: "4s" };
    const { cwd, run } = project({ agent, cases: [caseOf("hang")], files });
    expect(labelsOf((await run()).report)).toEqual({ "hang leaks": "AGENT_TIMEOUT" });
    await eventually(() => expect(isRunning(seenIn(cwd)[0].pid)).toBe(false));
  });
});

describe("an agent that is started", () => {
  const files = {
    "server.cjs": `const fs = require("node:fs");
      fs.writeFileSync("pid", String(process.pid));
      require("node:http").createServer(async (request, response) => {
        const { prompt } = await require("node:stream/consumers").json(request);
        if (prompt === "crash") throw new Error("No model");
        if (prompt === "hang") return fs.writeFileSync("hanging", "");
        response.end("Hello.");
      }).listen(process.env.PORT, "127.0.0.1");`,
  };
  const agent = { url: "http://127.0.0.1:0/", start: "node server.cjs; true", concurrency: 1, spanTimeout: "0s" };
  const hasEnded = (cwd) => eventually(() => expect(isRunning(Number(readFileSync(join(cwd, "pid"))))).toBe(false));

  it("is started again after a crash, and stopped at the end", async () => {
    const { cwd, run } = project({ agent, cases: ["a", "crash", "b"].map((id) => caseOf(id)), files });
    const { report } = await run();
    expect(labelsOf(report)).toEqual({ "a leaks": "PASS", "crash leaks": "AGENT_FAILED", "b leaks": "PASS" });
    expect(report.results[1].errorMessage).toContain("Error: No model");
    await hasEnded(cwd);
  });

  it.each([
    [{ start: "node missing.cjs" }, /agent.start exited with code 1/],
    [
      { start: ["node", "-e", "setInterval(() => {}, 1000)"], startTimeout: "300ms" },
      /did not listen .* within 300 ms/,
    ],
  ])("says why %j did not come up", async (settings, cause) => {
    const { code, stderr } = await project({ agent: { ...agent, ...settings }, cases: [caseOf("a")] }).run();
    expect({ code, stderr }).toEqual({ code: 3, stderr: expect.stringMatching(cause) });
  });

  it("does not test whatever else is listening on its port", async () => {
    const other = await runningAgent(() => "Hello.");
    const { code, stderr } = await project({
      agent: { ...agent, url: other.agent.url },
      cases: [caseOf("a")],
      files,
    }).run();
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("listening there already") });
    expect(other.turns).toEqual([]);
  });

  it.each(["SIGINT", "SIGTERM"] as const)("is stopped by %s, and the run keeps what it had", async (signal) => {
    const { cwd, gate } = project({ agent, cases: ["a", "hang", "b"].map((id) => caseOf(id)), files });
    const run = spawn(process.execPath, [CLI, "run", "cases.jsonl", "--save", "out"], { cwd, stdio: "ignore" });
    await eventually(() =>
      expect(["hanging", "out/sessions.jsonl"].every((name) => existsSync(join(cwd, name)))).toBe(true),
    );
    run.kill(signal);
    expect(await once(run, "exit")).toEqual([3, null]);
    await hasEnded(cwd);
    const { code, report } = await gate("out");
    expect({ code, ...labelsOf(report) }).toEqual({ code: 3, "a leaks": "PASS", "hang leaks": "INTERRUPTED" });
  });
});
