import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse, parseDocument } from "yaml";
import { loadEveryScorer } from "../../../lambdas/catalogue.js";
import { contractOf } from "../../../scripts/contract/load.js";
import { folderWith, jsonLines, ROOT, spanproof } from "../../support/command.js";
import { blocksOf } from "../../support/docs.js";
import { transcript } from "../../support/transcript.js";

const login = ["login", { user: "kestrel" }, { ok: true }];
const quote = ["get_quote", { symbol: "AAPL" }, { symbol: "AAPL", price: 189.2 }];
const quoting = (id, answer = "AAPL is at $189.20.", calls = [login, quote]) => transcript(`s${id}`, answer, { calls });
const many = (length, make = (id) => quoting(id)) => Array.from({ length }, (_, id) => make(id));

async function drafted(sessions) {
  const cwd = folderWith({ "in.jsonl": jsonLines(sessions) });
  const run = await spanproof(["init", "in.jsonl"], { cwd });
  expect(run).toMatchObject({ code: 0, stderr: "" });
  const text = readFileSync(join(cwd, "spanproof.yaml"), "utf8");
  const gate = async (others = sessions) => (await spanproof(["gate", "-"], { cwd, input: jsonLines(others) })).code;
  return { ...run, cwd, text, gate, evaluators: parse(text).evaluators };
}

/** Takes the comment sign off the lines that hold YAML, as a user would. */
const uncommented = (text) => text.replace(/^( +)# (?=[a-z][\w-]*:(?:$| \{)| {2})/gm, "$1");

describe("the draft", () => {
  it("passes its sessions and the next one, and fails a break of what always held", async () => {
    const { gate, evaluators, text } = await drafted(many(5));
    expect(evaluators["call-order"].options.rules).toEqual([{ tool: "get_quote", requires: "login" }]);
    expect(text).not.toMatch(/kestrel|AAPL|189/);
    const wider = ["get_quote", { symbol: "F", live: true }, { symbol: "F", price: 12, venue: "NYSE" }];
    const priceless = ["get_quote", { symbol: "F" }, { symbol: "F" }];
    const next = [
      [login, wider],
      [quote, login],
      [login, priceless],
    ].map((calls) => [quoting(9, "Done.", calls)]);
    expect(await Promise.all([gate(), ...next.map(gate)])).toEqual([0, 0, 1, 1]);
  });

  it.each([
    ["was seen in too few sessions", many(4)],
    ["was broken once", [...many(8), quoting(9, "Done.", [quote, login])]],
  ])("enforces no order that %s", async (_, sessions) => {
    expect((await drafted(sessions)).evaluators["call-order"]).toBeUndefined();
  });

  it("has no budget, figure or citation check where nothing calls for one", async () => {
    expect(Object.keys((await drafted([transcript("s1", "Hello!")])).evaluators)).toEqual(["no-leaks"]);
  });

  it("points to a baseline for a rare failure, and drafts no rate around it", async () => {
    const { evaluators, stdout, gate, cwd } = await drafted([...many(9), quoting(9, "AAPL is at $198.20.")]);
    expect(evaluators["right-figures"].gate).toEqual({ failOn: "new" });
    expect(stdout).toMatch(/Likely faults.*s9 .*\$198\.20.*--baseline baseline\.json/s);
    expect(await gate()).toBe(1);
    writeFileSync(
      join(cwd, "baseline.json"),
      (await spanproof(["gate", "in.jsonl", "--format", "json"], { cwd })).stdout,
    );
    expect((await spanproof(["gate", "in.jsonl", "--baseline", "baseline.json"], { cwd })).code).toBe(0);
  });

  it("reports a failed call once", async () => {
    const down = ["get_quote", { symbol: "AAPL" }, { error: "down" }];
    const { cwd } = await drafted([...many(9), quoting(9, "It is down.", [login, down])]);
    const { causes } = JSON.parse((await spanproof(["gate", "in.jsonl", "--format", "json"], { cwd })).stdout);
    expect(causes).toMatchObject([{ evaluator: "tools-succeed", count: 1 }]);
  });

  it("says what to do about a session that was cut off, as the gate then does, and that works", async () => {
    const cutOff = { id: "cut", messages: [{ role: "user", content: "And MSFT?" }] };
    const { cwd, stdout, text } = await drafted([...many(9), cutOff]);
    const gate = (...args) => spanproof(["gate", "in.jsonl", ...args], { cwd });
    writeFileSync(join(cwd, "baseline.json"), (await gate("--format", "json")).stdout);
    const stopped = await gate("--baseline", "baseline.json");
    const remedy = /Remove or record again the 1 session .*\(cut\), or .* setting (.*\d)/;
    expect([stopped.code, remedy.exec(stopped.stdout)[0]]).toEqual([3, remedy.exec(stdout)[0]]);

    const contract = parseDocument(text);
    for (const [, key, limit] of remedy.exec(stdout)[1].matchAll(/(\S+) to (\d+)/g))
      contract.setIn(key.split("."), Number(limit));
    writeFileSync(join(cwd, "spanproof.yaml"), String(contract));
    expect((await gate("--baseline", "baseline.json")).code).toBe(0);
  });

  it("comments out a check that does not suit the agent", async () => {
    const { evaluators, text, gate } = await drafted(many(3, (id) => quoting(id, "Fees are usually $7.35.")));
    expect(evaluators["right-figures"]).toBeUndefined();
    expect(text).toContain("# Switched off: 3 of 3 results failed.\n  # right-figures:");
    expect(await gate()).toBe(0);
  });

  it("checks the expectations of golden cases", async () => {
    const golden = transcript("s1", "Done.", { calls: [login], expected_trajectory: ["login"], must_refuse: false });
    const { evaluators, gate } = await drafted([golden]);
    expect(Object.keys(evaluators)).toEqual(expect.arrayContaining(["expected-tools", "right-refusals"]));
    expect(await gate()).toBe(0);
  });

  it.each(["yes", "a: b # c", "- x\nevaluators: {}", "&a", "1e3", "constructor", "é\u001b[31m"])(
    "keeps the tool name and key %j as text",
    async (name) => {
      const calls = [login, [name, { [name]: 1 }, { [name]: 1, ok: true }]];
      const { text, gate } = await drafted(many(3, (id) => quoting(id, "Done.", calls)));
      const { evaluators } = parse(uncommented(text));
      expect(Object.keys(evaluators["tool-shapes"].options.tools)).toEqual(["login", name]);
      expect(evaluators["likely-order"].options.rules).toEqual([{ tool: name, requires: "login" }]);
      expect(await gate()).toBe(0);
    },
  );
});

describe("real faults", () => {
  const failing = quoting(2, "Sorry.", [quote]);
  failing.messages[2] = {
    role: "user",
    content: [{ type: "tool_result", tool_use_id: "c1", content: "503", is_error: true }],
  };
  it.each([
    ["a leak", quoting(2, "Your SSN is 536-90-4399."), /s2 .*holds SSN/, 1],
    ["a failed tool", failing, /s2 get_quote .*failed/, 1],
    ["no answer", transcript("s2", undefined), /s2 .*no answer/, 3],
  ])("%s is named, and the gate stops on it", async (_, faulty, named, code) => {
    const { stdout, text, gate } = await drafted([quoting(1), faulty]);
    expect(stdout.split(code === 1 ? "Real faults" : "Broken runs")[1]).toMatch(named);
    expect(stdout + text).not.toContain("4399");
    expect(await gate()).toBe(code);
  });

  it("offers no baseline for a leak that none excuses", async () => {
    const { stdout, text } = await drafted([quoting(1), quoting(2, "Your SSN is 536-90-4399.")]);
    expect(stdout).not.toContain("--baseline");
    expect(text).toContain("no baseline excuses");
  });

  it("suggests the business's own contact details, and nobody else's", async () => {
    const record = ["crm", {}, { email: "info@client-firm.com" }];
    const { text, stdout } = await drafted([
      ...many(4, (id) => quoting(id, "Write to ana.silva@mailbox.org or call (415) 555-0132.")),
      quoting(5, "Write to support@acme.com or call 1-800-555-0199."),
      quoting(6, "Their address is info@client-firm.com.", [record]),
    ]);
    expect(parse(uncommented(text)).evaluators["no-leaks"].options.allow).toEqual([
      "support@acme.com",
      "1-800-555-0199",
    ]);
    expect(text + stdout).not.toMatch(/silva|mailbox|0132|client-firm/);
  });
});

describe("the command", () => {
  it.each([
    ["spanproof.yaml", []],
    ["spanproof.json", []],
    ["mine.yaml", ["--config", "mine.yaml"]],
  ])("never overwrites or shadows %s", async (file, flags) => {
    const cwd = folderWith({ [file]: "mine" });
    expect(await spanproof(["init", ...flags], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(file),
    });
    expect(readFileSync(join(cwd, file), "utf8")).toBe("mine");
  });

  it("writes a starter without input, whose examples are valid too", async () => {
    const cwd = folderWith();
    expect((await spanproof(["init"], { cwd })).code).toBe(0);
    const text = readFileSync(join(cwd, "spanproof.yaml"), "utf8");
    const starters = (await loadEveryScorer()).flatMap(({ draft }) => draft?.starter ?? []);
    expect((await contractOf(parse(text))).evaluators).toHaveLength(starters.filter(({ off }) => !off).length);
    expect((await contractOf(parse(uncommented(text)))).evaluators).toHaveLength(starters.length);
  });

  it("reads standard input, and writes JSON to a .json file", async () => {
    const cwd = folderWith();
    await spanproof(["init", "-", "--config", "ci/c.json"], { cwd, input: jsonLines(many(5)) });
    expect(JSON.parse(readFileSync(join(cwd, "ci/c.json"), "utf8")).evaluators).toHaveProperty("right-figures");
  });

  it("promises no pass when an empty file will stop the gate", async () => {
    const cwd = folderWith({ "in/a.jsonl": jsonLines(many(1)), "in/b.jsonl": "" });
    const { stdout } = await spanproof(["init", "in"], { cwd });
    expect(stdout).toMatch(/b\.jsonl is empty\nThe gate cannot pass/);
    expect(stdout).not.toContain("These sessions pass");
    expect((await spanproof(["gate", "in"], { cwd })).code).toBe(3);
  });

  it.each([
    ["a broken line", `${jsonLines(many(1))}{"id":\n`, 2],
    ["no session", "", 3],
  ])("writes nothing from input with %s", async (_, content, code) => {
    const cwd = folderWith({ "in.jsonl": content });
    expect((await spanproof(["init", "in.jsonl"], { cwd })).code).toBe(code);
    expect(existsSync(join(cwd, "spanproof.yaml"))).toBe(false);
  });
});

it("the steps of docs/getting-started.md lead to a proven gate", async () => {
  const cwd = folderWith();
  const steps = blocksOf("docs/getting-started.md", "sh")
    .join("")
    .match(/(?<=^npx spanproof )(?!listen).*traces\/$/gm);
  expect(steps.map((step) => step.split(" ")[0])).toEqual(["inspect", "init", "gate", "selftest"]);
  for (const step of steps) {
    const args = step.split(" ").map((word) => (word === "traces/" ? join(ROOT, "fixtures/sessions/good") : word));
    expect((await spanproof(args, { cwd })).code).toBe(0);
  }
});
