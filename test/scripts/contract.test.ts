import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadContract } from "../../scripts/contract/load.js";
import { folderWith } from "../support/command.js";

const load = (text, files = {}) => loadContract(join(folderWith({ "c.yaml": text, ...files }), "c.yaml"));
const evaluator = (body) => `evaluators:\n  a: ${body}\n`;

describe("a wrong contract names its line and cause", () => {
  it.each([
    ["", /c.yaml: the contract is empty/],
    ["evaluator:\n  a: {}\n", /c.yaml:1:1: evaluator: unknown key "evaluator"; did you mean "evaluators"/],
    ["evaluators: {}\n", /:1:1: evaluators: name at least one/],
    [`${evaluator("{ scorer: pii-leak }")}  a: { scorer: pii-leak }\n`, /:3:3: Map keys must be unique/],
    ["evaluators:\n  ../up: { scorer: pii-leak }\n", /:2:3: .*a name starts with a letter/],
    [evaluator("{ scorer: pii-leaks }"), /:2:8: .*did you mean "pii-leak"/],
    [evaluator("{ scorer: constructor }"), /unknown scorer/],
    [evaluator("{}"), /exactly one of scorer and builtin/],
    [evaluator("{ builtin: Builtin.Helpfullness }"), /did you mean "Builtin.Helpfulness"/],
    [evaluator("{ scorer: response-match, level: SESSION }"), /runs at TRACE, not SESSION/],
    [evaluator("{ scorer: pii-leak, gate: { minPassRate: 95 } }"), /gate.minPassRate: Too big/],
    [evaluator("\n    scorer: pii-leak\n    options:\n      alow: []"), /:5:7: .*did you mean "allow"/],
    [
      evaluator("{ scorer: workflow-contract, options: { rules: [{ tool: a, require: b }] } }"),
      /rules\[0\].require: .*"requires"/,
    ],
    [
      evaluator("{ scorer: schema-validation, options: { tools: { a: { result: ./x.json } } } }"),
      /x.json: no such file/,
    ],
    [evaluator("{ scorer: ./missing.ts }"), /missing.ts/],
  ])("%j", async (text, says) => {
    await expect(load(text)).rejects.toThrow(says);
  });
});

describe("the contract's hash", () => {
  const text = evaluator("{ scorer: schema-validation, options: { tools: { a: { result: ./x.json } } } }");
  const hashOf = async (contract, type = "object") => (await load(contract, { "x.json": { type } })).hash;

  it("ignores comments, a BOM and line endings", async () => {
    expect(await hashOf(`\ufeff# note\r\n${text.replaceAll("\n", "\r\n")}`)).toBe(await hashOf(text));
  });

  it("covers the files that options name", async () => {
    expect(await hashOf(text, "array")).not.toBe(await hashOf(text));
  });
});
