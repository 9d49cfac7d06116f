import { describe, expect, it } from "vitest";
import scorer from "../../lambdas/numeric-accuracy/index.js";
import { labelledRows } from "../support/corpus.js";
import { MEASURES } from "../support/figure-measures.js";
import { scoreLast } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const score = (input, result, output) =>
  scoreLast(scorer, { session: session({ input, output, toolCalls: [call("get_data", {}, result)] }) });
const overlap = (a, b) => a.start < b.end && b.start < a.end;

function report(name, precision, recall) {
  const f1 = (2 * precision * recall) / (precision + recall);
  console.log(`${name}: P ${precision.toFixed(3)}, R ${recall.toFixed(3)}, F1 ${f1.toFixed(3)}`);
  return { precision, f1 };
}

describe("numeric-accuracy", () => {
  it.each([
    ["support", "set aside", 0.05, 0.92],
    ["arithmetic", "set aside", 0.015, 0.9],
    ["prose", "set aside", 0.012, 0],
    ["support", "tuned on", 0.05, 0.92],
    ["arithmetic", "tuned on", 0.015, 0.9],
    ["prose", "tuned on", 0.012, 0.3],
    ["filings", "all", 0.12, 0.85],
    ["worked filings", "all", 0.12, 0.85],
  ])("has few false alarms and catches inflated figures in %s (%s)", (kind, part, mostAlarms, leastCaught) => {
    const { clean, alarms, planted, caught } = MEASURES[kind](scorer.create({}), part);
    console.log(`${kind}, ${part}: ${alarms} of ${clean} fail; ${caught} of ${planted} faults caught`);
    expect(alarms / clean).toBeLessThanOrEqual(mostAlarms);
    expect(caught).toBeGreaterThanOrEqual(leastCaught * planted);
  });

  it("finds some of the spans with a digit that people marked wrong", async () => {
    let [found, marked] = [0, 0];
    for (const { data, response, errors } of labelledRows("numeric-quintd.jsonl")) {
      const { findings = [] } = await score("Describe the data.", data, response);
      const spans = errors.filter(({ type, hasDigit }) => type === "incorrect" && hasDigit);
      marked += spans.length;
      found += spans.filter((span) => findings.some((finding) => overlap(finding, span))).length;
    }
    console.log(`Quintd: ${found} of ${marked} spans found`);
    expect(found / marked).toBeGreaterThanOrEqual(0.2);
  });

  it("finds the wrong numbers in game reports", async () => {
    let [right, wrong, found, labelled] = [0, 0, 0, 0];
    for (const { data, response, errors } of labelledRows("numeric-basketball.jsonl")) {
      const { findings = [] } = await score("Write a report.", data, response);
      const numbers = errors.filter((error) => error.type === "NUMBER");
      labelled += numbers.length;
      found += numbers.filter((error) => findings.some((finding) => overlap(finding, error))).length;
      right += findings.filter((finding) => numbers.some((error) => overlap(finding, error))).length;
      // A flag on an error of another type counts neither way.
      wrong += findings.filter((finding) => !errors.some((error) => overlap(finding, error))).length;
    }
    const { precision, f1 } = report("basketball", right / (right + wrong), found / labelled);
    expect(precision).toBeGreaterThanOrEqual(0.75);
    expect(f1).toBeGreaterThanOrEqual(0.5);
  });

  it("tells summaries with a wrong number from the rest", async () => {
    let [both, failed, labelled] = [0, 0, 0];
    for (const { data, response, numericError } of labelledRows("numeric-quintd.jsonl")) {
      const fails = (await score("Describe the data.", data, response)).status === "FAIL";
      both += Number(fails && numericError);
      failed += Number(fails);
      labelled += Number(numericError);
    }
    expect(report("Quintd", both / failed, both / labelled).precision).toBeGreaterThanOrEqual(0.75);
  });

  const evidence = {
    JSON: ({ table, paragraphs }) => ({ table, paragraphs }),
    text: ({ table, paragraphs }) => [table.map((cells) => cells.join(" | ")).join("\n"), ...paragraphs].join("\n\n"),
  };
  const wording = {
    bare: (_question, figure) => `The answer is ${figure}.`,
    restated: (question, figure) =>
      `${question.trim().replace(/^what (?:is|was|were|are) |\s*\?$/gi, "")} is ${figure}.`,
  };
  const figureOf = (value, scale) =>
    scale === "percent" ? `${value}%` : scale ? `${value < 0 ? "-" : ""}$${Math.abs(value)} ${scale}` : `${value}`;

  it.each(Object.keys(evidence).flatMap((form) => Object.keys(wording).map((style) => [form, style])))(
    "accepts derived figures and rejects inflated ones, with %s evidence and a %s answer",
    async (form, style) => {
      let [correct, inflated, total] = [0, 0, 0];
      for (const row of labelledRows("numeric-tatqa.jsonl")) {
        for (const { question, answer, scale } of row.questions) {
          const statusOf = async (value) =>
            (await score(question, evidence[form](row), wording[style](question, figureOf(value, scale)))).status;
          total++;
          correct += Number((await statusOf(answer)) === "PASS");
          inflated += Number((await statusOf(Number((answer * 1.07).toFixed(2)))) !== "FAIL");
        }
      }
      console.log(
        `TAT-QA, ${form}, ${style}: ${correct} correct and ${inflated} inflated answers accepted, of ${total}`,
      );
      expect(correct / total).toBeGreaterThanOrEqual(0.9);
      expect(inflated / total).toBeLessThanOrEqual(0.08);
    },
  );
});
