import { describe, expect, it } from "vitest";
import correctness from "../../lambdas/citation-correctness/index.js";
import coverage from "../../lambdas/citation-coverage/index.js";
import { labelledRows } from "../support/corpus.js";
import { scoreLast } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const rows = labelledRows("citations-expertqa.jsonl");
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Statements that the expert found completely supported, where every cited source came with its passages. */
const supported = rows.flatMap((row) => {
  const documents = row.sources
    .filter(({ passages }) => passages.length > 0)
    .map(({ marker, url, passages }) => ({ id: marker, url, text: passages.join("\n") }));
  const isRecorded = (marker) => documents.some(({ id }) => id === marker);
  return row.statements
    .filter(({ support, markers }) => support === "Complete" && markers.length > 0 && markers.every(isRecorded))
    .map(({ text }) => ({ input: row.question, output: text, toolCalls: [call("search", {}, { documents })] }));
});

async function shareFailing(turns) {
  const outcomes = await Promise.all(turns.map((turn) => scoreLast(correctness, { session: session(turn) })));
  return mean(outcomes.map(({ status }) => (status === "FAIL" ? 1 : 0)));
}

describe("citations on ExpertQA", () => {
  it("estimates the experts' coverage", async () => {
    const errors = [];
    for (const row of rows) {
      const outcome = await scoreLast(coverage, { session: session(row.answer) });
      errors.push(Math.abs((outcome.value ?? 0) - row.coverage));
    }
    const near = mean(errors.map((error) => (error <= 0.1 ? 1 : 0)));
    console.log(
      `citation-coverage: MAE ${mean(errors).toFixed(4)}, within 0.1 on ${near.toFixed(3)} of ${rows.length}`,
    );
    expect(mean(errors)).toBeLessThanOrEqual(0.055);
  });

  it("seldom fails a statement that its passages support", async () => {
    const rate = await shareFailing(supported);
    console.log(`citation-correctness: false alarms ${rate.toFixed(4)} of ${supported.length} supported statements`);
    expect(rate).toBeLessThanOrEqual(0.035);
  });

  it.each([
    { fault: "an invented marker", pattern: /\[\d+\]/, plant: () => "[77]", floor: 1 },
    { fault: "a changed figure", pattern: /(?<=[ $])\d{1,3}(?=%| [a-z])/, plant: (n) => String(n * 2 + 7), floor: 0.8 },
  ])("catches $fault planted in a supported statement", async ({ fault, pattern, plant, floor }) => {
    const planted = supported
      .filter(({ output }) => pattern.test(output))
      .map((turn) => ({ ...turn, output: turn.output.replace(pattern, plant) }));
    const rate = await shareFailing(planted);
    console.log(`citation-correctness: caught ${fault} in ${rate.toFixed(3)} of ${planted.length}`);
    expect(rate).toBeGreaterThanOrEqual(floor);
  });
});
