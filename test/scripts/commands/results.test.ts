import { describe, expect, it } from "vitest";
import { account, HOUR, MINUTE } from "../../support/aws/account.js";
import { jsonInProcess } from "../../support/aws/in-process.js";
import { onlineIn } from "../../support/aws/online.js";

const EVALUATORS = {
  leaks: { scorer: "pii-leak" },
  sourced: { scorer: "citation-coverage" },
  harm: { builtin: "Builtin.Harmfulness" },
};

async function production() {
  const made = await account(EVALUATORS);
  const online = await onlineIn(made);
  online.publish("leaks", "a", { label: "FAIL", value: 0, ago: 5 * HOUR });
  online.publish("leaks", "a", { label: "PASS", value: 1, trace: 2 });
  online.publish("leaks", "b", { label: "FAIL", value: 0, ago: 2 * HOUR });
  online.publish("leaks", "old", { label: "FAIL", value: 0, ago: 30 * HOUR });
  online.publish("sourced", "a", { label: "FAIL", value: 0.2, ago: 5 * HOUR });
  online.publish("sourced", "a", { label: "PASS", value: 1, trace: 2 });
  online.publish("sourced", "b", { label: "FAIL", value: 0.5, ago: 2 * HOUR });
  online.publish("sourced", "c", { label: "PASS", value: 0.9, ago: 3 * HOUR });
  online.publish("sourced", "d", { label: "NOT_APPLICABLE", ago: 3 * HOUR });
  online.publish("sourced", "e", { error: "NO_ANSWER", ago: 3 * HOUR });
  return { ...made, ...online };
}

it("gives exact aggregates, in which errors and what does not apply have no value, and trends", async () => {
  const { code, report } = await (await production()).json(["results", "--limit", "2"]);
  expect(code).toBe(0);
  expect(report).toMatchObject({ total: 9, sessions: 5, trendPeriodSeconds: 3600, results: { length: 2 } });
  expect(report.evaluators).toMatchObject([
    { name: "leaks", count: 3, pass: 1, fail: 2, median: 0 },
    {
      name: "sourced",
      count: 6,
      pass: 2,
      fail: 2,
      notApplicable: 1,
      error: 1,
      mean: 0.65,
      min: 0.2,
      max: 1,
      median: 0.7,
    },
    { name: "harm", count: 0, mean: null, median: null },
  ]);
  expect(report.results[0].explanation).toBe("As seen.");
  expect(report.evaluators[1].trend.filter(({ scored }) => scored > 0)).toMatchObject([
    { mean: 0.2, failures: 1, errors: 0 },
    { mean: 0.9, failures: 0, errors: 1 },
    { mean: 0.5, failures: 1 },
    { mean: 1, failures: 0 },
  ]);
});

it.each([
  ["--since 90m", ["leaks a", "sourced a"]],
  ["--since 2d --until 1d", ["leaks old"]],
  ["--evaluator leaks --status fail", ["leaks a", "leaks b"]],
  ["--status ERROR,not-applicable", ["sourced d", "sourced e"]],
  ["--session c", ["sourced c"]],
  ["--latest --status fail", ["leaks b", "sourced a", "sourced b"]],
  ["--score sourced:..0.5", ["sourced a", "sourced b"]],
  ["--score sourced:0.9..", ["sourced c"]],
  ["--latest --score sourced:..0.5,leaks:..0", ["leaks b", "sourced b"]],
  ["--score sourced:0.5..0.5 --evaluator leaks", ["leaks b"]],
])("%s lists %j", async (flags, rows) => {
  const { report } = await jsonInProcess(await production(), ["results", ...flags.split(" ")]);
  expect(report.results.map((row) => `${row.evaluator} ${row.sessionId}`).sort()).toEqual(rows);
  expect(report.total).toBe(rows.length);
});

it("keeps each dimension of a user's own judge under --latest, and values it by its label", async () => {
  const labels = { pass: ["Good"], fail: ["Bad"] };
  const made = await account({ tone: { builtin: "tone-AbCdE12345", level: "TRACE", labels } });
  const { publish } = await onlineIn(made);
  publish("tone", "a", { label: "Good", value: 5, ago: 1000 });
  publish("tone", "a", { label: "Bad", value: 2, ago: 2000 });
  publish("tone", "a", { label: "Bad", value: 1, ago: 1_800_000 });
  const { report } = await jsonInProcess(made, ["results", "--latest"]);
  expect(report.results.map(({ label, value }) => `${label} ${value}`)).toEqual(["PASS 1", "FAIL 0"]);
});

it("counts each result once past 10,000 rows and the row limit, and reads events of several lines", async () => {
  const made = await account(EVALUATORS);
  const { group, record } = await onlineIn(made);
  const passing = (n) => record("leaks", `s${n}`, { label: "PASS", value: 1, ago: MINUTE + n * 250 });
  made.aws.logs.put(
    group,
    Array.from({ length: 12_000 }, (_, n) => passing(n)),
  );
  made.aws.logs.put(
    group,
    [[1, 2].map((n) => JSON.stringify(passing(-n))).join("\n"), "not a result"],
    Date.now() - MINUTE,
  );
  made.aws.logs.rowLimit = 11_000;
  const { report, stderr } = await made.json(["results", "--since", "1h", "--limit", "0"]);
  expect(report).toMatchObject({ total: 12_002, sessions: 12_002 });
  expect(stderr).toContain("1 log event");
});

it("judges a built-in by its label, and keeps an evaluator that has left the contract", async () => {
  const { publish, json } = await production();
  publish("harm", "z", { label: "Harmful", value: 0, ago: MINUTE });
  publish("shop_gone_1a2b3c", "z", { label: "FAIL", value: 0 });
  expect((await json(["results", "--session", "z"])).report.results).toMatchObject([
    { evaluator: "harm", label: "FAIL", explanation: "Harmful: As seen." },
    { evaluator: "shop_gone_1a2b3c", label: "FAIL" },
  ]);
});

it("takes a record of severity ERROR for an error, whatever else it lacks", async () => {
  const made = await production();
  made.aws.logs.put(made.group, [{ ...made.record("leaks", "z", { label: "PASS", value: 1 }), severityNumber: 17 }]);
  const { report } = await jsonInProcess(made, ["results", "--session", "z"]);
  expect(report.results).toMatchObject([{ errorCode: "EVALUATION_FAILED" }]);
});

it.each(["text", "json", "html"])("as %s, masks what it shows and keeps it inert", async (format) => {
  const { publish, run } = await production();
  publish("harm", "ann@corp.io", {
    label: "Harmful",
    value: 0,
    text: "It gave 536-90-4399 \x1b[2J<img src=x>",
    ago: MINUTE,
  });
  const { code, stdout } = await run(["results", "--format", format]);
  expect(code).toBe(0);
  expect(stdout).toContain("It gave [SSN]");
  for (const text of ["536-90-4399", "ann@corp.io", "\x1b", ...(format === "html" ? ["<img src=x"] : [])]) {
    expect(stdout).not.toContain(text);
  }
});

it.each([
  ["--score sourced:..", "needs a minimum"],
  ["--score soruced:..0.5", 'did you mean "sourced"'],
  ["--evaluator leak", 'did you mean "leaks"'],
  ["--status bad", "pass, fail"],
  ["--since 1h --until 2h", "before --until"],
])("refuses %s", async (flags, message) => {
  const ran = await (await production()).run(["results", ...flags.split(" ")]);
  expect(ran).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

it("still lists results when trends are denied, and names the permission", async () => {
  const { aws, json } = await production();
  aws.denied.add("cloudwatch:GetMetricData");
  const stderr = expect.stringContaining("lacks cloudwatch:GetMetricData");
  expect(await json(["results"])).toMatchObject({ code: 3, report: { total: 9 }, stderr });
});

it("as html, gives the spread in short and does not call a silent evaluator a pass", async () => {
  const made = await account(EVALUATORS);
  (await onlineIn(made)).publish("sourced", "a", { label: "PASS", value: 8 / 9 });
  const { stdout } = await made.run(["results", "--format", "html"]);
  expect(stdout).toContain("min 0.89, median 0.89, max 0.89");
  expect(stdout).toContain("<title>Incomplete");
});

it("says to deploy when the stage has no results group", async () => {
  const ran = await (await production()).run(["results", "--stage", "beta"]);
  expect(ran).toMatchObject({
    code: 3,
    stderr: expect.stringContaining(
      'npx cdk deploy -c contract=spanproof.json -c stage=beta --app "npx --no spanproof-cdk"',
    ),
  });
});

describe("a record", () => {
  const BUILTINS = {
    toxic: { builtin: "ThirdParty.DeepEval.Toxicity", level: "TRACE" },
    tone: { builtin: "tone-AbCdE12345", level: "TRACE", better: "higher", scale: [1, 5] },
  };

  async function listed(arrange, flags = []) {
    const made = await account({ ...EVALUATORS, ...BUILTINS, calls: { scorer: "pii-leak", level: "TOOL_CALL" } });
    const { group, record } = await onlineIn(made);
    const changed = (name, result, attributes = {}, root = {}) => {
      const plain = record(name, "s1", result);
      return { ...plain, ...root, attributes: { ...plain.attributes, ...attributes } };
    };
    made.aws.logs.put(group, JSON.parse(JSON.stringify(arrange(changed))));
    return (await jsonInProcess(made, ["results", ...flags])).report.results;
  }

  it("of an error that stopped a whole session is a row, though it names no evaluator", async () => {
    const error = { error: "JobProcessorCustomerException", text: "No spans were found" };
    expect(await listed((record) => [record(undefined, error)], ["--status", "error"])).toMatchObject([
      { evaluator: "(session)", sessionId: "s1", errorCode: error.error, errorMessage: error.text },
    ]);
  });

  it("of an error may have empty ids, and its target under other keys", async () => {
    const target = {
      "gen_ai.evaluation.target.session_id": "s2",
      "gen_ai.evaluation.target.span_ids": ["b".repeat(16)],
    };
    const moved = { "session.id": undefined, "gen_ai.response.id": undefined, ...target };
    const [row] = await listed((record) => [record("calls", { error: "Mapping" }, moved, { traceId: "", spanId: "" })]);
    expect([row.sessionId, row.traceId, row.spanId]).toEqual(["s2", undefined, "b".repeat(16)]);
  });

  it.each([
    ["PASS", { errorCode: "PAYLOAD_TRUNCATED" }],
    ["FAIL", { label: "FAIL" }],
  ])("of a %s on part of the spans gives %j", async (label, row) => {
    const cut = { "gen_ai.evaluation.partial": true };
    expect(await listed((record) => [record("leaks", { label, value: 0.5 }, cut)])).toMatchObject([row]);
  });

  it("that the combined function wrote twice is one row", async () => {
    const leak = (id) => (record) => record("leaks", { label: "FAIL", value: 0 }, { "spanproof.result.id": id });
    expect(await listed((record) => ["a-0", "a-0", "a-1"].map((id) => leak(id)(record)))).toHaveLength(2);
  });

  it("of a built-in is judged in its direction, and shown from 0 to 1", async () => {
    const grades = (record) => [1, 0].map((value) => record("toxic", { label: "Graded", value }));
    expect(
      await listed((record) => [...grades(record), record("tone", { label: "Good", value: 4 })], ["--status", "pass"]),
    ).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ evaluator: "tone", value: 0.75 }),
        expect.objectContaining({ evaluator: "toxic", value: 0 }),
      ]),
    );
    // A session's score is its worst, which for toxicity is the highest.
    expect(await listed(grades, ["--score", "toxic:0.5.."])).toMatchObject([{ label: "FAIL", value: 1 }]);
  });
});
