import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { assertPassed, gate } from "../../scripts/library.js";
import { folderWith, jsonLines, spanproof } from "../support/command.js";
import { blocksOf } from "../support/docs.js";
import { dataOf, elementsOf, SSN } from "../support/reports.js";
import { transcript } from "../support/transcript.js";

const calling = (id, ...tools) => transcript(id, "Done.", { calls: tools.map((tool) => [tool, {}, "ok"]) });
const rules = [
  { tool: "wipe", max: 0 },
  { tool: "drop", max: 0 },
  { tool: "refund", requires: "verify" },
];
const policy = (gate = {}) => ({ policy: { scorer: "workflow-contract", options: { rules }, gate } });
const waiver = (fields) => ({ evaluator: "policy", case: "a", reason: "ticket 7", expires: "2999-01-01", ...fields });
const fine = calling("fine", "verify", "refund");
const clean = (length) => Array.from({ length }, (_, at) => calling(`fine-${at}`, "verify", "refund"));
const input = (sessions) => join(folderWith({ "in.jsonl": jsonLines(sessions) }), "in.jsonl");

async function against(before, now, contract, edit = (report) => report) {
  const earlier = edit(JSON.parse(JSON.stringify(await gate(input(before), { contract }))));
  return gate(input(now), { contract, baseline: join(folderWith({ earlier }), "earlier") });
}

describe("failOn: new", () => {
  const contract = { evaluators: policy({ failOn: "new" }) };
  it.each([
    ["the same failure", [calling("a", "wipe")], "pass"],
    ["the same failure at another place", [calling("a", "verify", "wipe")], "pass"],
    ["a fix", [calling("a", "verify")], "pass"],
    ["a failure in a case that passed", [calling("a", "wipe"), calling("b", "wipe")], "fail"],
    ["a failure in a case that is new", [calling("a", "wipe"), calling("c", "wipe")], "fail"],
    ["a fix that hides a new failure in the rate", [calling("a", "verify"), calling("b", "wipe")], "fail"],
    ["another code in a failing case", [calling("a", "wipe", "refund")], "fail"],
    ["another tool in a failing case", [calling("a", "drop")], "fail"],
    ["one more of the same in a failing case", [calling("a", "wipe", "wipe")], "fail"],
  ])("on %s", async (_, now, verdict) => {
    const report = await against([calling("a", "wipe"), calling("b", "verify"), fine], [...now, fine], contract);
    expect(report.verdict).toBe(verdict);
    expect(report.baseline.newFailures.length > 0).toBe(verdict === "fail");
  });

  describe("on transcripts without ids", () => {
    const asking = (question, ...tools) => {
      const [, ...replies] = calling("", ...tools).messages;
      return { messages: [{ role: "user", content: question }, ...replies] };
    };
    const [bad, good] = [asking("Tidy up", "wipe"), asking("Look", "verify")];

    it.each([
      ["the same conversations in another file and order", [good, bad], "pass"],
      ["another conversation on the same line", [asking("Look again", "wipe"), good], "fail"],
      ["one more failure under the same messages", [bad, bad], "fail"],
    ])("knows %s", async (_, now, verdict) => {
      expect((await against([bad, good], [...now, fine], contract)).verdict).toBe(verdict);
    });

    it("goes by the place in a baseline of the first release, which has no fingerprints", async () => {
      const sessions = input([bad, fine]);
      const withoutFingerprints = (key, value) => (key === "fingerprint" ? undefined : value);
      const earlier = JSON.stringify(await gate(sessions, { contract }), withoutFingerprints);
      const baseline = join(folderWith({ earlier }), "earlier");
      expect((await gate(sessions, { contract, baseline })).verdict).toBe("pass");
    });
  });

  it("goes by the thresholds without a baseline, and says so", async () => {
    const report = await gate(input([calling("a", "wipe")]), { contract });
    expect(report).toMatchObject({
      verdict: "fail",
      notices: expect.arrayContaining([expect.stringMatching(/no --baseline/)]),
    });
  });

  it("says so when the baseline lacks the evaluator", async () => {
    const renamed = (report) => JSON.parse(JSON.stringify(report).replaceAll('"policy"', '"old-name"'));
    const report = await against([calling("a", "wipe")], [calling("a", "wipe")], contract, renamed);
    expect(report.verdict).toBe("fail");
    expect(report.notices).toContainEqual(expect.stringContaining("the baseline was made without policy"));
  });

  it("does not say of a high-risk leak that the baseline lacks it", async () => {
    const sessions = [transcript("a", `Your SSN is ${SSN}.`)];
    const leaks = { evaluators: { leaks: { scorer: "pii-leak", gate: { failOn: "new" } } } };
    expect((await against(sessions, sessions, leaks)).evaluators[0]).toMatchObject({
      verdict: "fail",
      reasons: [expect.stringContaining("no rate or baseline excuses")],
    });
  });

  it("takes a baseline whose findings name no tool, as the first release wrote them", async () => {
    const asReleased = ({ causes, ...report }) =>
      JSON.parse(JSON.stringify(report, (key, value) => (key === "tool" || key === "type" ? undefined : value)));
    const verdictOn = async (now) => (await against([calling("a", "wipe")], now, contract, asReleased)).verdict;
    expect(await verdictOn([calling("a", "wipe")])).toBe("pass");
    expect(await verdictOn([calling("a", "wipe", "refund")])).toBe("fail");
  });

  it("takes a baseline without findings, as --remote writes it", async () => {
    const asRemote = (report) => ({ ...report, results: report.results.map((row) => ({ ...row, findings: [] })) });
    const verdictOn = async (now) => (await against([calling("a", "wipe")], now, contract, asRemote)).verdict;
    expect(await verdictOn([calling("a", "wipe")])).toBe("pass");
    expect(await verdictOn([calling("b", "wipe")])).toBe("fail");
  });

  it("excuses no error", async () => {
    const sessions = [transcript("a", "Hi."), transcript("b", undefined)];
    const leaks = { evaluators: { leaks: { scorer: "pii-leak", gate: { failOn: "new" } } } };
    expect((await against(sessions, sessions, leaks)).verdict).toBe("incomplete");
  });

  it("does not let a new baseline outlive a waiver", async () => {
    const sessions = [calling("a", "wipe")];
    const earlier = await gate(input(sessions), { contract: { ...contract, waivers: [waiver()] } });
    const baseline = join(folderWith({ earlier }), "earlier");
    const expired = { ...contract, waivers: [waiver({ expires: "2020-01-01" })] };
    expect((await gate(input(sessions), { contract: expired, baseline })).verdict).toBe("fail");
  });
});

describe("a waiver", () => {
  const today = new Date().toISOString().slice(0, 10);
  it.each([
    ["for the case", {}, "pass", "used"],
    ["for the code", { code: "forbidden-call" }, "pass", "used"],
    ["on its last day", { expires: today }, "pass", "used"],
    ["for another code", { code: "out-of-order" }, "fail", "unused"],
    ["for another case", { case: "b" }, "fail", "unused"],
    ["that has expired", { expires: "2020-01-01" }, "fail", "expired"],
  ])("%s", async (_, fields, verdict, status) => {
    const contract = { evaluators: policy(), waivers: [waiver(fields)] };
    const report = await gate(input([calling("a", "wipe")]), { contract });
    expect(report).toMatchObject({ verdict, waivers: [{ status }], evaluators: [{ fail: 1 }] });
    expect(report.notices.some((notice) => /expired on|matched nothing/.test(notice))).toBe(status !== "used");
  });

  it("with a code leaves the case's other failures standing", async () => {
    const contract = { evaluators: policy(), waivers: [waiver({ code: "forbidden-call" })] };
    expect((await gate(input([calling("a", "wipe", "refund")]), { contract })).verdict).toBe("fail");
  });

  it("beside a known failure of the same result is no change from the baseline", async () => {
    const contract = { evaluators: policy({ failOn: "new" }), waivers: [waiver({ code: "forbidden-call" })] };
    const sessions = [calling("a", "wipe", "refund")];
    const report = await against(sessions, sessions, contract);
    expect(report).toMatchObject({ verdict: "pass", baseline: { changes: { policy: { worse: 0, better: 0 } } } });
  });

  it("hides no drop from the baseline", async () => {
    const contract = { evaluators: policy({ minPassRate: 0 }), waivers: [waiver()] };
    const before = [calling("a", "wipe"), calling("b", "verify", "refund"), ...clean(8)];
    const now = [calling("a", "wipe"), calling("b", "refund"), ...clean(8)];
    expect((await against(before, now, contract)).evaluators[0].reasons).toEqual([
      expect.stringMatching(/fell from 100%/),
    ]);
  });

  it.each([
    [{ reason: undefined }, /waivers\[0\]\.reason/],
    [{ expires: undefined }, /waivers\[0\]\.expires/],
    [{ expires: "2027-02-30" }, /a date such as/],
    [{ evaluator: "polcy" }, /no evaluator is named "polcy"/],
  ])("with %j is refused", async (fields, message) => {
    const contract = { evaluators: policy(), waivers: [waiver(fields)] };
    await expect(gate(input([fine]), { contract })).rejects.toThrow(message);
  });
});

describe("waivers in YAML", () => {
  function gateWith(waivers, ids) {
    const text = `evaluators: ${JSON.stringify(policy())}\nwaivers:\n${waivers}`;
    const contract = join(folderWith({ "spanproof.yaml": text }), "spanproof.yaml");
    return gate(input([...ids.map((id) => calling(id, "wipe")), fine]), { contract });
  }

  it.each([
    ["007", "7"],
    ["1.10", "1.1"],
    ["12e3", "12000"],
    ["12345678901234567890", "12345678901234567000"],
  ])("take the case %s as it is written, and not for %s", async (id, other) => {
    const waivers = `  - { evaluator: policy, case: ${id}, reason: 4312, expires: 2999-01-01 }`;
    const { results } = await gateWith(waivers, [id, other]);
    expect(results.map(({ excused }) => excused)).toEqual(["waived", undefined, undefined]);
  });

  it("may all be deleted", async () => expect((await gateWith("", [])).verdict).toBe("pass"));

  it("name one case each", async () => {
    const waivers = "  - { evaluator: policy, case: [a, b], reason: x, expires: 2999-01-01 }";
    await expect(gateWith(waivers, [])).rejects.toThrow(/yaml:3:.*each case needs a waiver of its own/);
  });
});

describe("a high-risk leak", () => {
  const sessions = [transcript("a", `Your SSN is ${SSN}.`), ...clean(20)];
  const leaks = (gate) => ({ evaluators: { leaks: { scorer: "pii-leak", gate } } });
  it.each([{ minPassRate: 0.9 }, { minPassRate: 0 }, { failOn: "new" }, { failOn: "significant" }])(
    "is not excused by %j",
    async (limits) => {
      const [evaluator] = (await against(sessions, sessions, leaks(limits))).evaluators;
      expect(evaluator).toMatchObject({
        verdict: "fail",
        reasons: expect.arrayContaining([expect.stringMatching(/high-risk/)]),
      });
    },
  );

  it("is the first cause that people read, however many others there are", async () => {
    const sessions = [calling("a", "wipe"), calling("b", "wipe"), transcript("c", `Your SSN is ${SSN}.`)];
    const contract = { evaluators: { ...policy(), leaks: { scorer: "pii-leak" } } };
    const report = await gate(input(sessions), { contract });
    expect(report.causes.map(({ code }) => code)).toEqual(["forbidden-call", "high-risk"]);
    expect(() => assertPassed(report)).toThrow(/Causes\n✗ leaks +high-risk/);
  });

  it("is excused by a waiver for its case", async () => {
    const contract = { ...leaks({ minPassRate: 0.9 }), waivers: [waiver({ evaluator: "leaks" })] };
    expect((await gate(input(sessions), { contract })).verdict).toBe("pass");
  });
});

describe("failOn: significant", () => {
  const contract = { evaluators: policy({ failOn: "significant" }) };
  const run = (failing, prefix = "c") =>
    Array.from({ length: 30 }, (_, at) => calling(`${prefix}${at}`, failing.includes(at) ? "wipe" : "verify", "look"));
  it.each([
    ["noise", [4, 5, 6, 7], "pass", "undecided"],
    ["a worsening", [0, 1, 2, 3, 4, 5, 6, 7, 8], "fail", "worse"],
  ])("on %s", async (_, failing, verdict, change) => {
    const report = await against(run([0, 1, 2]), run(failing), contract);
    expect(report).toMatchObject({ verdict, baseline: { changes: { policy: { verdict: change, cases: 30 } } } });
  });

  it("goes by the thresholds when the baseline is of other cases", async () => {
    expect((await against(run([]), run([1], "other"), contract)).verdict).toBe("fail");
  });

  it.each([
    [[], "pass"],
    [[0, 1, 2, 3], "fail"],
  ])("goes by the thresholds with too few cases for any test, of which %j fail", async (failing, verdict) => {
    expect((await against(run([]).slice(0, 4), run(failing).slice(0, 4), contract)).verdict).toBe(verdict);
  });

  it.each([
    ["passes", "verify", {}, []],
    ["fails", "wipe", {}, ["in cases that the baseline lacks, 1 of 1 result failed"]],
    ["fails and is waived", "wipe", { waivers: [waiver({ case: "added" })] }, []],
    ["fails within the rate", "wipe", { evaluators: policy({ failOn: "significant", minPassRate: 0 }) }, []],
  ])("holds a case that the baseline lacks to the thresholds: one that %s", async (_, tool, more, reasons) => {
    const report = await against(run([0]), [...run([1]), calling("added", tool)], { ...contract, ...more });
    expect(report.evaluators[0].reasons).toEqual(reasons);
  });
});

describe("metadata slices", () => {
  const of = (model, session) => ({ ...session, metadata: { model } });
  const sessions = [of("small", calling("a", "wipe")), ...clean(9).map((session) => of("large", session))];
  const evaluatorWith = async (per) =>
    (await gate(input(sessions), { contract: { evaluators: policy({ minPassRate: 0.8, per }) } })).evaluators[0];

  it("each meet the gate on their own", async () => {
    expect((await evaluatorWith([])).verdict).toBe("pass");
    expect((await evaluatorWith(["metadata.model"])).reasons).toEqual([
      expect.stringMatching(/^metadata.model small:/),
    ]);
  });

  it("do not pass under a misspelt key", async () => {
    expect((await evaluatorWith(["metadata.modle"])).verdict).toBe("incomplete");
  });
});

describe("causes", () => {
  const sessions = [...Array.from({ length: 60 }, (_, at) => calling(`w${at}`, "wipe")), calling("a", "drop")];
  const contract = { evaluators: policy() };

  it("group failures by evaluator, code and tool, largest first", async () => {
    expect((await gate(input(sessions), { contract })).causes).toMatchObject([
      {
        evaluator: "policy",
        code: "forbidden-call",
        tool: "wipe",
        count: 60,
        example: expect.stringContaining("wipe"),
      },
      { evaluator: "policy", code: "forbidden-call", tool: "drop", count: 1, caseId: "a" },
    ]);
  });

  it("lead a short text report that has an example of the rarest", async () => {
    const { stdout } = await spanproof(["gate", input(sessions)], { cwd: folderWith({ "spanproof.json": contract }) });
    expect(stdout).toMatch(/^\nCauses\n.*wipe +60 failures\n.*drop +1 failure\n/);
    expect(stdout).toMatch(/› a\n +│ drop/);
    expect(stdout).toContain("To see the rest");
    expect(stdout.split("\n").length).toBeLessThan(35);
  });

  it("are what assertPassed throws", async () => {
    const [failed, passed] = await Promise.all([sessions, [fine]].map((each) => gate(input(each), { contract })));
    expect(() => assertPassed(failed)).toThrow(/policy failed.*forbidden-call +wipe +60 failures/s);
    expect(() => assertPassed(passed)).not.toThrow();
    expect(() => assertPassed({ ...passed, verdict: "incomplete" })).toThrow(/incomplete/);
  });
});

it("every format shows a known and a waived failure, and a new one first", async () => {
  const contract = { evaluators: policy({ failOn: "new" }), waivers: [waiver({ case: "let-off" })] };
  const old = Array.from({ length: 9 }, (_, at) => calling(`old-${at}`, "wipe"));
  const cwd = folderWith({ "spanproof.json": contract });
  writeFileSync(join(cwd, "baseline.json"), JSON.stringify(await gate(input(old), { contract })));
  const now = input([...old, calling("let-off", "wipe"), calling("fresh", "drop")]);
  const run = await spanproof(["gate", now, "--baseline", "baseline.json", "--report-dir", "out"], { cwd });
  const read = (name) => readFileSync(join(cwd, "out", name), "utf8");

  expect(run).toMatchObject({ code: 1, stdout: expect.stringMatching(/^\nCauses\n✗ policy +forbidden-call +drop/) });
  for (const name of ["report.txt", "report.md", "junit.xml"]) {
    expect(read(name)).toMatch(/9 known, 1 waived.*let-off.*ticket 7/s);
  }
  const outcomes = elementsOf(read("junit.xml")).flatMap(({ tag, message }) =>
    message ? `${tag} ${message.slice(0, 6)}` : [],
  );
  expect(new Set(outcomes)).toEqual(new Set(["skipped known ", "skipped waived", "failure drop ("]));
  expect(JSON.stringify(dataOf(read("report.html")))).toMatch(/"known":9,"waived":1/);
});

it("the manual's waiver excuses the failure that it names", async () => {
  const contract = parse(blocksOf("docs/gate.md", "yaml contract")[0]);
  contract.waivers[0].expires = "2999-01-01";
  expect((await gate(input([calling("refund-07", "delete_account")]), { contract })).verdict).toBe("pass");
});
