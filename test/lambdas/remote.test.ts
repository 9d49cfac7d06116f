import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { pollSeconds } from "../../lambdas/remote/client.js";
import remote from "../../lambdas/remote/index.js";
import { startServe, TOKEN } from "../support/agenteye.js";
import { folderWith, ROOT, spanproof } from "../support/command.js";
import { blocksOf } from "../support/docs.js";
import { gateIn } from "../support/gate.js";
import { loopback } from "../support/loopback.js";
import { scoreLast } from "../support/scorer-table.js";
import { session } from "../support/session.js";
import { transcript } from "../support/transcript.js";

const done = (tone, more = {}) => ({ status: "done", scores: { tone }, ...more });
const pending = { status: "pending", job_id: "j/1", next_poll_secs: 0 };

/** Scores against a service that gives these replies in turn. A number is an HTTP status. */
async function against(replies, options = {}, scored = session("Hi")) {
  const requests = [];
  const service = await loopback((request, _body, response) => {
    const reply = replies[Math.min(requests.push(`${request.method} ${request.url}`), replies.length) - 1];
    if (typeof reply === "number") response.writeHead(reply, { location: "/elsewhere" }).end();
    else if (reply) response.end(JSON.stringify(reply));
  });
  onTestFinished(service.close);
  return {
    requests,
    outcome: await scoreLast(remote, {
      session: scored,
      options: { url: service.url, score: "tone", min: 0.5, ...options },
    }),
  };
}

describe("the caller", () => {
  it.each([
    ["a score at its minimum", [done(0.5)], {}, { status: "PASS", value: 0.5 }, 1],
    [
      "a low score",
      [done(0.2, { reasoning: { tone: "curt" } })],
      {},
      { status: "FAIL", explanation: "tone is 0.2, under 0.5: curt" },
      1,
    ],
    ["a score where lower is better", [done(7)], { min: undefined, max: 3 }, { status: "FAIL", value: 0 }, 1],
    ["a missing score", [{ status: "done" }], {}, { code: "SCORE_MISSING" }, 1],
    ["a score that is text", [done("1")], {}, { code: "SCORE_MISSING" }, 1],
    ["an error reply", [{ status: "error", error: "no" }], {}, { code: "REMOTE_ERROR" }, 1],
    ["an unknown status", [{ status: "ok" }], {}, { code: "REMOTE_PROTOCOL" }, 1],
    ["pending without a job", [{ status: "pending" }], {}, { code: "REMOTE_PROTOCOL" }, 1],
    ["a 401", [401], {}, { code: "REMOTE_REFUSED" }, 1],
    ["a redirect", [307], {}, { code: "REMOTE_REFUSED" }, 1],
    ["a 429, then a score", [429, done(1)], {}, { status: "PASS" }, 2],
    ["silence, then a score", [null, done(1)], { requestTimeout: "1s" }, { status: "PASS" }, 2],
    ["a poll past the deadline", [{ ...pending, next_poll_secs: 600 }], {}, { code: "REMOTE_TIMEOUT" }, 1],
  ])("%s", async (_name, replies, options, expected, sent) => {
    const { outcome, requests } = await against(replies, options);
    expect(outcome).toMatchObject(expected);
    expect(requests).toHaveLength(sent);
  });

  it("gives up at its deadline", async () => {
    expect((await against([503], { deadline: "1s" })).outcome.code).toBe("REMOTE_UNAVAILABLE");
  });

  it("asks for the service's interval only when a reply gives none", async () => {
    const { requests } = await against([pending, { status: "pending" }, { default_poll_interval_secs: 1 }, done(1)]);
    expect(requests).toEqual(["POST /evaluate", "GET /evaluate/j%2F1", "GET /config", "GET /evaluate/j%2F1"]);
  });

  it("does not pass a session whose content is missing", async () => {
    expect((await against([done(1)], {}, session({ input: undefined }))).outcome.code).toBe("CONTENT_NOT_RECORDED");
  });

  it.each([
    [3, 7, 3],
    [undefined, 7, 7],
    [undefined, undefined, 10],
    [0, 7, 1],
    [undefined, 9999, 3600],
  ])("polls after %s, else %s: %i seconds", (fromReply, fromConfig, seconds) => {
    expect(pollSeconds(fromReply, fromConfig)).toBe(seconds);
  });
});

describe("pointed at serve", () => {
  const env = { EVALUATOR_TOKEN: TOKEN };
  const callers = (url, names) => ({
    "spanproof.json": {
      evaluators: Object.fromEntries(
        names.map((score) => [
          score,
          { scorer: "remote", options: { url, score, min: 1, token: { env: "EVALUATOR_TOKEN" } } },
        ]),
      ),
    },
  });

  it("gives the local scores of the example's sessions", async () => {
    const inputs = ["sessions", "frameworks"].map((name) => join(ROOT, "fixtures", name));
    const local = JSON.parse((await spanproof(["gate", ...inputs, "--format", "json"])).stdout);
    const { url } = await startServe(ROOT);
    const names = local.evaluators.filter(({ verdict }) => verdict !== "not-run").map(({ name }) => name);
    const { report } = await gateIn(callers(url, names), inputs, { env });
    expect(report.results.length).toBeGreaterThan(50);
    for (const { evaluator, sessionId, value, errorCode } of report.results) {
      const rows = local.results.filter((row) => row.evaluator === evaluator && row.sessionId === sessionId);
      const values = rows.flatMap((row) => row.value ?? []);
      const unsure = rows.some((row) => row.errorCode) && !rows.some((row) => row.label === "FAIL");
      const mean =
        values.length === 0 || unsure ? undefined : expect.closeTo(values.reduce((a, b) => a + b) / values.length);
      expect([value, errorCode !== undefined], `${evaluator} ${sessionId}`).toEqual([mean, unsure]);
    }
  });

  it("gives what its page says", async () => {
    const { url } = await startServe(
      folderWith({ "spanproof.json": { evaluators: { "no-leaks": { scorer: "pii-leak" } } } }),
    );
    const contract = blocksOf("docs/scorers/remote.md", "yaml contract")[0].replace("http://127.0.0.1:9000", url);
    for (const label of ["PASS", "FAIL"]) {
      const files = { "spanproof.yaml": contract, in: blocksOf("docs/scorers/remote.md", `json ${label}`)[0] };
      expect((await gateIn(files, ["in"], { env })).report.results[0].label).toBe(label);
    }
  });

  it("collects a pending job from a server that was killed and restarted", async () => {
    const slowScorer = `
      import { existsSync } from "node:fs";
      import { setTimeout } from "node:timers/promises";
      import { defineScorer, pass } from "spanproof";
      export default defineScorer({
        id: "slow", summary: "Waits for a file.", levels: ["SESSION"], traits: () => ({ usesModel: true }),
        create: () => async () => {
          while (!existsSync("go")) await setTimeout(50);
          return pass("went", { value: 1 });
        },
      });`;
    const evaluators = { slow: { scorer: "./slow.ts" }, leaks: { scorer: "pii-leak" } };
    const cwd = folderWith({ "slow.ts": slowScorer, "spanproof.json": { evaluators } });
    const jobs = join(cwd, ".spanproof/jobs");
    const first = await startServe(cwd);
    const gating = gateIn(
      { ...callers(first.url, ["slow", "leaks"]), in: transcript("s", "SSN 536-22-8714") },
      ["in"],
      { env },
    );
    await expect
      .poll(() => existsSync(jobs) && readdirSync(jobs).join(), { timeout: 60_000 })
      .toMatch(/request\.json$/);
    await first.stop("SIGKILL");
    writeFileSync(join(cwd, "go"), "");
    await startServe(cwd, { port: new URL(first.url).port });
    expect((await gating).report.results).toMatchObject([
      { label: "PASS", value: 1 },
      { label: "FAIL", value: 0 },
    ]);
    expect(readdirSync(jobs)).toEqual([".gitignore", expect.stringMatching(/result\.json$/)]);
  });
});
