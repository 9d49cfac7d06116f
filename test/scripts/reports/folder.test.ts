import { spawnSync } from "node:child_process";
import { existsSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CLI, folderWith, spanproof } from "../../support/command.js";
import { SSN } from "../../support/reports.js";
import { transcript } from "../../support/transcript.js";

const inputs = { "good.json": transcript("a", "Hi."), "bad.json": transcript("a", `Your SSN is ${SSN}.`) };
const verdictIn = (cwd, file) => JSON.parse(readFileSync(join(cwd, file), "utf8")).verdict;

async function afterAPass() {
  const cwd = folderWith({ ...inputs, "broken.yaml": "evaluators: 7", "out/notes.txt": "mine" });
  expect((await spanproof(["gate", "good.json", "--report-dir", "out"], { cwd })).code).toBe(0);
  return cwd;
}

describe("a run that stops early", () => {
  it.each([
    ["a missing input", ["gate", "absent.json"]],
    ["a wrong contract", ["gate", "good.json", "--config", "broken.yaml"]],
    ["a wrong flag", ["gate", "good.json", "--format", "pdf"]],
    ["no agent to run", ["run", "good.json"]],
  ])("on %s leaves no earlier report", async (_, args) => {
    const cwd = await afterAPass();
    expect((await spanproof([...args, "--report-dir=out"], { cwd })).code).toBe(2);
    expect(readdirSync(join(cwd, "out"))).toEqual(["notes.txt"]);
  });

  it("leaves the file that is its baseline", async () => {
    const cwd = await afterAPass();
    await spanproof(["gate", "absent.json", "--report-dir", "out", "--baseline", "./out/report.json"], { cwd });
    expect(readdirSync(join(cwd, "out")).sort()).toEqual(["notes.txt", "report.json"]);
  });
});

it("a baseline that the new report replaces is kept beside it", async () => {
  const cwd = await afterAPass();
  const run = await spanproof(["gate", "bad.json", "--report-dir", "out", "--baseline", "out/report.json"], { cwd });
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining("report.baseline.json") });
  expect(["out/report.json", "out/report.baseline.json"].map((file) => verdictIn(cwd, file))).toEqual(["fail", "pass"]);
});

it.each([
  ["bad.json", 1, "fail"],
  ["good.json", 3, "pass"],
])("with a standard output that cannot be written, %s exits %i", (input, status, verdict) => {
  const cwd = folderWith(inputs);
  writeFileSync(join(cwd, "read-only"), "");
  const stdout = existsSync("/dev/full") ? openSync("/dev/full", "w") : openSync(join(cwd, "read-only"), "r");
  const run = spawnSync(process.execPath, [CLI, "gate", input, "--report-dir", "out"], {
    cwd,
    stdio: ["ignore", stdout, "pipe"],
  });
  expect([run.status, verdictIn(cwd, "out/report.json")]).toEqual([status, verdict]);
});
