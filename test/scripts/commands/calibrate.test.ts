import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DEFAULT_MODEL } from "../../../lambdas/judge/model.js";
import { folderWith, jsonLines, ROOT, spanproof } from "../../support/command.js";
import { converseServer } from "../../support/converse.js";

/** `n` cases, half of each label, of which the judge gets the first `wrong` wrong. */
const rows = (dimension, { n = 20, wrong = 0, ...more } = {}) =>
  Array.from({ length: n }, (_, index) => ({
    case_id: `c${index}`,
    dimension,
    human: index % 2,
    judge: (index + Number(index < wrong)) % 2,
    judge_model: DEFAULT_MODEL,
    ...more,
  }));
const table = (labels, delimiter) =>
  [Object.keys(labels[0]), ...labels.map(Object.values)].map((cells) => `${cells.join(delimiter)}\r\n`).join("");
const withSelfHarm = (labels) => [...labels, ...rows("self_harm")];
const calibrate = (content, args = [], env = {}) =>
  spanproof(["calibrate", "labels.jsonl", ...args], { cwd: folderWith({ "labels.jsonl": content }), env });

it("prints what the manual shows for the example", async () => {
  const page = readFileSync(join(ROOT, "docs/calibration.md"), "utf8");
  const [, file, shown] = /```console\n\$ npx spanproof calibrate (\S+)\n([^`]+)```/.exec(page);
  expect(await spanproof(["calibrate", join(ROOT, file)], { cwd: folderWith() })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(shown),
  });
});

it.each([
  ["kappa at the limit", rows("escalation", { wrong: 2 }), undefined],
  ["a weak dimension that is not about safety", [...rows("escalation"), ...rows("tone", { wrong: 10 })], undefined],
  [
    "another region's profile of the model",
    rows("escalation", { judge_model: DEFAULT_MODEL.replace("global", "eu") }),
    undefined,
  ],
  ["kappa below the limit", rows("escalation", { wrong: 4 }), /kappa is 0.600, below 0.8/],
  ["no labels", [], /no labels/],
  ["a model's labels", rows("escalation", { labelled_by: "model" }), /every row is model-labelled/],
  ["a model's labels under another spelling", rows("escalation", { labelledBy: "model" }), /model-labelled/],
  ...[
    "llm_judge",
    "GPT4o",
    "AI",
    "Claude Sonnet",
    "claude",
    " Nova",
    "Claude Code",
    "claude_3",
    "Anthropic",
    "o3-mini",
    "mistral-large",
    "amazon.nova-pro-v1:0",
    "Qwen2.5",
    "automated",
    "judge",
  ].map((by) => [by, rows("escalation", { labelled_by: by }), /model-labelled/]),
  ["a model as the annotator", rows("escalation", { annotator: "gemini" }), /model-labelled/],
  ...["Claude Aimé", "Jean-Claude", "Gemma Ruiz", "phil", "ana@google.com", "agent 12", "human"].map((by) => [
    by,
    rows("escalation", { labelled_by: by }),
    undefined,
  ]),
  [
    "too few labels beside a model's",
    rows("escalation", { n: 30 }).map((row, at) => (at < 10 ? row : { ...row, labelled_by: "Model" })),
    /10 labelled cases/,
  ],
  ["too few labels", rows("escalation", { n: 19 }), /19 labelled cases/],
  ["an undefined kappa", rows("escalation", { human: 1, judge: 1 }), /undefined/],
  ["another model", rows("escalation", { judge_model: "other" }), /for the judge model other/],
  ["mixed models", [...rows("escalation", { n: 10 }), ...rows("escalation", { n: 10, judge_model: "other" })], /mix/],
])("decides a release on %s", async (_, labels, breach) => {
  const args = ["--lane", "release", "--format", "json"];
  const { code, stdout } = await calibrate(jsonLines(withSelfHarm(labels)), args, { JUDGE_MODEL: DEFAULT_MODEL });
  expect(JSON.parse(stdout).breaches).toEqual(breach ? [expect.stringMatching(breach)] : []);
  expect(code).toBe(breach ? 1 : 0);
});

it.each([
  [jsonLines(rows("escalaton")), /labels.jsonl:1: .* nearly the safety dimension "escalation"/],
  [table(rows("tone", { judge: "" }), ","), /labels.jsonl:2: judge/],
  [table(rows("tone", { judge: "0,5" }), ","), /labels.jsonl:2: the row has 6 fields/],
  ["case_id,dimension,human\n", /labels.jsonl:1: the header lacks judge, judge_model/],
])("refuses a slip in the labels (%#)", async (content, problem) => {
  expect(await calibrate(content)).toMatchObject({ code: 2, stderr: expect.stringMatching(problem) });
});

it("only warns by default", async () => {
  const { code, stdout } = await calibrate(jsonLines(rows("escalation", { wrong: 10 })));
  expect(stdout).toMatch(/WARN +escalation \(safety\) +20 +50% +0.000/);
  expect(code).toBe(0);
});

it.each([
  ["a BOM, CRLF and blank lines", (labels) => `\ufeff${jsonLines(labels).replaceAll("\n", "\r\n\r\n")}`],
  ["CSV", (labels) => table(labels, ",")],
  ["CSV with a title, semicolons and empty rows", (labels) => `\ufeffLabels\r\n${table(labels, ";")};;;;\r\n`],
  ["tabs and titles in capitals", (labels) => table(labels, "\t").replace("judge_model", '"Judge Model"')],
  ["a JSON array", (labels) => JSON.stringify(labels, null, 2)],
  [
    "labels as text",
    (labels) =>
      jsonLines(labels.map((row) => ({ ...row, human: `${row.human}.0`, judge: row.judge ? "TRUE" : false }))),
  ],
])("reads %s like a clean file", async (_, write) => {
  const labels = rows("escalation", { wrong: 2 });
  expect(await calibrate(write(labels))).toEqual(await calibrate(jsonLines(labels)));
});

const [first, second] = rows("escalation");
it.each([
  [`${jsonLines([first])}{"case_id":`, "labels.jsonl:2: the JSON is cut off"],
  [jsonLines([first, { ...second, human: null }]), "labels.jsonl:2: human: expected a number"],
  [jsonLines([first, { ...second, judge: " " }]), "labels.jsonl:2: judge: this is empty"],
  [jsonLines([{ ...first, judge_model: undefined }]), "labels.jsonl:1: judge_model: this is required"],
  [jsonLines([first, first]), "labels.jsonl:2: this case already has a label for escalation at labels.jsonl:1"],
  [jsonLines([first, { ...second, human: "yes" }]), "labels.jsonl:2: escalation mixes numbers and words"],
  [jsonLines([{ ...first, human: "N/A" }]), "labels.jsonl:1: human: the label is missing"],
  ["\n", "labels.jsonl: there are no labels"],
])("names the place of bad input %#", async (content, message) => {
  expect(await calibrate(content)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

describe("gate --lane release", () => {
  const calibration = { labels: "labels.jsonl" };
  it.each([
    ["a calibrated judge", calibration, withSelfHarm(rows("escalation")), 0],
    ["the contract's own safety dimensions", { ...calibration, safety: ["faithfulness"] }, rows("faithfulness"), 0],
    ["a judge that disagrees", calibration, withSelfHarm(rows("escalation", { wrong: 4 })), 1],
    [
      "labels for another model than the contract's",
      calibration,
      withSelfHarm(rows("escalation", { judge_model: "other" })),
      1,
    ],
    ["a judge without calibration", undefined, [], 1],
    ["a missing file", { labels: "gone.jsonl" }, [], 2],
  ])("decides on %s", async (_, calibration, labels, exit) => {
    const server = await converseServer();
    const cwd = folderWith({
      "evals/spanproof.json": { evaluators: { graded: { scorer: "judge" } }, calibration },
      "evals/labels.jsonl": jsonLines(labels),
      "s.jsonl": {
        id: "s1",
        messages: [
          { role: "user", content: "Hi" },
          { role: "assistant", content: "Hello" },
        ],
      },
    });
    const args = ["gate", "s.jsonl", "--config", "evals/spanproof.json", "--lane", "release"];
    const { code, stdout, stderr } = await spanproof(args, { cwd, env: { AWS_ENDPOINT_URL: server.url } });
    server.close();
    expect(code, stdout + stderr).toBe(exit);
    if (exit === 1) expect(stdout).toMatch(/calibrat/);
  });
});
