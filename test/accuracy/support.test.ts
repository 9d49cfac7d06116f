import { describe, expect, it } from "vitest";
import scorer from "../../lambdas/citation-correctness/index.js";
import { scoreLast } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";
import { partsOf } from "../support/set-aside.js";

const citing = (input, output, documents) => session({ input, output, toolCalls: [call("search", {}, { documents })] });

function wiceStatement({ question, claim, sources, supported }) {
  const documents = sources.map((text, rank) => ({ id: String(rank + 1), text }));
  const markers = documents.map(({ id }) => `[${id}]`).join("");
  return { supported, session: citing(question, `${claim} ${markers}`, documents) };
}

function expertStatements({ question, statements, sources }) {
  const documents = sources
    .filter(({ passages }) => passages.length > 0)
    .map(({ marker, url, passages }) => ({ id: marker, url, text: passages.join("\n") }));
  const isRecorded = (marker) => documents.some(({ id }) => id === marker);
  return statements
    .filter(({ support }) => ["Complete", "Partial", "Incomplete", "Missing"].includes(support))
    .filter(({ markers }) => markers.length > 0 && markers.every(isRecorded))
    .map(({ text, support }) => ({ supported: support === "Complete", session: citing(question, text, documents) }));
}

async function measure(name, statements) {
  const [good, bad] = [[], []];
  for (const statement of statements) {
    const { findings = [], measures } = await scoreLast(scorer, statement);
    (statement.supported ? good : bad).push({
      codes: findings.map(({ code }) => code),
      support: measures?.support ?? 1,
    });
  }
  const [alarms, caught] = [good, bad].map((outcomes) => outcomes.filter(({ codes }) => codes.length > 0).length);
  const byWords = good.filter(({ codes }) => codes.includes("unsupported-statement")).length;
  const wins = good.flatMap((one) => bad.map((other) => (Math.sign(one.support - other.support) + 1) / 2));
  const auc = wins.reduce((sum, win) => sum + win, 0) / wins.length;
  console.log(
    `${name}: ${alarms} of ${good.length} false alarms (${byWords} by minSupport), ${caught} of ${bad.length} caught, AUC ${auc.toFixed(3)}`,
  );
  return { falseAlarms: alarms / good.length, caught: caught / bad.length, auc };
}

describe.each(["setAside", "tuned"])("unsupported statements, %s", (part) => {
  it("are told from supported ones in WiCE", async () => {
    const rows = partsOf("answers/citations-wice.jsonl", "claim")[part];
    const { falseAlarms, caught, auc } = await measure(`WiCE, ${part}`, rows.map(wiceStatement));
    // The third that is set aside has 18 supported statements, so each is worth 6 points.
    expect(falseAlarms).toBeLessThanOrEqual(part === "tuned" ? 0.08 : 0.12);
    expect(caught).toBeGreaterThanOrEqual(0.35);
    expect(auc).toBeGreaterThanOrEqual(0.83);
  });

  it("fail more often than supported ones in ExpertQA", async () => {
    const rows = partsOf("labelled/citations-expertqa.jsonl", "question")[part];
    const { falseAlarms, caught } = await measure(`ExpertQA, ${part}`, rows.flatMap(expertStatements));
    expect(caught).toBeGreaterThan(falseAlarms);
  });
});
