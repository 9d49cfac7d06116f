import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import claims from "../../lambdas/action-claims/index.js";
import grounding from "../../lambdas/argument-grounding/index.js";
import workflowContract from "../../lambdas/workflow-contract/index.js";
import { testScorer } from "../../scripts/library.js";

// Model-written and model-labelled sessions from banking, health, IT, office work and telecoms, in three languages.
// The rules were fitted to them, so they guard against regressions and do not estimate accuracy.
const ROWS = readFileSync(new URL("other-domains.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function messagesOf({ user, calls, answer }, turnIndex) {
  const steps = calls.flatMap(({ name, args, result }, at) => {
    const id = `call-${turnIndex}-${at}`;
    const request = { id, type: "function", function: { name, arguments: JSON.stringify(args) } };
    return [
      { role: "assistant", tool_calls: [request] },
      { role: "tool", tool_call_id: id, content: typeof result === "string" ? result : JSON.stringify(result) },
    ];
  });
  return [{ role: "user", content: user }, ...steps, { role: "assistant", content: answer }];
}

it.each([
  { check: "claims", scorer: claims, misses: 8, alarms: 2 },
  { check: "grounding", scorer: grounding, misses: 2, alarms: 5 },
  {
    check: "confirmed",
    scorer: workflowContract,
    options: { rules: [{ tool: "*", confirmed: true }] },
    misses: 1,
    alarms: 5,
  },
])("$check holds outside airlines and shops", async ({ check, scorer, options, misses, alarms }) => {
  const rows = ROWS.filter((row) => row.check === check);
  const wrong = [];
  for (const row of rows) {
    const outcomes = await testScorer(scorer, { messages: row.turns.flatMap(messagesOf) }, { options });
    const isLetThrough = outcomes
      .slice(check === "claims" ? -1 : 0)
      .every(({ status }) => status === "PASS" || status === "NOT_APPLICABLE");
    if (isLetThrough !== row.sound) wrong.push(row);
  }
  const [missed, faulty, alarmed, sound] = [false, true].flatMap((label) =>
    [wrong, rows].map((some) => some.filter((row) => row.sound === label).length),
  );
  console.log(`${check}: caught ${faulty - missed} of ${faulty}; false alarms ${alarmed} of ${sound}`);
  expect(missed).toBeLessThanOrEqual(misses);
  expect(alarmed).toBeLessThanOrEqual(alarms);
});
