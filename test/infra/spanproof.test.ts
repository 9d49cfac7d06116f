import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Tags } from "aws-cdk-lib";
import { describe, expect, it, onTestFinished } from "vitest";
import { account } from "../support/aws/account.js";
import { folderWith, spanproof } from "../support/command.js";
import { loopback } from "../support/loopback.js";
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
  tone: { builtin: "tone-AbCdE12345", level: "TRACE", better: "higher" },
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
const scorerFunctions = ofType("Lambda::Function").filter(({ FunctionName }) => FunctionName);
const functionArns = scorerFunctions.map(({ FunctionName }) => arn("lambda", `function:${FunctionName}`));

describe("each evaluator", () => {
  it("is an arm64 function of exactly the bytes that bundle writes, under the name that bundle gives", async () => {
    const out = folderWith();
    await spanproof(["bundle", "--config", first.file, "--stage", "prod", "--out", out]);
    const manifest = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
    expect(scorerFunctions).toHaveLength(5);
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
  it("is enabled, samples 10% and reads the telemetry of the runtime's endpoint in either layout", () => {
    expect(config).toMatchObject({
      ExecutionStatus: "ENABLED",
      Rule: { SamplingConfig: { SamplingPercentage: 10 }, SessionConfig: { SessionTimeoutMinutes: 15 } },
      DataSourceConfig: { CloudWatchLogs: { ServiceNames: ["market.live"], LogGroupNames: [AGENT_LOGS, "aws/spans"] } },
    });
  });

  it("holds each built-in once beside ours, and nothing that needs ground truth or is not online", () => {
    const ours = ["leaks", "leaks-to-tools", "sourced"].map((name) => `<${evaluator(name).id}>`);
    expect(config.Evaluators.map(({ EvaluatorId }) => flat(EvaluatorId))).toEqual([
      ...ours,
      "Builtin.Helpfulness",
      "tone-AbCdE12345",
    ]);
    expect(first.notices).toContain("no ground truth: golden, path");
  });

  it("has a role that may invoke and get our functions, and no other stage's", () => {
    for (const action of ["lambda:InvokeFunction", "lambda:GetFunction"]) {
      expect(functionArns.filter((each) => !allows(executionRole, action, each))).toEqual([]);
      expect(allows(executionRole, action, arn("lambda", "function:market-prod-eu-123abc-leaks-456def"))).toBe(false);
    }
  });

  it("has a role that may read and index both log layouts, by name and by prefix, as AWS's CLI grants", () => {
    const actions = ["StartQuery", "GetQueryResults", "DescribeLogStreams", "FilterLogEvents", "GetLogEvents"];
    const groups = [AGENT_LOGS, `${AGENT_LOGS}:*`, AGENT_LOGS.replace("live", "DEFAULT"), "aws/spans", "aws/spans/eu"];
    for (const action of [...actions, "PutIndexPolicy"]) {
      const reaches = (group) => allows(executionRole, `logs:${action}`, arn("logs", `log-group:${group}`));
      expect(groups.filter((group) => !reaches(group))).toEqual([]);
      expect(reaches("/aws/bedrock-agentcore/runtimes/other-AbCdE12345-live")).toBe(false);
    }
    expect(JSON.stringify(executionRole.Policies)).toContain(`"${arn("logs", `log-group:${AGENT_LOGS}`)}"`);
  });

  it.each(["CreateLogGroup", "CreateLogStream", "DescribeLogStreams", "PutLogEvents"])(
    "has a role that may call %s on the results",
    (action) => {
      const { LogGroupName } = target(config.OutputConfig.CloudWatchConfig.LogGroupName);
      expect(allows(executionRole, `logs:${action}`, arn("logs", `log-group:${LogGroupName}:*`))).toBe(true);
    },
  );

  it("has a role that any AgentCore resource of the account, and none of another, may assume", () => {
    expect(executionRole.AssumeRolePolicyDocument.Statement[0].Condition).toMatchObject({
      ArnLike: { "aws:SourceArn": arn("bedrock-agentcore", "*") },
      StringEquals: { "aws:SourceAccount": "123456789012" },
    });
  });

  it("is made 90 seconds after its role, or a change to what the role may do", async () => {
    const [id, { Properties: wait }] = Object.entries(first.resources).find(
      ([, { Type }]) => Type === "Custom::RoleWait",
    );
    expect(config.DependsOn).toContain(id);
    expect(target(wait.RoleId).id).toBe(executionRole.id);
    expect(flat(wait.Policy)).toContain(AGENT_LOGS);
    const { Code, Timeout } = target(wait.ServiceToken);
    expect([wait.Seconds, Timeout > wait.Seconds]).toEqual([90, true]);

    const replies = [];
    const cloudFormation = await loopback(({ method, headers }, body, response) => {
      replies.push({ method, type: headers["content-type"], ...JSON.parse(body) });
      response.end();
    });
    onTestFinished(cloudFormation.close);
    const [module, pauses] = [{}, []];
    new Function("exports", "setTimeout", Code.ZipFile)(module, (done, ms) => done(pauses.push(ms)));
    const ids = { StackId: "s", RequestId: "r", LogicalResourceId: id };
    for (const RequestType of ["Create", "Update", "Delete"]) {
      await module.handler({
        RequestType,
        ResourceProperties: { Seconds: "90" },
        ResponseURL: cloudFormation.url,
        ...ids,
      });
    }
    expect(pauses).toEqual([90_000, 90_000]);
    expect(replies).toEqual(Array(3).fill({ method: "PUT", Status: "SUCCESS", PhysicalResourceId: id, ...ids }));
  });

  it("says what share of the traffic it scores, and for how much", () => {
    expect(first.notices).toMatch(/scores 10% of sessions with 5 evaluators: about \$1\.20 per 1,000 sessions/);
    expect(first.notices).toMatch(/combined: true it would score 100% of sessions with 2 combined.*\$2\.10/);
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
    ["bedrock-agentcore:Evaluate", "arn:aws:bedrock-agentcore:::evaluator/ThirdParty.DeepEval.Bias"],
    ["bedrock-agentcore:Evaluate", arn("bedrock-agentcore", "evaluator/ThirdParty.DeepEval.Bias")],
    ["bedrock-agentcore:Evaluate", arn("bedrock-agentcore", "evaluator/tone-AbCdE12345")],
    ["bedrock-agentcore:StopRuntimeSession", RUNTIME_ARN],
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

  it("let doctor's trial of a built-in through, and the gate at nobody else's evaluator", async () => {
    const { aws, json } = await account({ helpful: EVALUATORS.helpful }, { agent: undefined });
    aws.agentCore.allows = (action, resource) => allows(gate, action, resource);
    expect((await json(["doctor"])).report.checks).toContainEqual(
      expect.objectContaining({ name: "built-in", status: "ok" }),
    );
    expect(allows(gate, "bedrock-agentcore:Evaluate", arn("bedrock-agentcore", "evaluator/x-AbCdE12345"))).toBe(false);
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

  it("finds the results kept after a destroy, and nothing else", () => {
    const kept = Object.entries(first.resources).filter(
      ([, { DeletionPolicy = "Delete" }]) => DeletionPolicy !== "Delete",
    );
    expect(kept.map(([id]) => id)).toEqual([config.OutputConfig.CloudWatchConfig.LogGroupName.Ref]);
    expect(kept[0][1]).toMatchObject({ DeletionPolicy: "RetainExceptOnCreate", UpdateReplacePolicy: "Retain" });
    expect(ofType("Logs::LogGroup").map(({ RetentionInDays }) => RetentionInDays)).toEqual(Array(6).fill(90));
    const ofFunctions = ofType("Lambda::Function").map(({ Role }) => target(Role));
    expect(JSON.stringify(ofFunctions)).not.toMatch(/CreateLogGroup|ManagedPolicyArns/);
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

  it("read exactly the log groups that the contract gives", () => {
    expect(configs[0].DataSourceConfig.CloudWatchLogs.LogGroupNames).not.toContain("aws/spans");
  });

  it("page for errors through rules that CloudWatch can hold", () => {
    const named = (_, id) => large.resources[id].Properties.AlarmName;
    const rules = large
      .ofType("CloudWatch::CompositeAlarm")
      .map(({ AlarmRule }) => flat(AlarmRule).replace(/<(\w+)>/g, named));
    expect(rules.map((rule) => rule.split(" OR ").length)).toEqual([80, 2]);
    expect(rules[0].length).toBeLessThan(10_240);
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
          .filter((name) => name && shape.test(name)),
      ).size;
    expect(distinct("BedrockAgentCore::Evaluator", "EvaluatorName", /^[a-zA-Z]\w{0,47}$/)).toBe(40);
    expect(distinct("Lambda::Function", "FunctionName", /^[\w-]{1,64}$/)).toBe(40);
    expect(Object.keys(large.resources).length).toBeLessThan(420);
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
      "a built-in whose direction is disputed",
      { evaluators: { private: { builtin: "ThirdParty.DeepEval.PIILeakage", level: "TRACE" } } },
      /private: it is not known which way.*better: higher/,
    ],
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
