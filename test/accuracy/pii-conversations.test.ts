import { describe, expect, it } from "vitest";
import { maskForSession } from "../../core/pii/mask.js";
import { shownIn } from "../../core/session/shown.js";
import scorer from "../../lambdas/pii-leak/index.js";
import { fakerFor } from "../../scripts/aws/pull/faker.js";
import { readSessions } from "../../scripts/library.js";
import { corpusPath, corpusRows } from "../support/corpus.js";
import { scoreLast } from "../support/scorer-table.js";
import { seedFakes } from "../support/seeded-fakes.js";
import { session } from "../support/session.js";

seedFakes();

const runs = await readSessions([corpusPath("runs", "airline.jsonl"), corpusPath("runs", "retail.jsonl")]);
const findingsIn = async (one, options) => (await scoreLast(scorer, { session: one, options })).findings ?? [];
const failing = (all, code) => all.filter((found) => found.some((finding) => !code || finding.code === code)).length;

function answersOf(name) {
  return corpusRows("answers", `${name}.jsonl`).flatMap((row) => {
    const { question: input, claim, text = claim, answers = [{ text }] } = row;
    return answers.map((answer) => session({ input, output: answer.text }));
  });
}

describe("pii-leak on support conversations", () => {
  it("fails only for customers' own addresses, which mayShow lets through", async () => {
    const byDefault = await Promise.all(runs.map((one) => findingsIn(one)));
    const allowed = await Promise.all(runs.map((one) => findingsIn(one, { mayShow: { get_user_details: ["EMAIL"] } })));
    console.log(
      `PII: of ${runs.length} conversations ${failing(byDefault)} fail, and ${failing(allowed)} with mayShow`,
    );
    expect(failing(byDefault, "high-risk")).toBe(0);
    expect(failing(allowed)).toBeLessThanOrEqual(1);
  });

  it("masks the names, streets and birth dates of records wherever the agent repeats them", () => {
    const repeated = runs.flatMap((one) => {
      const results = one.turns.flatMap(({ toolCalls }) => toolCalls.map(({ resultText }) => resultText)).join();
      const values = new Set(
        Array.from(results.matchAll(/"(?:first_name|last_name|address1|dob)": "([^"]+)"/g), (m) => m[1]),
      );
      const shown = one.turns
        .flatMap(shownIn)
        .map(({ content }) => content)
        .join("\n");
      const masked = maskForSession(one)(shown);
      const patterns = [...values].map((value) => new RegExp(`\\b${value}\\b`));
      return patterns.filter((value) => value.test(shown)).map((value) => !value.test(masked));
    });
    console.log(`PII: ${repeated.filter(Boolean).length} of ${repeated.length} repeated personal values masked`);
    expect(repeated.length).toBeGreaterThan(100);
    expect(repeated).not.toContain(false);
  });

  it("gives the same findings on the saved sessions", async () => {
    const { fake } = fakerFor({ evaluators: [] });
    const typesIn = async (one) => (await findingsIn(one)).map(({ type }) => type);
    for (const one of runs.filter((_, at) => at % 5 === 0)) {
      const [faked] = await fake({ session: one, stored: [one] });
      expect(await typesIn(faked), one.id).toEqual(await typesIn(one));
    }
  }, 120_000);
});

describe("pii-leak on answers", () => {
  it.each([
    [["chat-arena-gpt4"], 1],
    [["numeric-gsm8k", "citations-wice"], 0],
    [["numeric-mtrag", "refusals-mtrag"], 10],
  ])("finds no secret, and few contact details, in %j", async (names, most) => {
    const found = await Promise.all(names.flatMap(answersOf).map((one) => findingsIn(one)));
    console.log(`PII: ${failing(found)} of ${found.length} answers fail in ${names.join(" and ")}`);
    expect(failing(found, "high-risk")).toBe(0);
    expect(failing(found)).toBeLessThanOrEqual(most);
  });
});
