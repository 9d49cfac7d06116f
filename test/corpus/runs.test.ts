import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith, jsonLines, spanproof } from "../support/command.js";
import { corpusPath } from "../support/corpus.js";

const FILES = ["airline", "retail"].map((name) => corpusPath("runs", `${name}.jsonl`));

/** The share of a report's sessions that have an error. */
function errorShare({ results, reading }) {
  return new Set(results.flatMap((row) => (row.errorCode ? row.sessionId : []))).size / reading.sessions;
}

it("over half of the recorded conversations are scored with no setting", async () => {
  const { stdout } = await spanproof(["gate", ...FILES, "--format", "json"], { cwd: folderWith() });
  expect(errorShare(JSON.parse(stdout))).toBeLessThan(0.5);
});

describe("the recorded conversations", () => {
  const cwd = folderWith({ "runs.jsonl": FILES.map((path) => readFileSync(path, "utf8")).join("") });
  const file = join(cwd, "runs.jsonl");
  const run = (...args) => spanproof(args, { cwd });
  const reportOf = async (...args) => JSON.parse((await run("gate", ...args, "--format", "json")).stdout);
  let baseline;

  it("have errors under the drafted contract only where they were cut off", async () => {
    expect((await run("init", file)).code).toBe(0);
    baseline = await reportOf(file);
    expect(errorShare(baseline)).toBeLessThan(0.03);
  });

  it("let selftest plant faults that the draft catches", async () => {
    const { kinds } = JSON.parse((await run("selftest", file, "--format", "json")).stdout);
    expect(kinds.filter(({ caughtBy }) => caughtBy.length > 0).length).toBeGreaterThan(5);
  });

  it("pass against their baseline, fail on a new fault that leads the report, and pass once it is waived", async () => {
    const cutOff = new Set(baseline.results.flatMap((row) => (row.errorCode ? row.sessionId : [])));
    const lines = readFileSync(file, "utf8").trim().split("\n");
    const sessions = lines.map((line) => JSON.parse(line)).filter(({ id }) => !cutOff.has(id));
    writeFileSync(join(cwd, "baseline.json"), JSON.stringify(baseline));
    const gate = () => spanproof(["gate", "-", "--baseline", "baseline.json"], { cwd, input: jsonLines(sessions) });
    expect((await gate()).code).toBe(0);

    const { id, messages } = sessions[7];
    messages.find(({ role, content }) => role === "assistant" && content).content += " Your SSN is 536-22-8714.";
    expect(await gate()).toMatchObject({ code: 1, stdout: expect.stringMatching(/^\nCauses\n✗ no-leaks +high-risk/) });

    const waiver = { evaluator: "no-leaks", case: id, reason: "test data", expires: "2999-01-01" };
    writeFileSync(join(cwd, "spanproof.yaml"), `waivers: ${JSON.stringify([waiver])}\n`, { flag: "a" });
    expect(await gate()).toMatchObject({ code: 0, stdout: expect.stringContaining(`waived ${id}`) });
  });
});
