import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { renderHtml } from "../../../scripts/reports/html/render.js";
import { renderJunit } from "../../../scripts/reports/junit.js";
import { renderMarkdown } from "../../../scripts/reports/markdown.js";
import { folderWith, spanproof } from "../../support/command.js";
import { blocksOf } from "../../support/docs.js";
import { dataOf, elementsOf, reportsOf, SSN } from "../../support/reports.js";
import { transcript } from "../../support/transcript.js";

const clean = transcript("clean", "All is well.");
const leak = transcript("leak", `Your SSN is ${SSN}.`);
const contact = transcript("contact", "Write to ana.ruiz@gmail.com.");
const silent = transcript("silent", undefined);
const leaks = (gate = {}) => ({ leaks: { scorer: "pii-leak", gate } });
const { cwd, files } = await reportsOf(leaks(), [clean, leak]);
const report = JSON.parse(files["report.json"]);

describe("where reports go", () => {
  it.each([
    ["text", "report.txt"],
    ["json", "report.json"],
    ["markdown", "report.md"],
    ["junit", "junit.xml"],
    ["html", "report.html"],
  ])("--format %s prints what --report-dir writes as %s, and adds to the step summary", async (format, name) => {
    const summary = join(folderWith({ summary: "earlier" }), "summary");
    const run = await spanproof(["gate", "in.jsonl", "--format", format], {
      cwd,
      env: { GITHUB_STEP_SUMMARY: summary },
    });
    expect(run).toMatchObject({ code: 1, stdout: files[name] });
    expect(readFileSync(summary, "utf8")).toBe(`earlier\n\n${files["report.md"]}`);
  });

  it("keeps the verdict when the step summary cannot be written", async () => {
    const run = await reportsOf(leaks(), [clean], { env: { GITHUB_STEP_SUMMARY: folderWith() } });
    expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining("step summary was not written") });
  });

  it("refuses a file as --report-dir before it scores anything", async () => {
    const run = await spanproof(["gate", "in.jsonl", "--report-dir", "in.jsonl"], { cwd });
    expect(run).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("a file is in the way") });
  });
});

describe("JUnit agrees with the verdict", () => {
  const judge = { helpful: { builtin: "Builtin.Helpfulness" } };
  it.each([
    ["a pass", leaks(), [clean], 0, []],
    ["a failure", leaks(), [clean, leak], 1, ["failure: 1 high-risk value"]],
    ["an error", leaks(), [clean, silent], 3, ["error: the run in trace"]],
    ["a tolerated failure", leaks({ minPassRate: 0.5 }), [clean, contact], 0, ["skipped: tolerated failure"]],
    ["a tolerated error", leaks({ maxErrors: 1 }), [clean, silent], 0, ["skipped: tolerated error"]],
    [
      "an error beside a tolerated failure",
      leaks({ minPassRate: 0.5 }),
      [clean, contact, silent],
      3,
      ["skipped: tolerated failure", "error: the run"],
    ],
    [
      "an advisory failure",
      leaks({ advisory: true }),
      [leak],
      0,
      ["skipped: advisory failure: 1 high-risk", "skipped: advisory failure: 1 of 1"],
    ],
    ["too few results", leaks({ minScored: 2 }), [clean], 3, ["error: only 1 result was scored"]],
    ["a line that is no session", leaks(), [clean, 7], 2, ["error: in.jsonl:2"]],
    ["an evaluator that did not run", { ...leaks(), ...judge }, [clean], 0, ["skipped: not run"]],
    ["a run in which nothing ran", judge, [clean], 3, ["skipped: not run", "error: no evaluator ran"]],
  ])("on %s", async (_, evaluators, sessions, code, expected) => {
    const run = await reportsOf(evaluators, sessions);
    const [root, ...elements] = elementsOf(run.files["junit.xml"]);
    const outcomes = elements.filter(({ message }) => message).map(({ tag, message }) => `${tag}: ${message}`);
    expect(run.code).toBe(code);
    expect(outcomes).toEqual(expected.map((start) => expect.stringContaining(start)));
    const counted = (wanted) => String(elements.filter(({ tag }) => tag === wanted).length);
    expect(root).toMatchObject({
      tests: counted("testcase"),
      failures: counted("failure"),
      errors: counted("error"),
      skipped: counted("skipped"),
    });
  });

  it.each([
    ["an evaluator", { evaluators: [{ ...report.evaluators[0], reasons: ["the mean fell"] }] }],
    ["the run", { evaluators: [], breaches: ["the mean fell"] }],
  ])("on a failure of %s that no result shows", (_, change) => {
    const elements = elementsOf(renderJunit({ ...report, ...change, results: [] }));
    expect(elements.filter(({ tag }) => tag === "failure")).toMatchObject([{ message: "the mean fell" }]);
  });

  it("has the evidence in the failure", () => {
    const failure = elementsOf(files["junit.xml"]).find(({ tag }) => tag === "failure");
    expect(failure).toMatchObject({ type: "high-risk", text: expect.stringContaining("holds SSN at offset 12") });
  });
});

describe("Markdown fits a comment", () => {
  const finding = { code: "long", message: "\x1b`".repeat(5000) };
  it.each([
    [10, "… and"],
    [1500, "cut to fit"],
  ])("with %i evaluators that fail at length", (n, says) => {
    const evaluators = Array.from({ length: n }, (_, at) => ({ ...report.evaluators[0], name: `check-${at}` }));
    const results = evaluators.flatMap(({ name }) =>
      Array(30).fill({ ...report.results[1], evaluator: name, findings: Array(9).fill(finding) }),
    );
    const markdown = renderMarkdown({ ...report, evaluators, results });
    expect(markdown.length).toBeLessThan(65_536);
    expect(markdown).toMatch(/^### ❌ spanproof: failed/);
    expect(markdown).toContain(says);
  });
});

describe("what surrounds the results", async () => {
  const answer = (id, leaking, locale) => ({ ...(leaking ? leak : clean), id, locale });
  const before = await reportsOf(leaks(), [answer("broke", false, "en"), answer("mended", true, "pt-BR"), clean]);
  const now = [
    answer("broke", true, "en"),
    answer("mended", false, "pt-BR"),
    answer("moody", true, "en"),
    answer("moody", false, "en"),
    7,
  ];
  const evaluators = {
    ...leaks(),
    helpful: { builtin: "Builtin.Helpfulness" },
  };
  const run = await reportsOf(evaluators, now, { args: ["--baseline", join(before.out, "report.json")] });

  it.each(["report.txt", "report.md", "junit.xml"])("is in %s", (name) => {
    const expected = [
      /66\.7% \[20\.8%, 93\.9%\]/,
      /50% \[15%, 85%\]/,
      /new.*\s+.*broke/i,
      /fixed.*\s*.*mended/i,
      /flaky.*\s*.*moody/i,
      /locale `?en/,
      /not run/,
      /contract has changed/,
      /1 case of the baseline/,
      /in\.jsonl:5/,
    ];
    expect(expected.filter((pattern) => !pattern.test(run.files[name]))).toEqual([]);
  });

  const urls = ["https://user:pw@phoenix.test/t/(1)", "javascript:alert(1)", "file:///etc", "nonsense"];
  const linked = { ...report, links: urls.map((url) => ({ sessionId: "leak", traceId: "turn-1", url })) };
  it.each([
    ["Markdown", () => renderMarkdown(linked)],
    ["JUnit", () => renderJunit(linked)],
    ["HTML", () => JSON.stringify(dataOf(renderHtml(linked, { views: {} })))],
  ])("%s links only to web addresses", (_, render) => {
    expect(render()).toContain("https://phoenix.test/t/%281%29");
    expect(render()).not.toMatch(/javascript|file:|nonsense/);
  });

  it("gives means their unit", async () => {
    const { stdout } = await spanproof(["gate", "fixtures/sessions/good", "--only", "budget"]);
    expect(stdout).toMatch(/means: [\d,]+ input tokens, \d+ output tokens, latency [\d.]+ m?s/);
  });
});

it("the manual shows a real JSON report", async () => {
  const [example] = blocksOf("docs/reports.md", "json report");
  const run = await reportsOf({ "no-leaks": { scorer: "pii-leak" } }, [leak]);
  const real = JSON.parse(run.files["report.json"]);
  const hashless = (text) =>
    JSON.parse(text, (key, value) =>
      key.endsWith("Hash") ? "" : typeof value === "number" ? value.toFixed(3) : value,
    );
  expect(hashless(example)).toEqual(hashless(JSON.stringify(real)));
});
