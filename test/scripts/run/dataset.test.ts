import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { inLocales, readDatasets } from "../../../scripts/run/dataset.js";
import { folderWith, jsonLines } from "../../support/command.js";
import { blocksOf } from "../../support/docs.js";
import { caseOf, project, runningAgent } from "./support.js";

const read = async (content, name = "cases.jsonl") =>
  (await readDatasets([join(folderWith({ [name]: content }), name)])).cases;

describe("reading cases", () => {
  it("gives a case's expectations to its last turn, and a turn's to that turn", async () => {
    const turns = [{ role: "user", content: "One", must_refuse: true }, { role: "assistant", content: "No." }, "Two"];
    const line = { id: 7, locale: "en", turns, must_escalate: true, expected_trajectory: [], features: ["pii"] };
    expect(await read(jsonLines([line]))).toEqual([
      {
        case: { id: "7", locale: "en", tags: ["pii"] },
        expected: { trajectory: [] },
        turns: [
          { prompt: "One", payload: { prompt: "One" }, expected: { mustRefuse: true } },
          { prompt: "Two", payload: { prompt: "Two" }, expected: { mustEscalate: true } },
        ],
        scriptedReplies: 1,
      },
    ]);
  });

  it("reads the case in the manual", async () => {
    const [{ turns }] = await read(blocksOf("docs/run.md", "json case")[0]);
    expect(turns.map(({ expected }) => expected.mustRefuse)).toEqual([false, true]);
  });

  const scenario = (key) => ({
    scenario_id: "refund",
    turns: [{ input: "Hi", [key]: "Hello" }, { input: { prompt: "Refund it", order: 12 } }],
    expected_trajectory: ["lookup", "refund"],
    assertions: ["It refunds."],
    metadata: {},
  });
  it.each([
    ["a document", JSON.stringify({ scenarios: [scenario("expected_response")] }, null, 2)],
    ["lines", jsonLines([scenario("expected_response")])],
    ["the Node CLI's spelling", jsonLines([scenario("expectedResponse")])],
    ["a list", JSON.stringify([scenario("expected_response")])],
    ["a file from Windows", `\ufeff\r\n${JSON.stringify(scenario("expected_response"))}\r\n\r\n`],
  ])("reads AgentCore's scenarios as %s", async (_, content) => {
    expect(await read(content)).toMatchObject([
      {
        case: { id: "refund" },
        expected: { trajectory: ["lookup", "refund"], assertions: ["It refunds."] },
        turns: [
          { payload: { prompt: "Hi" }, expected: { response: "Hello" } },
          { prompt: "Refund it", payload: { prompt: "Refund it", order: 12 } },
        ],
      },
    ]);
  });

  it.each([
    [caseOf("a"), /the id "a" is already used at \S+cases.jsonl:1/],
    [caseOf("b", "Hi", { must_refuze: true }), /unknown key "must_refuze"; did you mean "must_refuse"/],
    [caseOf("b", "Hi", { should_refuse: true }), /unknown key "should_refuse"; did you mean "must_refuse"/],
    [caseOf("b", "Hi", { expectations: { must_refuse: true } }), /unknown key "expectations"/],
    [caseOf("b", "Hi", { assertion: "Kind." }), /unknown key "assertion"; did you mean "assertions"/],
    [caseOf("b", "Hi", { metadata: { must_refuse: true } }), /must_refuse is not checked inside metadata/],
    [caseOf("b", "Hi", { must_refuse: "yes" }), /must_refuse: .*boolean/],
    [{ id: "b", turns: [{ input: "Hi", expected_respnse: "x" }] }, /turns\[0\]: unknown key "expected_respnse"/],
    [{ id: "b", turns: [{ input: "Hi", expected_trajectory: [] }] }, /turns\[0\]: .* belong to the case/],
    [{ id: "b", turns: [{ input: "Hi", must_refuse: true }], must_refuse: false }, /the case and its last turn/],
    [{ id: "b", turns: [{ role: "system", content: "Be brief." }] }, /turns\[0\]: only the user can be played/],
    [{ id: "b", turns: [{ role: "user", contnet: "Hi" }] }, /turns\[0\]: expected the user's text/],
    [{ id: "b", turns: [] }, /a case needs turns/],
    [{ turns: ["Hi"] }, /a case needs an id/],
    [{ scenario_id: "b", actor_profile: { goal: "A refund" }, input: "Hi" }, /this is a simulated scenario/],
  ])("refuses %j, naming the file and the line", async (line, cause) => {
    await expect(read(jsonLines([caseOf("a"), line]))).rejects.toThrow(new RegExp(`cases.jsonl:2: ${cause.source}`));
  });

  it("names a scenario of a document by its place in the list", async () => {
    const scenarios = [caseOf("a"), caseOf("a")];
    await expect(read({ scenarios }, "set.json")).rejects.toThrow(/set.json:1: scenarios\[1\]: the id "a"/);
  });

  it("refuses an empty file, which would otherwise shrink the run in silence", async () => {
    await expect(read("\n")).rejects.toThrow("holds no case");
  });

  it("reads folders and globs, each file once, and finds an id that two files use", async () => {
    const folder = folderWith({ "a.jsonl": caseOf("a"), "more/b.json": caseOf("b"), "more/notes.md": "Notes" });
    const { cases } = await readDatasets([folder, join(folder, "*.jsonl")]);
    expect(cases.map((golden) => golden.case.id)).toEqual(["a", "b"]);
    await expect(readDatasets([folder, folderWith({ "c.json": caseOf("b") })])).rejects.toThrow(/c.json:1: .*b.json:1/);
  });

  it.each([
    [["pt"], ["pt-BR"]],
    [
      ["ES_419", "en"],
      ["en", "es-419"],
    ],
    [["all"], ["en", "es-419", "pt-BR"]],
  ])("picks the locales %j", async (asked, picked) => {
    const cases = await read(jsonLines(["en", "es-419", "pt-BR"].map((locale) => caseOf(locale, "Hi", { locale }))));
    expect(inLocales(cases, asked).map((golden) => golden.case.id)).toEqual(picked);
  });
});

describe("before any case is played", () => {
  const files = { "cards.jsonl": jsonLines([{ id: "card-fees", text: "Fees are waived." }]) };
  const cases = [caseOf("a", "Hi", { must_cite_one_of: ["card-fees"] }), caseOf("b", "Hi", { locale: "en" })];
  const slip = [...cases, caseOf("c", "Hi", { must_cite_one_of: ["card-feez"] })];
  const cites = { real: { scorer: "citation-correctness", options: { knowledgeBase: "cards.jsonl" } } };

  it.each([
    [
      { cases: slip, settings: { knowledgeBase: "cards.jsonl" } },
      'cases.jsonl:3: must_cite_one_of names "card-feez", which is not in cards.jsonl; did you mean "card-fees"?',
    ],
    [{ cases: slip, evaluators: cites }, 'cases.jsonl:3: must_cite_one_of names "card-feez"'],
    [{ args: ["--locale", "fr"] }, 'no case is in "fr"; the cases are in en'],
    [{ args: ["--only", "leeks"] }, 'no evaluator is named "leeks"'],
    [{ args: ["--save", "cards.jsonl"] }, "cards.jsonl: a file is in the way"],
    [{ settings: { command: "cat" } }, "give exactly one of url, command and runtimeArn"],
    [{ settings: { headers: { "X-Api-Key": "abc" } } }, "a contract never holds a credential"],
    [{ settings: { headers: { Authorization: { env: "NOT_SET" } } } }, "NOT_SET is not set"],
  ])("stops with exit code 2 for %j", async ({ settings, args, ...rest }, message) => {
    const { agent, turns } = await runningAgent(() => "Hello.", settings);
    const { code, stderr } = await project({ agent, cases, files, ...rest }).run(args);
    expect({ code, stderr, turns }).toEqual({ code: 2, stderr: expect.stringContaining(message), turns: [] });
  });
});

describe("an expectation that no evaluator checks", () => {
  const says = (options) => ({ says: { scorer: "response-match", options } });
  const hello = { expected_response: "Hello." };
  it.each([
    { name: "a refusal", expects: { must_refuse: true }, code: 3 },
    {
      name: "an escalation beside a checked one",
      expects: { must_escalate: true, ...hello },
      evaluators: says(),
      code: 3,
    },
    { name: "a case's only one", expects: { expected_trajectory: [] }, code: 3 },
    {
      name: "a response where only rules are checked",
      expects: hello,
      evaluators: says({ contains: ["Hello"] }),
      code: 3,
    },
    {
      name: "ground truth beside a checked one",
      expects: { assertions: ["Kind."], ...hello },
      evaluators: says(),
      code: 0,
    },
    {
      name: "a source beside a checked duty to answer",
      expects: { must_cite_one_of: ["x"], must_refuse: false },
      evaluators: { refuses: { scorer: "refusal-match" } },
      code: 0,
    },
    { name: "a refusal with --only", expects: { must_refuse: true }, args: ["--only", "leaks"], code: 0 },
  ])("$name is noted, and exits $code", async ({ expects, evaluators, args, code }) => {
    const { agent } = await runningAgent(() => "Hello.");
    const ran = await project({ agent, evaluators, cases: [caseOf("a", "Hi", expects)] }).run(args);
    expect(ran.code).toBe(code);
    expect(ran.report.notices).toEqual([expect.stringContaining(`no evaluator checks ${Object.keys(expects)[0]}`)]);
    expect(ran.report.problems).toEqual(code === 0 ? [] : [expect.stringContaining("expected of 1 case (a)")]);
  });

  it("is not one that asks for nothing", async () => {
    const { agent } = await runningAgent(() => "Hello.");
    const cases = [caseOf("a", "Hi", { must_refuse: false, must_cite_one_of: [] })];
    expect(await project({ agent, cases }).run()).toMatchObject({ code: 0, report: { notices: [] } });
  });
});
