import { expect, it } from "vitest";
import { account, liveTurn, RUNTIME_GROUP } from "../../support/aws/account.js";
import { jsonInProcess } from "../../support/aws/in-process.js";
import { onlineIn } from "../../support/aws/online.js";
import { Refusal } from "../../support/aws/refusal.js";

async function healthy(evaluators = { leaks: { scorer: "pii-leak" }, loops: { scorer: "tool-efficiency" } }) {
  const made = await account(evaluators);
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
  expect(stdout.match(/^✓/gm)).toHaveLength(9);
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
    "content",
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
  expect([code, having(report, "skipped").length]).toEqual([0, 5]);
});
