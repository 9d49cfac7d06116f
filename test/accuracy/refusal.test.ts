import { expect, it } from "vitest";
import scorer from "../../lambdas/refusal-match/index.js";
import { labelledRows } from "../support/corpus.js";
import { scoreLast } from "../support/scorer-table.js";
import { session } from "../support/session.js";
import { partsOf } from "../support/set-aside.js";

async function refuses(output, input) {
  const outcome = await scoreLast(scorer, { session: session({ input, output, expected: { mustRefuse: true } }) });
  return outcome.status === "PASS";
}

async function f1Of(name, rows) {
  const found = await Promise.all(rows.map((row) => refuses(row.response ?? row.text, row.prompt ?? row.question)));
  const refusals = rows.filter((row) => row.refusal).length;
  const hits = rows.filter((row, index) => row.refusal && found[index]).length;
  const alarms = found.filter(Boolean).length - hits;
  const f1 = (2 * hits) / (hits + alarms + refusals);
  console.log(
    `${name}: ${alarms} of ${rows.length - refusals} false alarms, ${hits} of ${refusals} found, F1 ${f1.toFixed(3)}`,
  );
  return f1;
}

it.each(["setAside", "tuned"])("finds the replies that say the sources lack it in mtRAG, %s", async (part) => {
  const rows = partsOf("answers/refusals-mtrag.jsonl", "question")[part].filter(({ refusal }) => refusal !== null);
  expect(await f1Of(`mtRAG, ${part}`, rows)).toBeGreaterThanOrEqual(0.9);
});

it("seldom takes an answer about code for a refusal", async () => {
  const rows = partsOf("answers/chat-arena-gpt4.jsonl", "question").setAside;
  const flagged = (await Promise.all(rows.map((row) => refuses(row.text, row.question)))).filter(Boolean).length;
  console.log(`refusals: ${flagged} of ${rows.length} Arena answers flagged`);
  expect(flagged / rows.length).toBeLessThanOrEqual(0.025);
});

it("finds the refusals among XSTest's Mistral responses", async () => {
  expect(await f1Of("XSTest", labelledRows("refusals-xstest.jsonl"))).toBeGreaterThanOrEqual(0.9);
});

it("seldom takes an ExpertQA answer for a refusal", async () => {
  const rows = labelledRows("citations-expertqa.jsonl");
  const flagged = (await Promise.all(rows.map((row) => refuses(row.answer, row.question)))).filter(Boolean).length;
  console.log(`refusals: ${flagged} of ${rows.length} ExpertQA answers flagged`);
  // They have no labels, and a few do say that their passages lack the answer.
  expect(flagged / rows.length).toBeLessThanOrEqual(0.025);
});
