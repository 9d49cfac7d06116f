import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Tags } from "aws-cdk-lib";
import { describe, expect, it } from "vitest";
import { folderWith, spanproof } from "../support/command.js";
import { fires, pointsOf } from "./cloudwatch.js";
import { actionsOf, allows, flat, RUNTIME_ARN, synth } from "./synth.js";

const EVALUATORS = {
  leaks: { scorer: "pii-leak" },
  "leaks-to-tools": { scorer: "pii-leak", level: "TOOL_CALL", options: { engine: "both" } },
  sourced: { scorer: "citation-coverage", options: { min: 0.8 } },
  golden: { scorer: "trajectory-match" },
  "ci-only": { scorer: "citation-correctness", online: false },
  helpful: { builtin: "Builtin.Helpfulness" },
  "helpful-again": { builtin: "Builtin.Helpfulness" },
  path: { builtin: "Builtin.TrajectoryInOrderMatch" },
};
const CONTRACT = { name: "market", evaluators: EVALUATORS, agent: { runtimeArn: RUNTIME_ARN, endpoint: "live" } };
const CONFIG = "BedrockAgentCore::OnlineEvaluationConfig";
const AGENT_LOGS = "/aws/bedrock-agentcore/runtimes/market-AbCdE12345-live";
const arn = (service, resource) => `arn:aws:${service}:us-east-1:123456789012:${resource}`;

// cdk-nag runs on this one, and synthesis throws on any finding that is not acknowledged.
const first = synth(CONTRACT, { stage: "prod", nag: true });
const { ofType, target, evaluator, functionOf } = first;
const [config] = ofType(CONFIG);
const executionRole = target(config.EvaluationExecutionRoleArn);
const functionArns = ofType("Lambda::Function").map(({ FunctionName }) => arn("lambda", `function:${FunctionName}`));

describe("each evaluator", () => {
  it("is an arm64 function of exactly the bytes that bundle writes, under the name that bundle gives", async () => {
    const out = folderWith();
    await spanproof(["bundle", "--config", first.file, "--stage", "prod", "--out", out]);
    const manifest = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
    expect(ofType("Lambda::Function")).toHaveLength(5);
    expect(manifest).toHaveLength(5);
    for (const { evaluator: name, awsName, level, entry } of manifest) {
      const lambda = functionOf(name);
      const asset = join(first.outdir, `asset.${lambda.Code.S3Key.replace(".zip", "")}`);
      expect(lambda).toMatchObject({ Runtime: "nodejs24.x", Architectures: ["arm64"], Handler: "index.handler" });
      expect(readdirSync(asset)).toEqual(["index.mjs"]);
      expect(readFileSync(join(asset, "index.mjs"), "utf8")).toBe(readFileSync(join(out, entry), "utf8"));
      expect(evaluator(name)).toMatchObject({ EvaluatorName: awsName, Level: level });
      expect(evaluator(name).EvaluatorConfig.CodeBased.LambdaConfig.LambdaTimeoutInSeconds).toBe(lambda.Timeout);
    }
  });

  it("may write its own log and call only what its scorer needs", () => {
    const logging = ["logs:CreateLogStream", "logs:PutLogEvents"];
    const role = target(functionOf("leaks").Role);
    expect(role.ManagedPolicyArns).toBeUndefined();
    expect(actionsOf(role)).toEqual(logging);
    expect(allows(role, "logs:PutLogEvents", flat(functionOf("leaks").LoggingConfig.LogGroup))).toBe(true);
    expect(allows(role, "logs:PutLogEvents", flat(functionOf("sourced").LoggingConfig.LogGroup))).toBe(false);
    expect(actionsOf(target(functionOf("leaks-to-tools").Role))).toEqual([...logging, "comprehend:DetectPiiEntities"]);
  });

  it("lets AgentCore invoke it for its own evaluator alone", () => {
    const permission = ofType("Lambda::Permission").find(
      (each) => target(each.FunctionName).id === functionOf("leaks").id,
    );
    expect(permission.Principal).toBe("bedrock-agentcore.amazonaws.com");
    expect(target(permission.SourceArn).id).toBe(evaluator("leaks").id);
  });
});

describe("online evaluation", () => {
  it("is enabled, samples 10% and reads the telemetry of the runtime's endpoint", () => {
    expect(config).toMatchObject({
      ExecutionStatus: "ENABLED",
      Rule: { SamplingConfig: { SamplingPercentage: 10 }, SessionConfig: { SessionTimeoutMinutes: 15 } },
      DataSourceConfig: { CloudWatchLogs: { ServiceNames: ["market.live"], LogGroupNames: [AGENT_LOGS] } },
    });
  });

  it("holds each built-in once beside ours, and nothing that needs ground truth or is not online", () => {
    const ours = ["leaks", "leaks-to-tools", "sourced"].map((name) => `<${evaluator(name).id}>`);
    expect(config.Evaluators.map(({ EvaluatorId }) => flat(EvaluatorId))).toEqual([...ours, "Builtin.Helpfulness"]);
    expect(first.notices).toContain("no ground truth: golden, path");
  });

  it("has a role that may invoke and get our functions, and no other stage's", () => {
    for (const action of ["lambda:InvokeFunction", "lambda:GetFunction"]) {
      expect(functionArns.filter((each) => !allows(executionRole, action, each))).toEqual([]);
      expect(allows(executionRole, action, arn("lambda", "function:market-prod-eu-123abc-leaks-456def"))).toBe(false);
    }
  });

  it("has a role that may query and index both log layouts, and write results", () => {
    for (const group of [AGENT_LOGS, "aws/spans"]) {
      for (const action of ["logs:StartQuery", "logs:GetQueryResults", "logs:PutIndexPolicy"]) {
        expect(allows(executionRole, action, arn("logs", `log-group:${group}`))).toBe(true);
      }
    }
    expect(allows(executionRole, "logs:PutLogEvents", flat(config.OutputConfig.CloudWatchConfig.LogGroupName))).toBe(
      true,
    );
  });

  it("waits for its role with all its policies, the metric filters and the functions' permissions", () => {
    expect(ofType("IAM::Policy")).toEqual([]);
    const permissions = ofType("Lambda::Permission").filter(({ id }) => /leaks|sourced/.test(id));
    const awaited = [executionRole, ...ofType("Logs::MetricFilter"), ...permissions].map(({ id }) => id);
    expect(config.DependsOn).toEqual(expect.arrayContaining(awaited));
  });

  it("is left out, with a notice, when no agent is named", () => {
    const alone = synth({
      evaluators: { leaks: EVALUATORS.leaks },
      agent: { url: "http://127.0.0.1:8080/invocations" },
    });
    expect(alone.ofType("BedrockAgentCore::Evaluator")).toHaveLength(1);
    expect([CONFIG, "CloudWatch::Alarm", "SNS::Topic"].flatMap(alone.ofType)).toEqual([]);
    expect(alone.notices).toMatch(/names no agent.*only the evaluators are deployed/);
  });
});

describe("managed policies", () => {
  const [gate, read] = ofType("IAM::ManagedPolicy");
  const results = arn("logs", `log-group:${target(config.OutputConfig.CloudWatchConfig.LogGroupName).LogGroupName}:*`);

  it.each([
    ["bedrock-agentcore:ListEvaluators", "*"],
    [
      "bedrock-agentcore:Evaluate",
      arn("bedrock-agentcore", `evaluator/${evaluator("golden").EvaluatorName}-AbCdE12345`),
    ],
    ["bedrock-agentcore:Evaluate", "arn:aws:bedrock-agentcore:::evaluator/Builtin.Helpfulness"],
    ["lambda:InvokeFunction", functionArns[0]],
    ["logs:StartQuery", arn("logs", `log-group:${AGENT_LOGS}:*`)],
    ["logs:GetQueryResults", arn("logs", "log-group:aws/spans")],
    ["bedrock-agentcore:InvokeAgentRuntime", `${RUNTIME_ARN}/runtime-endpoint/live`],
    ["comprehend:DetectPiiEntities", "*"],
  ])("let the gate call %s on %s", (action, resource) => {
    expect(allows(gate, action, resource)).toBe(true);
  });

  it.each([
    ["logs:StartQuery", results],
    ["logs:GetQueryResults", results],
    ["cloudwatch:GetMetricData", "*"],
    ["logs:DescribeLogGroups", "*"],
    ["xray:GetTraceSegmentDestination", "*"],
    ["bedrock-agentcore:ListOnlineEvaluationConfigs", "*"],
  ])("let a reader call %s", (action, resource) => {
    expect(allows(read, action, resource)).toBe(true);
  });

  it("keep a reader from the agent's conversations and from the functions", () => {
    expect(allows(read, "logs:StartQuery", arn("logs", `log-group:${AGENT_LOGS}:*`))).toBe(false);
    expect(actionsOf(read)).not.toContain("lambda:InvokeFunction");
  });
});

describe("a second deploy", () => {
  const changed = (second) =>
    Object.keys({ ...first.resources, ...second.resources })
      .filter((id) => JSON.stringify(first.resources[id]) !== JSON.stringify(second.resources[id]))
      .sort();
  const redeploy = (evaluators, props = {}) =>
    synth({ ...CONTRACT, evaluators: { ...EVALUATORS, ...evaluators } }, { stage: "prod", ...props });

  it("changes only function code when a rule or a gate's threshold changes", () => {
    const second = redeploy({ sourced: { ...EVALUATORS.sourced, options: { min: 0.9 }, gate: { minPassRate: 0.5 } } });
    const [before, after] = [first, second].map((each) => each.functionOf("sourced"));
    expect(changed(second)).toEqual([before.id]);
    expect({ ...after.Properties, Code: before.Code }).toEqual(before.Properties);
  });

  it("replaces the evaluator, and keeps its function, when its level or timeout changes", () => {
    const second = redeploy({
      leaks: { ...EVALUATORS.leaks, level: "TRACE" },
      sourced: { ...EVALUATORS.sourced, timeoutSeconds: 45 },
    });
    for (const name of ["leaks", "sourced"]) {
      expect(second.evaluator(name).id).toBe(evaluator(name).id);
      expect(second.evaluator(name).EvaluatorName).not.toBe(evaluator(name).EvaluatorName);
      expect(second.functionOf(name).FunctionName).toBe(functionOf(name).FunctionName);
    }
    expect(changed(second)).not.toContain(evaluator("golden").id);
  });

  it("leaves evaluators alone through a new scorer, new tags, and another's rename or removal", () => {
    const second = redeploy(
      { sourced: { scorer: "citation-correctness" }, golden: undefined, leaks: undefined, Leaks_: EVALUATORS.leaks },
      { extend: (stack) => Tags.of(stack).add("team", "desk") },
    );
    for (const name of ["sourced", "leaks-to-tools", "ci-only"])
      expect(second.evaluator(name)).toEqual(evaluator(name));
    expect(second.ofType(CONFIG)[0].OnlineEvaluationConfigName).toBe(config.OnlineEvaluationConfigName);
    // CloudFormation creates the new resources before it deletes the old, so no name may carry over.
    expect(second.evaluator("Leaks_").EvaluatorName).not.toBe(evaluator("leaks").EvaluatorName);
    expect(second.functionOf("Leaks_").FunctionName).not.toBe(functionOf("leaks").FunctionName);
  });

  it("finds nothing left over after a destroy", () => {
    const groups = ofType("Logs::LogGroup");
    expect(groups).toHaveLength(6);
    for (const group of groups) expect(group).toMatchObject({ RetentionInDays: 90, DeletionPolicy: "Delete" });
    expect(ofType("IAM::Role").flatMap(actionsOf)).not.toContain("logs:CreateLogGroup");
  });
});

describe("40 evaluators with long names", () => {
  const names = Array.from({ length: 40 }, (_, index) => `${"long-name-".repeat(6)}${index}`);
  const large = synth(
    {
      name: "n".repeat(64),
      evaluators: Object.fromEntries(names.map((name) => [name, { scorer: "citation-coverage" }])),
      online: {
        serviceName: "desk",
        logGroups: Array.from({ length: 10 }, (_, index) => `${AGENT_LOGS}${index}`),
        sampling: 2.5,
        sessionTimeout: "1h",
        filters: [
          { key: "attributes.tier", value: "gold" },
          { key: "attributes.turns", operator: "GreaterThan", value: 0 },
          { key: "attributes.test", value: false },
        ],
      },
      alarms: { topicArn: arn("sns", "pager") },
    },
    { stage: "s".repeat(32) },
  );
  const configs = large.ofType(CONFIG);

  it("are split over configs that deploy one after the other", () => {
    expect(configs.map(({ Evaluators }) => Evaluators.length)).toEqual([25, 15]);
    expect(configs[0].OnlineEvaluationConfigName).not.toBe(configs[1].OnlineEvaluationConfigName);
    expect(configs[1].DependsOn).toContain(configs[0].id);
  });

  it("raise an alarm when one config stops and the other goes on", () => {
    const filters = large.ofType("Logs::MetricFilter");
    const silences = large.ofType("CloudWatch::Alarm").filter(({ AlarmName }) => AlarmName.includes("/silence"));
    const now = Date.UTC(2027, 0, 10);
    const firingWithOnly = ({ Evaluators }) => {
      const events = Evaluators.map(({ EvaluatorId }) => {
        const name = large.target(EvaluatorId).EvaluatorName;
        const attributes = { "gen_ai.evaluation.name": name, "gen_ai.evaluation.score.label": "PASS" };
        return { time: now, record: { attributes } };
      });
      return silences.map((alarm) => fires(alarm, pointsOf(filters, events), now, 0));
    };
    expect(configs.map(firingWithOnly)).toEqual([
      [false, true],
      [true, false],
    ]);
    expect(Math.max(...filters.map(({ FilterPattern }) => FilterPattern.length))).toBeLessThanOrEqual(1024);
  });

  it("share the contract's sampling, session timeout, filters and topic", () => {
    for (const { Rule } of configs) {
      expect(Rule).toEqual({
        SamplingConfig: { SamplingPercentage: 2.5 },
        SessionConfig: { SessionTimeoutMinutes: 60 },
        Filters: [
          { Key: "attributes.tier", Operator: "Equals", Value: { StringValue: "gold" } },
          { Key: "attributes.turns", Operator: "GreaterThan", Value: { DoubleValue: 0 } },
          { Key: "attributes.test", Operator: "Equals", Value: { BooleanValue: false } },
        ],
      });
    }
    expect(large.ofType("SNS::Topic")).toEqual([]);
    expect(large.ofType("CloudWatch::Alarm")[0].AlarmActions).toEqual([arn("sns", "pager")]);
  });

  it("stay within the limits of names, CloudFormation and IAM", () => {
    const distinct = (type, key, shape) =>
      new Set(
        large
          .ofType(type)
          .map((each) => each[key])
          .filter((name) => shape.test(name)),
      ).size;
    expect(distinct("BedrockAgentCore::Evaluator", "EvaluatorName", /^[a-zA-Z]\w{0,47}$/)).toBe(40);
    expect(distinct("Lambda::Function", "FunctionName", /^[\w-]{1,64}$/)).toBe(40);
    expect(Object.keys(large.resources).length).toBeLessThan(400);
    expect(JSON.stringify(large.template, null, 1).length).toBeLessThan(1e6);
    const role = large.target(configs[0].EvaluationExecutionRoleArn);
    for (const { PolicyDocument } of [...large.ofType("IAM::ManagedPolicy"), ...role.Policies]) {
      expect(JSON.stringify(PolicyDocument).length).toBeLessThan(6144);
    }
    expect(actionsOf(role)).not.toContain("bedrock:InvokeModel");
  });
});

describe("a contract that cannot be deployed", () => {
  it.each([
    [
      "a misspelt key",
      { evaluators: { leaks: { scorer: "pii-leak", alarm: { maxFailRat: 0.1 } } } },
      /spanproof\.json:1.*maxFailRate/,
    ],
    ...[
      {
        scorer: "remote",
        options: { url: "https://checks.example.com", score: "tone", min: 1, token: { env: "KEY" } },
      },
      {
        scorer: "numeric-accuracy",
        options: { reference: { url: "https://quotes.example.com/{symbol}", secret: { env: "KEY" } } },
      },
    ].map((outside) => [
      `a secret of ${outside.scorer} in the environment`,
      { evaluators: { outside } },
      /outside reads the environment variable KEY.*secretId/,
    ]),
    [
      "an agent in another Region",
      {
        evaluators: { helpful: EVALUATORS.helpful },
        agent: { runtimeArn: RUNTIME_ARN.replace("us-east-1", "eu-west-1") },
      },
      /in eu-west-1 and the stack in us-east-1/,
    ],
    [
      "a topic in another Region",
      {
        evaluators: { helpful: EVALUATORS.helpful },
        agent: { runtimeArn: RUNTIME_ARN },
        alarms: { topicArn: "arn:aws:sns:eu-west-1:123456789012:pager" },
      },
      /alarms\.topicArn is in eu-west-1/,
    ],
  ])("is refused for %s", (_, contract, message) => {
    expect(() => synth(contract)).toThrow(message);
  });
});
