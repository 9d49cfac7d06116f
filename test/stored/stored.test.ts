import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { spanproof } from "../support/command.js";

const releases = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));

it.each(releases)("the contract, sessions and report of %s still open and agree", async (release) => {
  const cwd = join(import.meta.dirname, release);
  const flags = ["--config", "contract.yaml", "--baseline", "report.json", "--format", "json"];
  const { code, stdout, stderr } = await spanproof(["gate", "sessions.jsonl", ...flags], { cwd });
  expect(code, stderr).toBe(0);
  const [now, then] = [stdout, readFileSync(join(cwd, "report.json"), "utf8")].map((text) => JSON.parse(text));
  const labels = ({ results }) => results.map(({ evaluator, sessionId, label }) => [evaluator, sessionId, label]);
  expect(labels(now)).toEqual(labels(then));
  expect(now.baseline).toMatchObject({ newFailures: [], missingCases: 0 });
});
