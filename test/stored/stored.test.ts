import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readDatasets } from "../../scripts/run/dataset.js";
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

const having = (name) => releases.map((release) => join(import.meta.dirname, release, name)).filter(existsSync);

it.each(having("golden.jsonl"))("the golden cases in %s still open", async (file) => {
  const { cases } = await readDatasets([file]);
  expect(cases).toHaveLength(readFileSync(file, "utf8").trim().split("\n").length);
});

it.each(having("labels.csv"))("the labels in %s still open", async (file) => {
  const { stdout } = await spanproof(["calibrate", file, "--format", "json"], { cwd: import.meta.dirname });
  expect(JSON.parse(stdout).dimensions).toContainEqual(expect.objectContaining({ n: 2, kappa: 1 }));
});
