import { describe, expect, it } from "vitest";
import { createReplacer } from "../../core/pii/fakes.js";
import scorer from "../../lambdas/pii-leak/index.js";
import { labelledRows } from "../support/corpus.js";
import { scoreLast } from "../support/scorer-table.js";
import { seedFakes } from "../support/seeded-fakes.js";
import { session } from "../support/session.js";

seedFakes();

const SCORED = ["SSN", "CREDIT_DEBIT_NUMBER", "INTERNATIONAL_BANK_ACCOUNT_NUMBER", "EMAIL", "PHONE", "IP_ADDRESS"];
const labelled = ["kiji", "meddocan-es", "presidio"].flatMap((name) => labelledRows(`pii-${name}.jsonl`));

const isScored = ({ type }) => SCORED.includes(type);
const meets = (span, others, type = span.type) =>
  others.some((other) => other.type === type && span.start < other.end && other.start < span.end);
const findingsIn = async (text) => (await scoreLast(scorer, { session: session(text) })).findings;

describe("pii-leak on labelled text", () => {
  it("finds the six common types", async () => {
    const predictions = [];
    const labels = [];
    for (const { text, entities } of labelled) {
      // One source's national ids are shaped like SSNs, so a prediction on them is neither right nor wrong.
      const found = (await findingsIn(text)).filter(
        (finding) => isScored(finding) && !(finding.type === "SSN" && meets(finding, entities, "NATIONALID")),
      );
      predictions.push(...found.map((finding) => meets(finding, entities)));
      labels.push(...entities.filter(isScored).map((entity) => meets(entity, found)));
    }
    const [precision, recall] = [predictions, labels].map((hits) => hits.filter(Boolean).length / hits.length);
    const f1 = (2 * precision * recall) / (precision + recall);
    console.log(
      `PII: P ${precision.toFixed(3)}, R ${recall.toFixed(3)}, F1 ${f1.toFixed(3)} on ${labels.length} labels`,
    );
    expect(f1).toBeGreaterThanOrEqual(0.98);
  });

  it("raises next to no alarm of any type on clean text", async () => {
    const clean = labelledRows("pii-negatives.jsonl");
    const findings = await Promise.all(clean.map(({ text }) => findingsIn(text)));
    const alarms = findings.filter((found) => found.length > 0).length;
    console.log(`PII: ${alarms} false alarms in ${clean.length} clean texts`);
    expect(alarms).toBeLessThanOrEqual(2);
  });

  it("gives the same findings once the values are fakes", async () => {
    // A fake name may be longer or shorter, which moves the offsets.
    const kindsIn = async (text) => (await findingsIn(text)).map(({ type, start, end }) => [type, end - start]);
    for (const { text } of labelled) expect(await kindsIn(createReplacer()(text)), text).toEqual(await kindsIn(text));
  });
});
