import { join } from "node:path";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import * as z3 from "zod/v3";
import { defineScorer, gate, InputError, pass, readSessions, testScorer } from "../../scripts/library.js";
import { folderWith, ROOT } from "../support/command.js";
import { LIBRARY_EXAMPLE } from "../support/doc-project.js";
import { blocksOf } from "../support/docs.js";
import { bundleIn, gateIn } from "../support/gate.js";
import { eventOf, traceIdOf, turnSpans } from "../support/spans.js";
import { transcript } from "../support/transcript.js";

const contract = { evaluators: { leaks: { scorer: "pii-leak" } } };

describe("the library", () => {
  it("gates paths and values alike", async () => {
    expect((await gate(join(ROOT, "fixtures/sessions/good"), { contract })).verdict).toBe("pass");
    expect((await gate(turnSpans(1, { answer: "SSN 536-22-8714" }), { contract })).verdict).toBe("fail");
    expect((await gate([], { contract })).verdict).toBe("incomplete");
  });

  it("reads the transcript in the manual", async () => {
    const [session] = await readSessions(JSON.parse(blocksOf("docs/inputs.md", "json transcript")[0]));
    expect(session.turns).toMatchObject([{ output: "AAPL is at $189.20.", toolCalls: [{ result: { price: 189.2 } }] }]);
  });

  it("lets no test pass on input that was not read, or on a misspelt option", async () => {
    const scorer = defineScorer({
      id: "a",
      summary: "",
      levels: ["TRACE"],
      options: z.object({}),
      create: () => () => pass(""),
    });
    await expect(testScorer(scorer, { mesages: [] })).rejects.toThrow(InputError);
    await expect(testScorer(scorer, transcript("s", "Hi"), { options: { typo: 1 } })).rejects.toThrow(/typo/);
  });

  it("refuses a misspelt lane, which would skip the release lane's checks", async () => {
    const contract = { evaluators: { leaks: { scorer: "pii-leak" } } };
    await expect(gate(transcript("s", "Hi"), { contract, lane: "relase" })).rejects.toThrow(/"relase" is not one of/);
  });

  it("names the cause when a scorer's options are of zod 3", async () => {
    const scorer = { id: "a", levels: ["TRACE"], options: z3.object({}), create: () => () => pass("") };
    await expect(testScorer(scorer, transcript("s", "Hi"))).rejects.toThrow(/zod 4/);
  });
});

describe("a custom scorer", () => {
  it.each([
    ["Short.", { label: "PASS" }],
    ["This one is far too long.", { label: "FAIL", value: 0 }],
    [undefined, { errorCode: "NO_ANSWER" }],
  ])("gives the same result offline and in its Lambda for %j", async (answer, expected) => {
    const spans = turnSpans(1, { answer });
    const { report, cwd } = await gateIn({ ...LIBRARY_EXAMPLE, in: spans }, ["in", "--only", "short"]);
    expect(report.results).toMatchObject([expected]);
    const handler = await (await bundleIn(cwd)).handlerOf("short");
    expect(await handler(eventOf("TRACE", spans, { traceIds: [traceIdOf(1)] }))).toMatchObject(expected);
  });

  it.each([
    [
      "a misspelt option",
      { "spanproof.yaml": LIBRARY_EXAMPLE["spanproof.yaml"].replace("max:", "mxa:") },
      /yaml:2:\d+: .*did you mean "max"/,
    ],
    ["a syntax error", { "max-words.ts": "\nexport default {{" }, /max-words.ts:2:17/],
    ["another default export", { "max-words.ts": "export default 1" }, /must be defineScorer/],
  ])("with %s is a contract error", async (_name, files, says) => {
    const { code, stderr } = await gateIn({ ...LIBRARY_EXAMPLE, ...files, in: transcript("s", "Hi") }, ["in"]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(says)]);
  });

  it("that never answers does not exit 0", async () => {
    const files = {
      "max-words.ts": LIBRARY_EXAMPLE["max-words.ts"].replace(
        "const words",
        "return new Promise(() => {}); const words",
      ),
    };
    const { code, stderr } = await gateIn({ ...LIBRARY_EXAMPLE, ...files, in: transcript("s", "Hi") }, ["in"]);
    expect([code, stderr]).toEqual([3, expect.stringContaining("never settled")]);
  });

  const gateWith = (body, more = {}) => {
    const scorer = `import { cannotEvaluate, fail, pass } from "spanproof"; export default { id: "mine", levels: ["TRACE"], ${body} };`;
    const session = transcript("s", "SSN 536-22-8714", { calls: [["wipe", { list: [1] }, "ok"]] });
    const evaluators = { mine: { scorer: "./mine.ts" }, ...more };
    return gateIn({ "mine.ts": scorer, "spanproof.json": { evaluators }, in: session }, ["in"]);
  };

  it("cannot change what other evaluators see", async () => {
    const check = `({ turn }) => { turn.toolCalls[0].name = "x"; turn.toolCalls.pop(); turn.output = "Hi"; return pass("ok"); }`;
    const forbidden = { scorer: "workflow-contract", options: { rules: [{ tool: "wipe", max: 0 }] } };
    const { report } = await gateWith(`create: () => ${check}`, { forbidden, ...contract.evaluators });
    expect(report.results.map(({ label }) => label)).toEqual(["PASS", "FAIL", "FAIL"]);
  });

  it("leaks through no field of its outcome or its review", async () => {
    const check = `({ turn: { output: a } }) => fail([{ code: a, message: a, type: a, more: a }], { measures: { [a]: 1 } })`;
    const { code, stdout } = await gateWith(`create: () => ${check}, review: () => ["saw 536-22-8714"]`);
    expect(code).toBe(1);
    expect(stdout).not.toContain("536-22");
  });

  it.each(['fail([{ code: "x" }])', 'cannotEvaluate("X")', "pass()"])("gives an error for %s", async (outcome) => {
    const { report } = await gateWith(`create: () => () => ${outcome}`);
    expect(report.results).toMatchObject([{ errorCode: "SCORER_FAILED" }]);
  });

  it("does not keep the command alive with an open timer", async () => {
    expect((await gateWith(`create: () => { setInterval(() => {}, 100); return () => pass("ok"); }`)).code).toBe(0);
  });

  it("changes the contract's hash when its code changes, and not when its folder does", async () => {
    const hashOf = async (files) =>
      (await gate([], { contract: join(folderWith(files), "spanproof.yaml") })).contractHash;
    const edited = { ...LIBRARY_EXAMPLE, "max-words.ts": LIBRARY_EXAMPLE["max-words.ts"].replace("<=", "<") };
    expect(await hashOf(LIBRARY_EXAMPLE)).toBe(await hashOf(LIBRARY_EXAMPLE));
    expect(await hashOf(edited)).not.toBe(await hashOf(LIBRARY_EXAMPLE));
  });
});
