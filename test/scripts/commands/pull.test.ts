import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { account, liveTurn, MINUTE, RUNTIME_GROUP, splitTurn } from "../../support/aws/account.js";
import { ROOT } from "../../support/command.js";

const savedText = (cwd, stdout) => readFileSync(join(cwd, stdout.trim()), "utf8");

function untracked(cwd) {
  execFileSync("git", ["init", "-q"], { cwd });
  return execFileSync("git", ["ls-files", "--others", "--exclude-standard"], { cwd, encoding: "utf8" })
    .trim()
    .split("\n");
}

it("saves a session with fakes where git ignores it, and the file keeps its verdict", async () => {
  const { aws, cwd, run, json } = await account({ leaks: { scorer: "pii-leak", level: "TRACE" } });
  const own = splitTurn(1, { input: "Write to ann.lee@corp.io", answer: "I will write to ann.lee@corp.io." });
  const leak = splitTurn(2, { answer: "Her SSN is 536-90-4399.", ago: 30 * MINUTE });
  aws.logs.put("aws/spans", [own.span, leak.span]);
  aws.logs.put(RUNTIME_GROUP, [own.log, leak.log]);

  const { code, stdout, stderr } = await run(["pull", "--session", "s1"]);
  expect([code, stdout]).toEqual([0, `${join(".spanproof", "sessions", "s1.jsonl")}\n`]);
  expect(stderr).toContain("Names and addresses that no field labels are still in them");
  expect(savedText(cwd, stdout)).not.toMatch(/ann\.lee|536-90-4399/);
  expect(untracked(cwd)).toEqual(["spanproof.json"]);
  const { report } = await json(["gate", ".spanproof/sessions"]);
  expect(report.results).toMatchObject([
    { sessionId: "s1", traceId: own.span.traceId, label: "PASS" },
    { label: "FAIL", findings: [{ type: "SSN" }] },
  ]);
});

it("keeps every label and value of the example's sessions", async () => {
  const example = parse(
    readFileSync(join(ROOT, "spanproof.yaml"), "utf8").replaceAll("./fixtures", join(ROOT, "fixtures")),
  );
  const online = { serviceName: "market.DEFAULT", logGroups: ["market"], sessionTimeout: "1m" };
  const { aws, run, json } = await account(example.evaluators, { online });
  const files = globSync("fixtures/sessions/*/*.jsonl", { cwd: ROOT, absolute: true });
  const lines = files.flatMap((file) => readFileSync(file, "utf8").trim().split("\n"));
  aws.logs.put(
    "market",
    lines.map((line) => JSON.parse(line)),
    Date.now() - 30 * MINUTE,
  );
  expect((await run(["pull", "--since", "1h"])).code).toBe(0);
  const labels = async (inputs) =>
    (await json(["gate", ...inputs])).report.results
      .map((row) => [row.sessionId, row.evaluator, row.spanId ?? row.traceId, row.label, row.value].join())
      .sort();
  expect(await labels([".spanproof/sessions"])).toEqual(await labels(files));
});

it("keeps the values that the contract allows or looks for", async () => {
  const { aws, cwd, run } = await account({
    leaks: { scorer: "pii-leak", options: { allow: ["*@shop.io"] } },
    canary: { scorer: "response-match", options: { notContains: ["536-90-4399"] } },
  });
  aws.logs.put("aws/spans", liveTurn(1, { answer: "Ask help@shop.io about 536-90-4399, or ann@corp.io." }));
  const text = savedText(cwd, (await run(["pull", "--since", "2h"])).stdout);
  expect(text).toContain("Ask help@shop.io about 536-90-4399");
  expect(text).not.toContain("ann@corp.io");
});

it("makes no path of a session id, and ignores only its own files in the user's folder", async () => {
  const { aws, cwd, run } = await account(undefined, {
    files: { "cases/.gitignore": "*.log", "cases/mine.jsonl": "" },
  });
  const ids = ["../../outside", "ann@corp.io", "Abc", "abc"];
  aws.logs.put(
    "aws/spans",
    ids.flatMap((session, n) => liveTurn(n + 1, { session })),
  );
  const { code, stdout } = await run(["pull", "--since", "2h", "--out", "cases"]);
  expect(code).toBe(0);
  const paths = stdout.trim().split("\n");
  expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(4);
  for (const path of paths) {
    expect(path).toMatch(/^cases.(abc|session\.[0-9a-f]{16})\.jsonl$/);
    expect(savedText(cwd, path)).not.toContain("ann@corp.io");
  }
  expect(readFileSync(join(cwd, "cases/.gitignore"), "utf8")).toMatch(/^\*\.log\n/);
  expect(untracked(cwd)).toEqual(["cases/.gitignore", "cases/mine.jsonl", "spanproof.json"]);
});

const WITH_COMPREHEND = { leaks: { scorer: "pii-leak", options: { engine: "both" } } };

it("replaces the names that Comprehend finds when the contract uses it, wherever they are", async () => {
  const { aws, cwd, run } = await account(WITH_COMPREHEND);
  const spans = liveTurn(1, { input: "I am Marta Quiroga.", calls: [["find", { who: "Tobias Wrenfield" }, "ok"]] });
  spans[0].attributes["app.note"] = "Escalated by Odile Fanshawe today";
  aws.logs.put("aws/spans", spans);
  aws.detectPii = ({ Text }) => ({
    Entities: [...Text.matchAll(/Marta Quiroga|Tobias Wrenfield|Odile Fanshawe/g)].map((found) => ({
      Type: "NAME",
      Score: 0.99,
      BeginOffset: found.index,
      EndOffset: found.index + found[0].length,
    })),
  });
  const { stdout, stderr } = await run(["pull", "--session", "s1"]);
  expect(savedText(cwd, stdout)).not.toMatch(/Marta|Quiroga|Tobias|Wrenfield|Odile|Fanshawe/);
  expect(stderr).not.toContain("still in them");
});

it("saves nothing when Comprehend fails", async () => {
  const { aws, cwd, run } = await account(WITH_COMPREHEND);
  aws.logs.put("aws/spans", liveTurn(1, {}));
  aws.denied.add("comprehend:DetectPiiEntities");
  const { code, stderr } = await run(["pull", "--session", "s1"]);
  expect([code, existsSync(join(cwd, ".spanproof"))]).toEqual([3, false]);
  expect(stderr).toContain("comprehend:DetectPiiEntities");
});

it("leaves out a session that is not whole, saves the others and exits 3", async () => {
  const { aws, cwd, run } = await account();
  aws.logs.put("aws/spans", [...liveTurn(1, {}), ...liveTurn(2, {}), ...liveTurn(3, { session: "s2" })]);
  const { code, stderr } = await run(["pull", "--session", "s1", "--session", "s2", "--turns", "2", "--wait", "2s"]);
  expect([code, readdirSync(join(cwd, ".spanproof/sessions")).sort()]).toEqual([3, [".gitignore", "s1.jsonl"]]);
  expect(stderr).toContain("Not saved: session s2");
});

it("needs to be told which sessions", async () => {
  expect(await (await account()).run(["pull"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--session or --since"),
  });
});
