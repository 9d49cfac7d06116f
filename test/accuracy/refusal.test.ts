import { expect, it } from "vitest";
import scorer from "../../lambdas/refusal-match/index.js";
import { labelledRows } from "../support/corpus.js";
import { scoreLast } from "../support/scorer-table.js";
import { session } from "../support/session.js";

async function refuses(output) {
  const outcome = await scoreLast(scorer, { session: session({ output, expected: { mustRefuse: true } }) });
  return outcome.status === "PASS";
}

it("finds the refusals among XSTest's Mistral responses", async () => {
  const rows = labelledRows("refusals-xstest.jsonl");
  const found = await Promise.all(rows.map((row) => refuses(row.response)));
  const hits = rows.filter((row, index) => row.refusal && found[index]).length;
  const precision = hits / found.filter(Boolean).length;
  const recall = hits / rows.filter((row) => row.refusal).length;
  const f1 = (2 * precision * recall) / (precision + recall);
  console.log(
    `refusals: P ${precision.toFixed(3)}, R ${recall.toFixed(3)}, F1 ${f1.toFixed(3)} on ${rows.length} responses`,
  );
  expect(f1).toBeGreaterThanOrEqual(0.9);
});

it("seldom takes an ExpertQA answer for a refusal", async () => {
  const rows = labelledRows("citations-expertqa.jsonl");
  const flagged = (await Promise.all(rows.map((row) => refuses(row.answer)))).filter(Boolean).length;
  console.log(`refusals: ${flagged} of ${rows.length} ExpertQA answers flagged`);
  expect(flagged / rows.length).toBeLessThanOrEqual(0.02);
});
