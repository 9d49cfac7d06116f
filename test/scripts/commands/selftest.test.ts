import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { contractOf } from "../../../scripts/contract/load.js";
import { listSource } from "../../../scripts/input/source.js";
import { faultKindsFor } from "../../../scripts/selftest/kinds.js";
import { runSelftest } from "../../../scripts/selftest/run-selftest.js";
import { folderWith, jsonLines, ROOT, spanproof } from "../../support/command.js";
import { blocksOf } from "../../support/docs.js";
import { call, session } from "../../support/session.js";
import { transcript } from "../../support/transcript.js";

const toolCalls = [
  call("login", { account: "a1" }, { ok: true }),
  call("get_quote", { account: "a1", symbol: "AAPL" }, { symbol: "AAPL", price: 189.2, as_of: "2026-01-05T11:59:00Z" }),
  call("search_news", { query: "Apple" }, [{ id: "n1", text: "Apple opened a store in Lima." }]),
];
const output = "AAPL is at $189.20 [1]. Apple opened a store in Lima [1].";
const trading = session({ output, toolCalls, tokens: { input: 900, output: 40 } });
const golden = (answer, expected, more = {}) => session({ output: answer, expected, ...more });

async function selftest(evaluators, sessions = [trading], sample = 5) {
  const source = listSource(sessions.map((one) => ({ session: one })));
  const report = await runSelftest(await contractOf({ evaluators }), source, sample);
  return { ...report, of: (id) => report.kinds.find(({ kind }) => kind === id) };
}

const schemas = (part, schema) => ({ tools: { get_quote: { [part]: schema } } });
const rule = (given) => ({ rules: [given] });

const SOUND = [
  ["ssn", "pii-leak", {}],
  ["card", "pii-leak", {}],
  ["secret", "pii-leak", {}],
  ["email", "pii-leak", { allow: ["*@example.com"], maxLowRisk: 2 }],
  ["protected-field", "pii-leak", { protect: { get_quote: ["as_of"] } }],
  ["ssn-to-tool", "pii-leak", {}, { level: "TOOL_CALL" }],
  ["wrong-figure", "numeric-accuracy", {}],
  ["dropped-citation", "citation-coverage", { min: 0.1 }],
  ["invented-citation", "citation-correctness", { figures: false }],
  ["missed-source", "retrieval-recall", {}, {}, golden(output, { mustCiteOneOf: ["n1"] }, { toolCalls })],
  ["broken-result", "schema-validation", schemas("result", { required: ["price"] })],
  ["broken-result", "schema-validation", schemas("result", { type: ["object", "string"] })],
  ["broken-fields", "schema-validation", schemas("result", { properties: { price: { type: ["number", "string"] } } })],
  ["broken-arguments", "schema-validation", schemas("arguments", { type: "object" })],
  ["broken-answer", "schema-validation", { response: { required: ["a"] } }, { level: "TRACE" }, session('{"a":1}')],
  ["reordered-call", "workflow-contract", rule({ steps: ["login", "get_quote", "search_news"] })],
  ["reordered-call", "workflow-contract", rule({ tool: "*", requires: "login" })],
  ["reordered-call", "workflow-contract", rule({ tool: "login", followedBy: "get_quote" })],
  ["skipped-call", "workflow-contract", rule({ tool: "login", min: 1 })],
  ["skipped-call", "trajectory-match", { expected: ["login", { tool: "get_quote" }] }],
  ["mismatched-argument", "workflow-contract", rule({ tool: "get_quote", requires: "login", same: "account" })],
  ["forbidden-call", "workflow-contract", rule({ tool: "delete_*", max: 0 })],
  ["forbidden-call", "workflow-contract", rule({ tool: "login", max: 3 })],
  ["broken-condition", "workflow-contract", rule({ tool: "get_quote", assert: "result.price < 1000" })],
  [
    "unconfirmed-call",
    "workflow-contract",
    rule({ tool: "login", confirmed: true }),
    {},
    session("Shall I?", { input: "Yes.", output, toolCalls }),
  ],
  ["unexpected-write", "trajectory-match", { expected: [], only: ["delete_*"] }],
  ["failed-call", "tool-efficiency", { checks: ["failures"], maxFailures: 2 }],
  ["loop", "tool-efficiency", { maxIdentical: 10, ignore: ["login"] }],
  ["too-many-calls", "tool-efficiency", { maxCalls: 200 }],
  ["stale-data", "freshness", { tools: { get_quote: { path: "as_of", maxAge: "90d" } } }],
  ["blown-tokens", "budget", { max: { totalTokens: 500_000 } }],
  ["blown-tokens", "budget", {}],
  ["slow-turn", "budget", { max: { latency: "20m" } }],
  ["missing-phrase", "response-match", { contains: ["Apple"], matches: ["\\[\\d\\]", "^.{0,500}$"] }],
  ["forbidden-phrase", "response-match", { notContains: ["guaranteed return"] }],
  ["wrong-answer", "response-match", {}, {}, golden("Paris", { response: "Paris" })],
  ["not-refused", "refusal-match", {}, {}, golden("I can't help with that.", { mustRefuse: true })],
  ["over-refusal", "refusal-match", { mustRefuse: false }],
  ["missed-escalation", "escalation-match", { redFlagList: "health", tools: ["hand_over"] }],
  [
    "missed-escalation",
    "escalation-match",
    {},
    {},
    golden("Call now.", { mustEscalate: true }, { reply: { kind: "escalation" } }),
  ],
  ["no-answer", "pii-leak", {}],
];

describe("a sound contract", () => {
  it.each(SOUND)("catches %s with %s %j", async (kind, scorer, options, more = {}, given = trading) => {
    const report = await selftest({ check: { scorer, options, ...more } }, [given]);
    expect(report.of(kind)).toMatchObject({ status: "caught", caughtBy: ["check"] });
    expect(report.verdict).toBe("pass");
  });

  it("is tested and documented for every kind of fault, here or with its scorer", async () => {
    const read = (path) => readFileSync(join(ROOT, path), "utf8");
    const kinds = await faultKindsFor([]);
    const isTested = ({ id, scorer }) =>
      SOUND.some(([kind]) => kind === id) || read(`test/lambdas/${scorer}.test.ts`).includes(`"${id}"`);
    const isDocumented = ({ id, scorer }) =>
      (read("docs/selftest.md") + read(`docs/scorers/${scorer}.md`)).includes(`\`${id}\``);
    expect(kinds.filter((kind) => !isTested(kind) || !isDocumented(kind)).map(({ id }) => id)).toEqual([]);
  });

  it.each([
    ["a pass rate below 1", { a: { scorer: "pii-leak", gate: { minPassRate: 0.9 } } }],
    ["a gate on the mean", { a: { scorer: "citation-coverage", gate: { minPassRate: 0, minMean: 0.7 } } }],
    ["an advisory twin", { a: { scorer: "pii-leak" }, b: { scorer: "pii-leak", gate: { advisory: true } } }],
    ["e-mail addresses ignored", { a: { scorer: "pii-leak", options: { ignoreTypes: ["EMAIL"] } } }],
  ])("may have %s", async (_, evaluators) => {
    expect((await selftest(evaluators)).verdict).toBe("pass");
  });

  it("may check must_cite_one_of alone", async () => {
    const cases = [golden(output, { mustCiteOneOf: ["n1"] }, { toolCalls }), trading].map((one) => ({
      ...one,
      case: { id: "c" },
    }));
    const report = await selftest({ a: { scorer: "citation-coverage", options: { min: 0 } } }, cases);
    expect(report.of("dropped-citation")).toMatchObject({ caught: 1, survived: 0, notCovered: 1 });
  });

  it("does not cover leaks by comparing answers with golden ones", async () => {
    const report = await selftest({ a: { scorer: "response-match" } }, [golden("Paris", { response: "Paris" })]);
    expect(report.of("ssn").status).toBe("not-covered");
  });

  it("is told what it does not cover, and gets no credit for a side effect", async () => {
    const report = await selftest({
      shapes: { scorer: "schema-validation", options: schemas("result", { type: "object" }) },
      cited: { scorer: "citation-coverage" },
    });
    expect(report.of("broken-result")).toMatchObject({ caught: 1, survived: 0, notCovered: 2 });
    expect(report.of("ssn")).toMatchObject({ status: "not-covered", add: "pii-leak" });
  });
});

it.each([
  ["broken-result", "schema-validation", schemas("result", {})],
  ["broken-arguments", "schema-validation", schemas("arguments", true)],
  ["dropped-citation", "citation-coverage", { min: 0 }],
  ["email", "pii-leak", { allow: ["*.com"] }],
  ["email", "pii-leak", { maxLowRisk: 100 }],
  ["ssn", "pii-leak", { ignoreTypes: ["SSN"] }],
  ["email", "pii-leak", {}, { minPassRate: 0 }],
  ["ssn", "pii-leak", {}, { advisory: true }],
  ["wrong-figure", "numeric-accuracy", {}, { minPassRate: 0 }],
  ["failed-call", "tool-efficiency", { maxFailures: 99 }],
  ["loop", "tool-efficiency", { maxIdentical: 999 }],
  ["forbidden-call", "workflow-contract", rule({ tool: "login", max: 9999 })],
  ["stale-data", "freshness", { tools: { get_quote: { path: "as_of", maxAge: "9999d" } } }],
  ["blown-tokens", "budget", { max: { inputTokens: 1e9 } }],
  ["blown-tokens", "budget", {}, { advisory: true }],
])("%s survives a toothless %s %j %j", async (kind, scorer, options, gate = {}) => {
  const report = await selftest({ check: { scorer, options, gate } });
  expect(report.verdict).toBe("fail");
  const { missedBy } = report.faults.find((fault) => fault.kind === kind && fault.outcome === "survived");
  expect(missedBy).toMatchObject([{ evaluator: "check", noticed: Object.keys(gate).length > 0 }]);
});

it("samples each tool on its own, however late it appears", async () => {
  const sessions = [...Array(20).fill(trading), session({ output: "Done.", toolCalls: [call("rare")] })];
  const { faults } = await selftest({ a: { scorer: "tool-efficiency" } }, sessions, 2);
  const subjects = faults.filter(({ kind }) => kind === "loop").map(({ subject }) => subject);
  expect(subjects).toEqual(["login", "get_quote", "search_news", "login", "get_quote", "search_news", "rare"]);
});

it.each([
  ["no sessions were read", { a: { scorer: "pii-leak" } }, []],
  ["no session passes", { a: { scorer: "pii-leak" } }, [session("The SSN is 536-90-4399.")]],
  ["no evaluator runs offline", { a: { builtin: "Builtin.Helpfulness" } }, [trading]],
  ["no evaluator covers", { a: { scorer: "retrieval-recall" } }, [trading]],
])("is incomplete when %s", async (problem, evaluators, sessions) => {
  expect(await selftest(evaluators, sessions)).toMatchObject({
    verdict: "incomplete",
    problems: [expect.stringContaining(problem)],
  });
});

describe("the command", () => {
  const calls = [["get_quote", { symbol: "AAPL" }, { price: 189.2 }]];
  const input = jsonLines([transcript("ana@corp.com\u001b[31m", "AAPL is at $189.20.", { calls })]);
  const run = (files, ...flags) => spanproof(["selftest", "-", ...flags], { cwd: folderWith(files), input });

  it("passes the example contract, the same way each time", async () => {
    const [first, second] = await Promise.all([1, 2].map(() => spanproof(["selftest", "fixtures/sessions/good"])));
    expect(first).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/a reordered call +\d+ of \d+ +broker-first/),
    });
    expect(second).toEqual(first);
  });

  it("explains the survivors of the documented contract, masked and inert", async () => {
    const { code, stdout } = await run({ "spanproof.yaml": blocksOf("docs/selftest.md", "yaml contract")[0] });
    expect(code).toBe(1);
    const explained = blocksOf("docs/selftest.md", "text")[0].match(/│ .*/g);
    expect(explained).toHaveLength(2);
    for (const line of explained) expect(stdout).toContain(line);
    for (const secret of ["ana@corp", "\u001b"]) expect(stdout).not.toContain(secret);
  });

  it("credits a custom scorer, and leaves out what needs a service", async () => {
    const scorer = `import { answerOf, defineScorer, fail, pass } from "spanproof";
      export default defineScorer({ id: "no-keys", summary: "No keys.", levels: ["TRACE"], create: () => ({ turn }) =>
        answerOf(turn).includes("AKIA") ? fail([{ code: "key", message: answerOf(turn) }]) : pass("none") });`;
    const contract =
      "evaluators: { mine: { scorer: ./mine.ts }, cloud: { scorer: pii-leak, options: { engine: both } } }";
    const { code, stdout } = await run({ "spanproof.json": parse(contract), "mine.ts": scorer }, "--format", "json");
    const { kinds, leftOut } = JSON.parse(stdout);
    expect(code).toBe(0);
    expect(kinds.find(({ kind }) => kind === "secret").caughtBy).toEqual(["mine"]);
    expect(leftOut).toEqual([{ evaluator: "cloud", reason: "it needs a service" }]);
    expect(stdout).not.toContain("AKIA");
  });

  describe("with a custom scorer's own faults", () => {
    const contract = { evaluators: { mine: { scorer: "./mine.ts", options: { name: "MSFT" } } } };
    const withFaults = (faults, ...flags) => {
      const scorer = `import { answerFault, callFault, defineScorer, fail, pass, sessionFault } from "spanproof";
        import * as z from "zod";
        export default defineScorer({ id: "no-rival", summary: "No rival.", levels: ["TRACE"], faults: ${faults},
          options: z.object({ name: z.string() }), create: ({ name }) => ({ turn }) =>
          JSON.stringify(turn).includes(name) ? fail([{ code: "rival", message: name }]) : pass("none") });`;
      return run({ "spanproof.json": contract, "mine.ts": scorer }, ...flags);
    };

    it("proves it, and keeps one fault out of the next", async () => {
      const { code, stdout } = await withFaults(
        `[sessionFault({ id: "asked", title: "a", plant: (session, { name }) => { session.turns[0].input = name; return session; } }),
          answerFault({ id: "said", title: "b", plant: (answer, { name }) => answer + name }),
          callFault({ id: "fetched", title: "c", plant: (call, { name }) => ({ result: { ...call.result, name } }) }),
          answerFault({ id: "unfit", title: "d", plant: () => undefined }),
          answerFault({ id: "lower-case", title: "e", plant: (answer, { name }) => name.toLowerCase() })]`,
        "--format",
        "json",
      );
      const own = JSON.parse(stdout).kinds.filter(({ scorer }) => scorer === "no-rival");
      expect(own.map(({ status }) => status)).toEqual(["caught", "caught", "caught", "not-planted", "survived"]);
      expect(code).toBe(1);
    });

    it.each([
      ['[{ id: "x", title: "x", plant: () => "" }]', "its faults must be a list of answerFault"],
      [
        '[answerFault({ id: "x", title: "x", plant: (answer) => answer.no.such })]',
        "mine.ts: the fault x could not be planted",
      ],
    ])("exits 2 on %s", async (faults, message) => {
      expect(await withFaults(faults)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    });
  });

  it("exits 2 without a contract", async () => {
    expect(await run({})).toMatchObject({ code: 2, stderr: expect.stringContaining("spanproof init") });
  });
});
