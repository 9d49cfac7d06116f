import { expect, it } from "vitest";
import { account, liveTurn, RUNTIME_GROUP, splitTurn } from "../../support/aws/account.js";
import { jsonInProcess } from "../../support/aws/in-process.js";
import { onlineIn } from "../../support/aws/online.js";
import { Refusal } from "../../support/aws/refusal.js";

async function healthy(
  evaluators = { leaks: { scorer: "pii-leak" }, loops: { scorer: "tool-efficiency" } },
  sections = {},
) {
  const made = await account(evaluators, sections);
  await made.deploy();
  const online = await onlineIn(made);
  made.aws.logs.put("aws/spans");
  made.aws.logs.put(RUNTIME_GROUP, liveTurn(1, {}));
  for (const name of Object.keys(evaluators)) online.publish(name, "s1", { label: "PASS", value: 1 });
  return { ...made, ...online };
}

const having = (report, wanted) => report.checks.filter(({ status }) => status === wanted);

it("finds nothing wrong with a working set-up, whose evaluators fail the known-bad session", async () => {
  const { code, stdout, stderr } = await (await healthy()).run(["doctor"]);
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout.match(/^✓/gm)).toHaveLength(11);
  expect(stdout).toMatch(/spans +in \/aws\/bedrock-agentcore\/runtimes/);
  expect(stdout).toContain("failed by 2 of 2 evaluators");
});

const answering =
  (change) =>
  ({ aws }) => {
    aws.agentCore.tamper = (results) => results.map((result) => ({ ...result, ...change }));
  };
const holding =
  (spans) =>
  ({ aws }) => {
    aws.logs.groups.delete(RUNTIME_GROUP);
    aws.logs.put(RUNTIME_GROUP, spans);
  };

it.each([
  [
    "credentials",
    /AWS_PROFILE/,
    ({ aws }) => Object.assign(aws, { refuse: () => new Refusal(403, "UnrecognizedClientException", "bad") }),
  ],
  ["transaction-search", /Enable it/, ({ aws }) => Object.assign(aws.transactionSearch, { Destination: "XRay" })],
  ["transaction-search", /PENDING/, ({ aws }) => Object.assign(aws.transactionSearch, { Status: "PENDING" })],
  [
    "log-groups",
    /agent\.endpoint/,
    ({ aws }) => {
      aws.logs.groups.delete(RUNTIME_GROUP);
      aws.logs.put(`${RUNTIME_GROUP}2`);
      aws.logs.put("aws/spans", liveTurn(1, {}));
    },
  ],
  ["log-groups", /no aws\/spans, which the online config names/, ({ aws }) => aws.logs.groups.delete("aws/spans")],
  [
    "recent-results",
    /1 session could not be evaluated at all.*no spans were found/,
    ({ aws, group, publish }) => {
      aws.logs.groups.set(group, []);
      publish(undefined, "s1", { error: "JobProcessorCustomerException", text: "no spans were found" });
    },
  ],
  ["content", /instrumentation is off/, holding([])],
  ["content", /CAPTURE_MESSAGE_CONTENT/, holding(liveTurn(1, { content: false }))],
  ["evaluators", /1 of 2 active.*loops is not deployed/, ({ aws }) => aws.agentCore.evaluators.pop()],
  ["known-bad-session", /leaks gave PASS and not FAIL/, answering({ label: "PASS", value: 1 })],
  ["known-bad-session", /other options/, answering({ explanation: "old [options 00000000]" })],
  ["online-config", /not deployed/, ({ aws }) => aws.agentCore.configs.pop()],
  [
    "online-config",
    /--execution-status ENABLED/,
    ({ aws }) => Object.assign(aws.agentCore.configs[0], { executionStatus: "DISABLED" }),
  ],
  ["recent-results", /online\.sampling/, ({ aws, group }) => aws.logs.groups.set(group, [])],
  [
    "recent-results",
    /every result of leaks is an error.*cannot invoke/,
    ({ aws, group, publish }) => {
      aws.logs.groups.set(group, []);
      publish("leaks", "s1", { error: "AccessDenied", text: "cannot invoke" });
    },
  ],
])("finds a problem with %s alone and says %s", async (name, remedy, arrange) => {
  const made = await healthy();
  arrange(made);
  const { code, report } = await jsonInProcess(made, ["doctor"]);
  expect(having(report, "problem")).toEqual([{ name, status: "problem", detail: expect.stringMatching(remedy) }]);
  expect(code).toBe(3);
});

it("goes on past denials and names every missing permission", async () => {
  const { aws, json } = await healthy();
  const missing = [
    "cloudwatch:GetMetricData",
    "lambda:InvokeFunction",
    "logs:DescribeLogGroups",
    "xray:GetTraceSegmentDestination",
  ];
  for (const action of missing) aws.denied.add(action);
  const { report } = await json(["doctor"]);
  expect(report.checks.at(-1)).toEqual({
    name: "permissions",
    status: "problem",
    detail: `grant the caller ${missing.join(", ")}`,
  });
  expect(having(report, "ok").map(({ name }) => name)).toEqual([
    "credentials",
    "spans",
    "content",
    "scopes",
    "evaluators",
    "online-config",
  ]);
});

it("does not call the known-bad session proven when no evaluator looks at its faults", async () => {
  const { json } = await healthy({ polite: { scorer: "response-match", options: { notContains: ["idiot"] } } });
  const { code, report } = await json(["doctor"]);
  expect([code, having(report, "warning").map(({ name }) => name)]).toEqual([0, ["known-bad-session"]]);
});

it("checks only the evaluators when the contract names no agent", async () => {
  const { deploy, json } = await account(undefined, { agent: undefined });
  await deploy();
  const { code, report } = await json(["doctor"]);
  expect([code, having(report, "skipped").length]).toEqual([0, 8]);
});

it.each([
  [undefined, "ok", /^in aws\/spans$/],
  [[RUNTIME_GROUP], "problem", /in aws\/spans, which the online config does not read/],
])("under split telemetry and the log groups %j, finds the spans %s", async (logGroups, status, detail) => {
  const made = await healthy(undefined, { online: { logGroups } });
  const { span, log } = splitTurn(1, {});
  holding([log])(made);
  made.aws.logs.put("aws/spans", [span]);
  const { report } = await jsonInProcess(made, ["doctor"]);
  expect(report.checks).toContainEqual({ name: "spans", status, detail: expect.stringMatching(detail) });
});

it("tries one built-in, and finds a policy that grants only the ARN without Region and account", async () => {
  const ids = ["ToolSelectionAccuracy", "TrajectoryInOrderMatch", "Helpfulness"];
  const evaluators = Object.fromEntries(ids.map((id) => [id, { builtin: `Builtin.${id}` }]));
  const made = await account(evaluators, { agent: undefined });
  expect((await jsonInProcess(made, ["doctor"])).code).toBe(0);
  expect(made.aws.agentCore.requests).toHaveLength(1);
  made.aws.agentCore.allows = (_, arn) => arn.startsWith("arn:aws:bedrock-agentcore:::evaluator/");
  const { report } = await jsonInProcess(made, ["doctor"]);
  expect(having(report, "problem").map(({ name }) => name)).toEqual(["built-in", "permissions"]);
});

it.each([
  [{ scorer: "pii-leak" }, "warning"],
  [{ builtin: "Builtin.Helpfulness" }, "problem"],
])("names a scope that AgentCore does not read, which for %j is a %s", async (entry, status) => {
  const made = await healthy({ one: entry });
  holding(liveTurn(1, { scope: "ai" }))(made);
  const { report } = await jsonInProcess(made, ["doctor"]);
  const detail = expect.stringMatching(/no instrumentation scope of the session \(ai\).*strands-agents/);
  expect(having(report, status)).toEqual([{ name: "scopes", status, detail }]);
});

it("finds a contract with online.combined sound once that is deployed, and does not call it", async () => {
  const made = await healthy(undefined, { online: { combined: true } });
  const { code, report } = await jsonInProcess(made, ["doctor"]);
  expect([code, made.aws.calls.includes("logs:PutLogEvents")]).toEqual([0, false]);
  expect(having(report, "ok").map(({ detail }) => detail)).toContain(
    "enabled; the contract scores 100% of sessions with 2 combined evaluators",
  );
  made.aws.agentCore.evaluators.pop();
  const problems = having((await jsonInProcess(made, ["doctor"])).report, "problem");
  expect(problems).toMatchObject([{ detail: expect.stringContaining("_combined is not deployed") }]);
});
