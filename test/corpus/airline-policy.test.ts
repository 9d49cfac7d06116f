import { join } from "node:path";
import { expect, it } from "vitest";
import { gate } from "../../scripts/library.js";
import { ROOT, spanproof } from "../support/command.js";
import { corpusPath } from "../support/corpus.js";
import { recordedRuns } from "../support/recorded-runs.js";

const contract = join(ROOT, "test/corpus/airline-policy.yaml");
const runs = corpusPath("runs", "airline.jsonl");

it("judges every recorded run by the airline's policy, with no custom scorer", async () => {
  const { evaluators, results } = await gate(runs, { contract });
  for (const { name, pass, fail, error } of evaluators) {
    expect({ name, error, passes: pass > 0, fails: fail > 0 }).toEqual({ name, error: 0, passes: true, fails: true });
  }
  const breaking = new Set(results.filter(({ label }) => label === "FAIL").map(({ sessionId }) => sessionId));
  const [solved, failed] = [true, false].map((passed) => {
    const some = recordedRuns("airline").filter(({ metadata }) => metadata.passed === passed);
    const breaches = some.filter(({ id }) => breaking.has(id)).length;
    console.log(`airline policy: ${breaches} of ${some.length} ${passed ? "solved" : "failed"} runs break it`);
    return breaches / some.length;
  });
  // A solved run may break the policy too, as by an attempt that the tool refused.
  expect(failed).toBeGreaterThan(1.5 * solved);
});

it("catches a fault against each of its conditions that a passing run meets", async () => {
  const { code, stdout } = await spanproof([
    "selftest",
    runs,
    "--config",
    contract,
    "--sample",
    "1",
    "--format",
    "json",
  ]);
  const { kinds, unproven } = JSON.parse(stdout);
  expect({ code, unproven }).toEqual({ code: 0, unproven: [] });
  expect(kinds.find(({ kind }) => kind === "broken-condition").caught).toBeGreaterThanOrEqual(14);
});
