import { Stack } from "aws-cdk-lib";
import { PolicyDocument, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import type { Construct } from "constructs";
import { resultsLogGroupOf, SPANS_LOG_GROUP, type TelemetrySource } from "../core/contract/aws-names.js";
import type { Deployment } from "../core/contract/contract.js";
import {
  AGENTCORE,
  agentCoreArn,
  allow,
  explainWildcards,
  invokeEvaluators,
  invokeModels,
  logGroupArns,
} from "./iam.js";

const READ_TELEMETRY = [
  "logs:StartQuery",
  "logs:GetQueryResults",
  "logs:DescribeLogStreams",
  "logs:FilterLogEvents",
  "logs:GetLogEvents",
  "logs:DescribeIndexPolicies",
  "logs:PutIndexPolicy",
];
const WRITE_RESULTS = ["logs:CreateLogGroup", "logs:CreateLogStream", "logs:DescribeLogStreams", "logs:PutLogEvents"];

/** A runtime's group, up to the hyphen before its endpoint's name. */
const RUNTIME_GROUP = /^\/aws\/bedrock-agentcore\/runtimes\/.+(?=-\w+$)/;

/** Each report of a refused role differs on whether names or prefixes pass, so it has both. */
function telemetryArns(scope: Construct, { logGroups }: TelemetrySource): string[] {
  const prefixes = [SPANS_LOG_GROUP, ...logGroups.flatMap((group) => RUNTIME_GROUP.exec(group)?.[0] ?? [])];
  return logGroupArns(scope, [...logGroups, SPANS_LOG_GROUP, ...prefixes.map((prefix) => `${prefix}*`)]);
}

/** The role that online evaluation runs as: all that AWS's CDK construct and AWS's CLI grant theirs, and our functions. */
export function executionRole(scope: Construct, deployment: Deployment, source: TelemetrySource) {
  const { account } = Stack.of(scope);
  const statements = [
    invokeEvaluators(scope, deployment),
    allow(["logs:DescribeLogGroups"], ["*"]),
    allow(READ_TELEMETRY, telemetryArns(scope, source)),
    allow(WRITE_RESULTS, logGroupArns(scope, [resultsLogGroupOf(deployment.name, deployment.stage)])),
  ];
  if (deployment.evaluators.some(({ builtin, online }) => builtin && online)) statements.push(invokeModels(scope));
  const policy = new PolicyDocument({ statements });
  const role = new Role(scope, "Role", {
    assumedBy: new ServicePrincipal(AGENTCORE, {
      conditions: {
        StringEquals: { "aws:SourceAccount": account, "aws:ResourceAccount": account },
        // A trust of evaluators and configs alone has been refused.
        ArnLike: { "aws:SourceArn": agentCoreArn(scope, "*") },
      },
    }),
    inlinePolicies: { OnlineEvaluation: policy },
  });
  explainWildcards(
    role,
    "The wildcards cover this deployment's functions, the log groups of the agent's endpoints and their streams, " +
      "DescribeLogGroups, which takes no resource, and the models that AgentCore picks for built-in evaluators.",
  );
  return { role, policy };
}
