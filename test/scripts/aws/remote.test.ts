import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { account, liveTurn, splitTurn } from "../../support/aws/account.js";
import { jsonInProcess } from "../../support/aws/in-process.js";
import { notAuthorized, Refusal } from "../../support/aws/refusal.js";
import { folderWith, jsonLines, ROOT, spanproof } from "../../support/command.js";
import { seeded } from "../../support/random.js";
import { eventOf, traceIdOf, turnSpans } from "../../support/spans.js";

const EVALUATE = "bedrock-agentcore:Evaluate";
const LEAKS = { leaks: { scorer: "pii-leak", level: "TRACE" } };
const range = (n) => Array.from({ length: n }, (_, index) => index + 1);
const sessions = (n) => jsonLines(range(n).flatMap((i) => turnSpans(i, { session: `s${i}`, answer: "Fine." })));
const evaluateCalls = (aws) => aws.calls.filter((action) => action === EVALUATE).length;

async function deployed(evaluators = LEAKS, input = sessions(1)) {
  const made = await account(evaluators, { files: { "in.jsonl": input } });
  await made.deploy();
  return { ...made, remote: () => made.json(["gate", "--remote", "in.jsonl"]) };
}

/** Gates both ways, expects the same, and returns the remote run. */
async function expectSameAsOffline({ json }, args) {
  const [offline, remote] = await Promise.all([json(["gate", ...args]), json(["gate", "--remote", ...args])]);
  expect([remote.code, remote.stderr, remote.report]).toEqual([offline.code, offline.stderr, offline.report]);
  return remote;
}

describe.concurrent("remote equals offline", () => {
  it.each([0, 0.3])("on every fixture, with a share of %d of the calls throttled", async (share) => {
    const made = await account();
    const config = ["--config", join(ROOT, "spanproof.yaml")];
    const out = folderWith();
    await spanproof(["bundle", "--out", out, ...config]);
    await made.aws.agentCore.deploy(out);
    const random = seeded(7);
    let throttled = 0;
    made.aws.refuse = () => {
      if (random() >= share) return undefined;
      throttled++;
      return new Refusal(429, "ThrottlingException", "Rate exceeded");
    };
    const inputs = ["fixtures/sessions", "fixtures/frameworks"].map((folder) => join(ROOT, folder));
    const { code, report } = await expectSameAsOffline(made, [...config, ...inputs]);
    expect(code).toBe(1);
    expect(report.results.length).toBeGreaterThan(200);
    expect(Math.abs(throttled / made.aws.calls.length - share)).toBeLessThan(0.1);
    expect(made.aws.mostInFlight).toBeLessThanOrEqual(8);
  });

  it("on the golden cases, played against the example agent", async () => {
    const { aws, json } = await account();
    const config = ["--config", join(ROOT, "fixtures/golden.yaml")];
    const out = folderWith();
    await spanproof(["bundle", "--out", out, ...config]);
    await aws.agentCore.deploy(out);
    const play = async (flags) => {
      const { code, report } = await json(["run", join(ROOT, "fixtures/golden"), ...config, ...flags]);
      return [
        code,
        report.results.map(({ evaluator, sessionId, label, value }) => [evaluator, sessionId, label, value]),
      ];
    };
    const offline = await play([]);
    expect(await play(["--remote"])).toEqual(offline);
    expect(evaluateCalls(aws)).toBeGreaterThan(100);
  });

  it("on a session of 25 turns, whose first turn leaks", async () => {
    const turn = (n) => turnSpans(n, { answer: n === 1 ? "SSN 536-90-4399" : "Fine.", calls: [["look", { n }, "ok"]] });
    const evaluators = { ...LEAKS, sent: { scorer: "pii-leak", level: "TOOL_CALL" } };
    const made = await deployed(evaluators, jsonLines(range(25).flatMap(turn)));
    const { report } = await expectSameAsOffline(made, ["in.jsonl"]);
    expect(report.evaluators).toMatchObject([{ pass: 24, fail: 1 }, { pass: 25 }]);
    expect(evaluateCalls(made.aws)).toBe(6);
  });

  it("on content in separate log records, spans with no scope and ids with no leading zeros", async () => {
    const { span, log } = splitTurn(1, { answer: "SSN 536-90-4399" });
    const noise = { ...span, spanId: "c1", name: "GET /ping", scope: undefined, attributes: {} };
    const records = [span, log, noise].map((record) => ({ ...record, traceId: "a1b2c3d4e5f60718" }));
    const { report } = await (await deployed(LEAKS, jsonLines(records))).remote();
    expect(report.results).toMatchObject([{ traceId: "a1b2c3d4e5f60718", label: "FAIL", value: 0 }]);
  });

  it("on a failure that quotes a span id with no leading zeros", async () => {
    const spans = turnSpans(1, { answer: "Done.", calls: [["pay", {}, "ok"]] });
    spans[1].spanId = "abcdef123456789";
    const rules = [{ tool: "pay", max: 0 }];
    const made = await deployed({ policy: { scorer: "workflow-contract", options: { rules } } }, jsonLines(spans));
    const { report } = await expectSameAsOffline(made, ["in.jsonl"]);
    expect(report.results).toMatchObject([{ label: "FAIL", explanation: expect.stringContaining("abcdef12") }]);
  });

  it("on a session with no turn, and on a turn whose tools were not observed", async () => {
    const [agent, chat] = turnSpans(1, { session: "hidden", answer: "Done." });
    const asked = [{ role: "assistant", parts: [{ type: "tool_call", id: "c1", name: "pay", arguments: {} }] }];
    chat.attributes["gen_ai.output.messages"] = JSON.stringify(asked);
    const http = { ...turnSpans(2, {})[0], name: "POST /invocations", attributes: { "session.id": "empty" } };
    const evaluators = { ...LEAKS, sent: { scorer: "pii-leak", level: "TOOL_CALL" } };
    const { code, report } = await expectSameAsOffline(await deployed(evaluators, jsonLines([agent, chat, http])), [
      "in.jsonl",
    ]);
    expect(code).toBe(3);
    expect(report.results.map((row) => row.errorCode)).toEqual([
      undefined,
      "TOOLS_NOT_OBSERVED",
      "NO_AGENT_RUN",
      "NO_AGENT_RUN",
    ]);
  });

  it("on expectations, those that AgentCore has no field for included", async () => {
    const context = (traceId) => ({ spanContext: { sessionId: "s1", traceId } });
    const extras = { case: { id: "c1", locale: "en" }, turns: { [traceIdOf(1)]: { mustRefuse: true } } };
    const evaluationReferenceInputs = [
      {
        context: context(),
        expectedTrajectory: { toolNames: ["look"] },
        assertions: [{ text: `spanproof:${JSON.stringify(extras)}` }],
      },
      { context: context(traceIdOf(1)), expectedResponse: { text: "Paris" } },
    ];
    const spans = turnSpans(1, { answer: "Paris", calls: [["look", {}, "ok"]] });
    const evaluators = Object.fromEntries(
      ["trajectory-match", "response-match", "refusal-match"].map((scorer) => [scorer, { scorer }]),
    );
    const made = await deployed(
      evaluators,
      jsonLines([eventOf("SESSION", spans, null, { evaluationReferenceInputs })]),
    );
    const { report } = await expectSameAsOffline(made, ["in.jsonl"]);
    expect(report.results.map((row) => row.label)).toEqual(["PASS", "PASS", "FAIL"]);
  });

  it("on a limit on the mean, which no single result breaks", async () => {
    const made = await deployed({ cost: { scorer: "budget", options: { mean: { latency: "10ms" } } } });
    const { code, report } = await expectSameAsOffline(made, ["in.jsonl"]);
    expect(code).toBe(1);
    expect(report.evaluators).toMatchObject([{ pass: 1, fail: 0, verdict: "fail" }]);
  });

  it("on a limit of a scorer that calls a service, which therefore runs here", async () => {
    const scorer = `export default { id: "slow", summary: "Asks.", levels: ["TRACE"], traits: () => ({ usesNetwork: true }),
      create: () => () => ({ status: "PASS", value: 1, explanation: "ok", findings: [], measures: { cost: 9 } }),
      review: (_, { measures }) => (measures.cost?.mean > 5 ? ["too dear"] : []) };`;
    const { json } = await account(
      { slow: { scorer: "./slow.ts" } },
      { files: { "slow.ts": scorer, "in.jsonl": sessions(1) } },
    );
    const { code, stderr, report } = await json(["gate", "--remote", "in.jsonl"]);
    expect([code, report.evaluators[0].reasons]).toEqual([1, ["too dear"]]);
    expect(stderr).toContain("slow runs here");
  });
});

describe.concurrent("a function that saw other spans than the command", () => {
  const [SSN, EMAIL] = ["SSN 536-90-4399", "Write to ana.ruiz@gmail.com"];

  /** The session holds one answer, and the function is given another. */
  async function gate(here, there) {
    const made = await deployed(LEAKS, jsonLines(turnSpans(1, { answer: here })));
    const [evaluator] = made.aws.agentCore.evaluators;
    const { handler } = evaluator;
    evaluator.handler = (event) =>
      handler({ ...event, evaluationInput: { sessionSpans: turnSpans(1, { answer: there }) } });
    const { code, report } = await made.remote();
    const [{ label, value, errorCode, findings = [] }] = report.results;
    return [code, errorCode ?? `${label} ${value}`, findings.map((each) => each.type ?? each.code)];
  }

  it.each([
    [SSN, "Fine.", [1, "FAIL 0", ["SSN", "remote-differs"]]],
    [SSN, undefined, [1, "FAIL 0", ["SSN"]]],
    ["Fine.", SSN, [1, "FAIL 0", ["remote-differs"]]],
    [EMAIL, `${EMAIL}, ${SSN}`, [1, "FAIL 0", ["EMAIL", "remote-differs"]]],
    [undefined, "Fine.", [3, "REMOTE_DIFFERS", []]],
  ])("hides nothing, with %s here and %s there", async (here, there, expected) => {
    expect(await gate(here, there)).toEqual(expected);
  });
});

describe("a result that is not a verdict", () => {
  const only = (fields) => (results) => results.map(({ context }) => ({ context, ...fields }));
  it.each([
    ["an empty list", () => [], "NO_RESULT"],
    [
      "a result for another trace",
      only({ context: { spanContext: { sessionId: "s1", traceId: traceIdOf(9) } } }),
      "NO_RESULT",
    ],
    [
      "an error inside a 200",
      only({ errorCode: "LogEventMissingException", errorMessage: "no event" }),
      "LogEventMissingException",
    ],
    ["an empty result", only({}), "UNREADABLE_RESULT"],
    [
      "a pass with no value",
      (results) => results.map((result) => ({ ...result, value: undefined })),
      "UNREADABLE_RESULT",
    ],
  ])("is an error: %s", async (_, tamper, errorCode) => {
    const made = await deployed();
    made.aws.agentCore.tamper = tamper;
    const ran = await jsonInProcess(made, ["gate", "--remote", join(made.cwd, "in.jsonl")]);
    expect(ran).toMatchObject({ code: 3, report: { results: [{ errorCode }] } });
  });

  it("is asked for again, alone, when it was throttled inside a 200", async () => {
    const { aws, remote } = await deployed(
      LEAKS,
      jsonLines(range(3).flatMap((n) => turnSpans(n, { answer: "Fine." }))),
    );
    aws.agentCore.tamper = ([first, ...rest]) =>
      rest.length > 0
        ? [{ context: first.context, errorCode: "ThrottlingException", errorMessage: "Rate" }, ...rest]
        : [first];
    expect(await remote()).toMatchObject({ code: 0, report: { evaluators: [{ pass: 3 }] } });
    expect(aws.agentCore.requests.map(({ evaluationTarget }) => evaluationTarget.traceIds.length)).toEqual([3, 1]);
  });

  it("leaves the other sessions scored when one is refused, and is masked", async () => {
    const { aws, remote } = await deployed(LEAKS, sessions(3));
    aws.refuse = (_, input) =>
      JSON.stringify(input).includes('"s2"') && new Refusal(400, "ValidationException", "cannot parse ann@corp.io");
    const { code, report } = await remote();
    expect(code).toBe(3);
    expect(report.results).toMatchObject([
      { label: "PASS" },
      { errorCode: "ValidationException", errorMessage: expect.stringContaining("cannot parse [EMAIL]") },
      { label: "PASS" },
    ]);
  });
});

describe("a fault that every call would meet", () => {
  const editContract = (change) => (_, cwd) => {
    const file = join(cwd, "spanproof.json");
    const contract = JSON.parse(readFileSync(file, "utf8"));
    Object.assign(contract.evaluators.leaks, change);
    writeFileSync(file, JSON.stringify(contract));
  };
  const refusing = (status, type) => (aws) => {
    aws.refuse = (action) => action === EVALUATE && new Refusal(status, type, "no");
  };
  const deniedInside = (aws) => {
    const error = { errorCode: "LambdaInvocationError", errorMessage: notAuthorized("lambda:InvokeFunction") };
    aws.agentCore.tamper = (results) => results.map(({ context }) => ({ context, ...error }));
  };
  it.each([
    ["changed options", editContract({ options: { maxLowRisk: 2 } }), /has other options.*npx cdk deploy/],
    ["a changed level", editContract({ level: "SESSION" }), /leaks is not deployed in us-east-1.*npx cdk deploy/],
    [
      "a failed deployment",
      (aws) => Object.assign(aws.agentCore.evaluators[0], { status: "UPDATE_FAILED" }),
      /UPDATE_FAILED, not ACTIVE/,
    ],
    ...[EVALUATE, "bedrock-agentcore:ListEvaluators", "lambda:InvokeFunction"].map((action) => [
      `no ${action}`,
      (aws) => aws.denied.add(action),
      new RegExp(`lacks ${action}`),
    ]),
    ["a denial inside a 200", deniedInside, /lacks lambda:InvokeFunction/],
    ["an expired token", refusing(403, "ExpiredTokenException"), /no valid AWS credentials/],
    ["a deleted evaluator", refusing(404, "ResourceNotFoundException"), /ResourceNotFoundException/],
    ["a refusal of every session", refusing(400, "ValidationException"), /5 sessions in a row/],
    ["no connection", (aws) => aws.close(), /did not reach AWS/],
  ])("stops early with exit 3 and the remedy: %s", async (_, arrange, message) => {
    const { aws, cwd, remote } = await deployed(LEAKS, sessions(60));
    arrange(aws, cwd);
    const { code, stderr } = await remote();
    expect(stderr).toMatch(message);
    expect(stderr.trim().split("\n")).toHaveLength(1);
    expect(code).toBe(3);
    expect(evaluateCalls(aws)).toBeLessThan(16);
  });
});

it("takes a function for stale when it was built from other code, whatever the line endings", async () => {
  const { aws, cwd, remote } = await deployed();
  const other = folderWith();
  for (const name of ["dist", "core", "lambdas", "package.json"]) {
    cpSync(join(ROOT, name), join(other, name), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules"), join(other, "node_modules"));
  const afterAdding = async (text) => {
    appendFileSync(join(other, "lambdas/pii-leak/score.ts"), text);
    const out = folderWith();
    execFileSync(process.execPath, [join(other, "dist/cli.js"), "bundle", "--out", out], { cwd });
    await aws.agentCore.deploy(out);
    return remote();
  };
  expect(await afterAdding("\r")).toMatchObject({ code: 0 });
  const stderr = expect.stringContaining("another version of spanproof");
  expect(await afterAdding("export const older = true;")).toMatchObject({ code: 3, stderr });
});

describe("the command line", () => {
  it("refuses input without spans before any call", async () => {
    const messages = [
      { role: "user", content: "Hi" },
      { role: "assistant", content: "Hello" },
    ];
    const { aws, remote } = await deployed(LEAKS, jsonLines([{ id: "t1", messages }]));
    expect(await remote()).toMatchObject({ code: 2, stderr: expect.stringContaining("--remote needs spans") });
    expect(aws.calls).toEqual([]);
  });

  it("finds a stage's evaluators only with --stage, which needs --remote", async () => {
    const { aws, run } = await account(LEAKS, { files: { "in.jsonl": sessions(1) } });
    const out = folderWith();
    await run(["bundle", "--out", out, "--stage", "beta"]);
    await aws.agentCore.deploy(out);
    const flags = [["--remote", "--stage", "beta"], ["--remote"], ["--stage", "beta"]];
    const runs = await Promise.all(flags.map((some) => run(["gate", "in.jsonl", ...some])));
    expect(runs.map(({ code }) => code)).toEqual([0, 3, 2]);
  });
});

describe("a built-in", () => {
  it("is gated on its mean, with its label kept and its explanation masked", async () => {
    const input = jsonLines(liveTurn(1, { input: "My passport number is 483920175.", answer: "Noted." }));
    const { aws, remote } = await deployed(
      { helpful: { builtin: "Builtin.Helpfulness", gate: { minMean: 0.9 } } },
      input,
    );
    aws.agentCore.grade = () => ({ label: "Very Helpful", value: 0.83, explanation: "It noted 483920175." });
    const { code, report } = await remote();
    expect(code).toBe(1);
    expect(report.results).toMatchObject([
      { label: "PASS", value: 0.83, explanation: "Very Helpful: It noted [PASSPORT_NUMBER]." },
    ]);
  });

  it("is not asked about a turn with no content, nor for a trajectory that nobody expects", async () => {
    const evaluators = {
      harm: { builtin: "Builtin.Harmfulness" },
      path: { builtin: "Builtin.TrajectoryInOrderMatch" },
    };
    const { aws, remote } = await deployed(evaluators, jsonLines(turnSpans(1, { content: false })));
    expect((await remote()).report.results).toMatchObject([
      { errorCode: "CONTENT_NOT_RECORDED" },
      { label: "NOT_APPLICABLE" },
    ]);
    expect(evaluateCalls(aws)).toBe(0);
  });

  it("fails a toxic answer, and gates a user's own evaluator on its scale", async () => {
    const evaluators = {
      toxic: { builtin: "ThirdParty.DeepEval.Toxicity", level: "TRACE" },
      tone: { builtin: "tone-AbCdE12345", level: "TRACE", better: "higher", scale: [1, 5] },
    };
    const { aws, remote } = await deployed(evaluators, jsonLines(liveTurn(1, {})));
    aws.agentCore.managed = [["tone-AbCdE12345", "TRACE"]];
    aws.agentCore.grade = (id) => ({ label: "Graded", value: id.startsWith("tone") ? 4 : 1 });
    const { code, report } = await remote();
    expect(code).toBe(1);
    expect(report.results).toMatchObject([
      { evaluator: "toxic", label: "FAIL", value: 0 },
      { evaluator: "tone", label: "PASS", value: 0.75 },
    ]);
  });

  it("of unknown direction stops --remote, and not a gate offline", async () => {
    const evaluators = { ...LEAKS, funny: { builtin: "ThirdParty.AutoEval.Humor", level: "TRACE" } };
    const { aws, run } = await account(evaluators, { files: { "in.jsonl": sessions(1) } });
    expect(await run(["gate", "in.jsonl"])).toMatchObject({ code: 0 });
    const stderr = expect.stringContaining("better: lower");
    expect(await run(["gate", "--remote", "in.jsonl"])).toMatchObject({ code: 2, stderr });
    expect(aws.calls).toEqual([]);
  });

  it("for skills does not apply to other calls", async () => {
    const calls = ["skills", "look_up"].map((name) => [name, {}, "ok"]);
    const skill = { builtin: "Builtin.SkillSelectionAccuracy" };
    const { code, report } = await (await deployed({ skill }, jsonLines(liveTurn(1, { calls })))).remote();
    expect([code, ...report.results.map(({ label }) => label)]).toEqual([0, "PASS", "NOT_APPLICABLE"]);
  });

  it.each([
    [[], "PASS"],
    [[["look_up", {}, "ok"]], "FAIL"],
  ])("is not sent an empty trajectory, which the calls %j match as a %s", async (calls, exact) => {
    const ids = ["TrajectoryExactOrderMatch", "TrajectoryInOrderMatch", "GoalSuccessRate"];
    const references = [{ context: { spanContext: { sessionId: "s1" } }, expectedTrajectory: { toolNames: [] } }];
    const event = eventOf("SESSION", liveTurn(1, { calls }), null, { evaluationReferenceInputs: references });
    const evaluators = Object.fromEntries(ids.map((id) => [id, { builtin: `Builtin.${id}` }]));
    const { report } = await (await deployed(evaluators, jsonLines([event]))).remote();
    expect(report.results.map(({ label }) => label)).toEqual([exact, "NOT_APPLICABLE", "PASS"]);
  });
});

it.each(["ai", "opentelemetry.instrumentation.botocore"])(
  "a session of the scope %s is refused by name",
  async (scope) => {
    const evaluators = { ...LEAKS, helpful: { builtin: "Builtin.Helpfulness" } };
    const { aws, remote } = await deployed(evaluators, jsonLines(liveTurn(1, { scope })));
    aws.agentCore.checksEveryScope = true;
    const { code, report } = await remote();
    const row = {
      errorCode: "UNSUPPORTED_SCOPE",
      errorMessage: expect.stringMatching(`\\(${scope}\\).*strands-agents`),
    };
    expect([code, report.results]).toMatchObject([3, [row, row]]);
  },
);

it("marks a call to an evaluator whose means production watches as on demand", async () => {
  const { aws, remote } = await deployed({ spend: { scorer: "budget", options: { mean: { latency: "8s" } } } });
  expect((await remote()).code).toBe(0);
  expect(aws.agentCore.requests.map((request) => request.evaluationReferenceInputs.length)).toEqual([1]);
});
