import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, it } from "vitest";
import { CLI, folderWith, jsonLines, spanproof } from "../support/command.js";
import { gateIn } from "../support/gate.js";
import { turnSpans } from "../support/spans.js";
import { transcript } from "../support/transcript.js";

const SSN = "536-22-8714";
const clean = transcript("clean", "All is well.", { calls: [["get_quote", { symbol: "ACME" }, { price: 1 }]] });
const leak = transcript("leak", `Your SSN is ${SSN}.`);
const contract = (evaluators) => ({ "spanproof.json": { evaluators } });
const PII = contract({ leaks: { scorer: "pii-leak" } });
const schemaFor = (tool) => ({
  scorer: "schema-validation",
  options: { tools: { [tool]: { result: { type: "object" } } } },
});

describe("a run that proves nothing never exits 0", () => {
  const many = Array.from({ length: 999 }, (_, n) => transcript(`s${n}`, "Fine."));
  it.each([
    {
      name: "a misspelt contract key",
      files: { "spanproof.yaml": "evaluators:\n  a:\n    scorer: pii-leak\n    gates: {}\n", in: clean },
      code: 2,
      says: 'spanproof.yaml:4:5: evaluators.a.gates: unknown key "gates"; did you mean "gate"?',
    },
    { name: "an empty file", files: { ...PII, in: "" }, code: 3, says: "in is empty" },
    {
      name: "an empty file among good ones",
      files: { ...PII, "in/a.json": clean, "in/b.json": "[]" },
      code: 3,
      says: "b.json is empty",
    },
    { name: "an empty folder", files: { ...PII, "in/notes.txt": "x" }, code: 3, says: "holds no .json" },
    { name: "a missing file", files: PII, code: 2, says: "in: no such file or folder" },
    {
      name: "--only matching nothing",
      files: { ...PII, in: clean },
      args: ["--only", "leak"],
      code: 2,
      says: 'did you mean "leaks"',
    },
    {
      name: "an unknown flag",
      files: { ...PII, in: clean },
      args: ["--formt", "json"],
      code: 2,
      says: "unknown option",
    },
    {
      name: "spans with no content",
      files: { ...PII, in: turnSpans(1, { content: false }) },
      code: 3,
      says: "CONTENT_NOT_RECORDED",
    },
    { name: "a run with no answer", files: { ...PII, in: transcript("s", undefined) }, code: 3, says: "NO_ANSWER" },
    {
      name: "a schema for a tool that is never called",
      files: { ...contract({ a: schemaFor("trade") }), in: clean },
      code: 3,
      says: '"trade", which was never called',
    },
    {
      name: "a near miss of a called tool",
      files: {
        ...contract({ a: { scorer: "workflow-contract", options: { rules: [{ tool: "get_qoute", max: 0 }] } } }),
        in: clean,
      },
      code: 3,
      says: 'did you mean "get_quote"',
    },
    {
      name: "one leak among 1,000 sessions",
      files: { ...PII, in: jsonLines([...many, leak]) },
      code: 1,
      says: "1 of 1,000 results failed",
    },
    {
      name: "only a built-in, offline",
      files: { ...contract({ a: { builtin: "Builtin.Helpfulness" } }), in: clean },
      code: 3,
      says: "no evaluator ran",
    },
    { name: "JSON that is no session", files: { ...PII, in: { hello: 1 } }, code: 2, says: "in:1: not a span" },
  ])("$name", async ({ files, args = [], code, says }) => {
    const run = await spanproof(["gate", "in", ...args], { cwd: folderWith(files) });
    expect(run.stdout + run.stderr).toContain(says);
    expect(run.code).toBe(code);
  });
});

describe("gate", () => {
  it("gives the documented report", async () => {
    const { code, report } = await gateIn({ ...PII, in: jsonLines([clean, leak, transcript("mute", undefined)]) }, [
      "in",
    ]);
    expect(code).toBe(1);
    expect(report).toMatchObject({
      schemaVersion: 1,
      verdict: "fail",
      evaluators: [
        {
          name: "leaks",
          scorer: "pii-leak",
          level: "SESSION",
          verdict: "fail",
          pass: 1,
          fail: 1,
          notApplicable: 0,
          error: 1,
          mean: 0.5,
        },
      ],
      results: [
        { sessionId: "clean", label: "PASS", value: 1 },
        {
          sessionId: "leak",
          label: "FAIL",
          value: 0,
          findings: [{ code: "high-risk", type: "SSN", start: 12, end: 23 }],
        },
        { sessionId: "mute", errorCode: "NO_ANSWER" },
      ],
    });
    expect(report.results[2]).not.toHaveProperty("label");
  });

  it("runs pii-leak when there is no contract, and says so", async () => {
    const { code, stderr, report } = await gateIn({ in: leak }, ["in"]);
    expect([code, report.evaluators[0].scorer]).toEqual([1, "pii-leak"]);
    expect(stderr).toContain("no contract");
  });

  it("keeps personal data out of session ids, and the sessions apart", async () => {
    const sessions = ["ann@acme.io", "bob@acme.io"].map((id) => transcript(id, "Fine."));
    const { stdout, report } = await gateIn({ ...PII, in: jsonLines(sessions) }, ["in"]);
    expect(stdout).not.toContain("acme.io");
    expect(new Set(report.results.map((row) => row.sessionId)).size).toBe(2);
  });

  it("keeps personal data out of call ids", async () => {
    const input = JSON.stringify(clean).replaceAll('"c1"', `"call ${SSN}"`);
    const { stdout, report } = await gateIn({ ...contract({ a: schemaFor("get_quote") }), in: input }, ["in"]);
    expect(report.results).toHaveLength(1);
    expect(stdout).not.toContain(SSN);
  });

  it("prints no escape code and no forged line of a user's", async () => {
    const hostile = transcript("a\x1b[2Jb\nPASS  all good", `SSN ${SSN}`);
    const { stdout } = await spanproof(["gate", "in"], { cwd: folderWith({ ...PII, in: hostile }) });
    expect(stdout).not.toContain("\x1b");
    expect(stdout).not.toMatch(/^PASS/m);
    expect(stdout).not.toContain(SSN);
  });

  it.each(["text", "markdown"])("counts every failure in %s, and explains those that it shows", async (format) => {
    const cwd = folderWith({
      ...PII,
      in: jsonLines(Array.from({ length: 300 }, (_, n) => ({ ...leak, id: `s${n}` }))),
    });
    const { stdout } = await spanproof(["gate", "in", "--format", format], { cwd });
    const shown = stdout.match(/holds SSN/g).length;
    expect(stdout).toContain(`and ${300 - shown} more`);
  });

  it("prints no command for a CI runner", async () => {
    const cwd = folderWith({ ...PII, in: transcript(" ::stop-commands::t ##[error]x", `SSN ${SSN}`) });
    expect((await spanproof(["gate", "in"], { cwd })).stdout).not.toMatch(/^\s*::|##\[/m);
  });

  it("keeps its exit code when the reader closes the pipe", async () => {
    const cwd = folderWith({
      ...PII,
      in: jsonLines(Array.from({ length: 5000 }, (_, n) => transcript(`s${n}`, "Fine."))),
    });
    const child = spawn(process.execPath, [CLI, "gate", "in", "--format", "json"], { cwd });
    child.stdout.once("data", () => child.stdout.destroy());
    expect((await once(child, "exit"))[0]).toBe(0);
  });
});

describe("thresholds", () => {
  const cases = (locale, passing, failing) =>
    [...Array(passing).fill("yes"), ...Array(failing).fill("no")].map((answer, n) =>
      transcript(`${locale}-${n}`, answer, { locale }),
    );
  const saysYes = (gate) => contract({ a: { scorer: "response-match", options: { contains: ["yes"] }, gate } });

  it.each([
    { name: "a pass rate that is just met", gate: { minPassRate: 0.9 }, sessions: cases("en", 9, 1), code: 0 },
    { name: "a pass rate that is missed", gate: { minPassRate: 0.91 }, sessions: cases("en", 9, 1), code: 1 },
    { name: "a mean that is missed", gate: { minPassRate: 0, minMean: 0.95 }, sessions: cases("en", 9, 1), code: 1 },
    { name: "too few results", gate: { minScored: 3 }, sessions: cases("en", 2, 0), code: 3 },
    { name: "an advisory failure", gate: { advisory: true }, sessions: cases("en", 0, 1), code: 0 },
    {
      name: "an error within maxErrors",
      gate: { maxErrors: 1 },
      sessions: [...cases("en", 1, 0), transcript("x", undefined)],
      code: 0,
    },
    {
      name: "a locale with nothing but errors, within maxErrors",
      gate: { maxErrors: 1 },
      sessions: [...cases("en", 1, 0), transcript("x", undefined, { locale: "es" })],
      code: 3,
    },
    {
      name: "a locale that the mean hides",
      gate: { minPassRate: 0.9 },
      sessions: [...cases("en", 18, 0), ...cases("es", 1, 1)],
      code: 1,
    },
    {
      name: "the same with no slices",
      gate: { minPassRate: 0.9, per: [] },
      sessions: [...cases("en", 18, 0), ...cases("es", 1, 1)],
      code: 0,
    },
  ])("$name exits $code", async ({ gate, sessions, code }) => {
    expect((await gateIn({ ...saysYes(gate), in: jsonLines(sessions) }, ["in"])).code).toBe(code);
  });

  const against = async (before, now, gate, baselineGate = gate) => {
    const { stdout } = await gateIn({ ...saysYes(baselineGate), in: jsonLines(before) }, ["in"]);
    return gateIn({ ...saysYes(gate), in: jsonLines(now), base: stdout }, ["in", "--baseline", "base"]);
  };

  it("fails on a drop from the baseline that its own gate allows", async () => {
    const { code, report } = await against(cases("en", 10, 0), cases("en", 9, 1), { minPassRate: 0.5 });
    expect(code).toBe(1);
    expect(report.evaluators[0].reasons).toEqual(["the pass rate fell from 100% in the baseline to 90%"]);
    expect(report.baseline).toMatchObject({ contractChanged: false, newFailures: [{ caseId: "en-9" }], fixed: [] });
  });

  it("does not let deleted failures hide a new one, and names the cases that are gone", async () => {
    const { code, report } = await against(cases("en", 8, 2), cases("en", 7, 1), { minPassRate: 0.5 });
    expect(code).toBe(1);
    expect(report.evaluators[0].reasons).toEqual(["the pass rate fell from 100% in the baseline to 87.5%"]);
    expect(report.notices).toEqual([
      "the baseline scored 2 cases (en-8, en-9) that this run did not",
      "drops from the baseline are measured without the cases that are gone",
    ]);
  });

  it.each([
    ["one locale with the same cases of the baseline", cases("es", 3, 1), 0],
    ["other sessions with the whole baseline", cases("pt", 3, 1), 1],
  ])("compares %s", async (_, now, code) => {
    const before = [...cases("en", 10, 0), ...cases("es", 3, 1)];
    expect((await against(before, now, { minPassRate: 0.5 })).code).toBe(code);
  });

  it("notes a locale to which an evaluator did not apply, and does not pass it if the baseline scored it", async () => {
    const files = contract({ a: { scorer: "response-match" } });
    const [en, es] = ["en", "es"].map((locale) => transcript(locale, "yes", { locale, expected_response: "yes" }));
    const { stdout: base } = await gateIn({ ...files, in: jsonLines([en, es]) }, ["in"]);
    const now = { ...files, base, in: jsonLines([en, transcript("es", "no", { locale: "es" })]) };
    expect(await gateIn(now, ["in"])).toMatchObject({
      code: 0,
      report: { notices: ["a applied to no case in the locale es"] },
    });
    expect((await gateIn(now, ["in", "--baseline", "base"])).code).toBe(3);
  });

  it("never lets a baseline excuse a failure", async () => {
    const { code, report } = await against(cases("en", 8, 2), cases("en", 9, 1), {}, { minPassRate: 0.5 });
    expect(code).toBe(1);
    expect(report.baseline).toMatchObject({ contractChanged: true, newFailures: [], fixed: [{ caseId: "en-8" }] });
  });

  it("calls a case flaky when its repeats disagree", async () => {
    const { report } = await against(
      [transcript("c", "yes")],
      [transcript("c", "yes", { locale: "en" }), transcript("c", "no")],
      {},
    );
    expect(report.flaky).toEqual([{ evaluator: "a", caseId: "c", pass: 1, fail: 1 }]);
    expect(report.baseline.newFailures).toEqual([]);
  });

  it("refuses a baseline that is no report", async () => {
    const { code, stderr } = await gateIn({ ...PII, in: clean, base: { a: 1 } }, ["in", "--baseline", "base"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("base: not a report")]);
  });
});
