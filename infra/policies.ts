import { Stack } from "aws-cdk-lib";
import { ManagedPolicy, type PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { Construct } from "constructs";
import {
  agentCorePrefixOf,
  resultsLogGroupOf,
  SPANS_LOG_GROUP,
  type TelemetrySource,
} from "../core/contract/aws-names.js";
import { BUILTIN_FAMILIES, isProvidedByAws } from "../core/contract/builtins.js";
import type { Deployment } from "../core/contract/contract.js";
import {
  agentCoreArn,
  allow,
  explainWildcards,
  invokeEvaluators,
  invokeModels,
  logGroupArns,
  scorerStatements,
} from "./iam.js";

/** The agent that a deployment watches. */
export interface Watched extends TelemetrySource {
  runtimeArn?: string;
}

const QUERY = ["logs:StartQuery", "logs:GetQueryResults"];
const PLAY = ["bedrock-agentcore:InvokeAgentRuntime", "bedrock-agentcore:StopRuntimeSession"];

/** IAM checks one of AWS's evaluators against an ARN with the Region and the account, which the API leaves out of it. */
function builtinArns(scope: Construct, { evaluators }: Deployment): string[] {
  const ids = evaluators.flatMap(({ builtin, scorer }) => (builtin ? scorer : []));
  const provided = ids.some(isProvidedByAws) ? BUILTIN_FAMILIES.map((family) => `evaluator/${family}.*`) : [];
  const own = ids.filter((id) => !isProvidedByAws(id)).map((id) => `evaluator/${id}`);
  return [
    ...provided.map((resource) => `arn:${Stack.of(scope).partition}:bedrock-agentcore:::${resource}`),
    ...[...provided, ...own].map((resource) => agentCoreArn(scope, resource)),
  ];
}

/** What `gate`, `run` and `pull` call. */
export function gatePolicy(scope: Construct, deployment: Deployment, agent?: Watched): ManagedPolicy {
  const { name, stage, evaluators } = deployment;
  const ours = agentCoreArn(scope, `evaluator/${agentCorePrefixOf(name, stage)}_*`);
  const { runtimeArn } = agent ?? {};
  const hasOwnJudge = evaluators.some(({ builtin, scorer }) => builtin && !isProvidedByAws(scorer));
  return managedPolicy(scope, "GatePolicy", "Runs spanproof gate, run and pull against a deployment", [
    allow(["bedrock-agentcore:ListEvaluators"], ["*"]),
    allow(["bedrock-agentcore:Evaluate"], [ours, ...builtinArns(scope, deployment)]),
    invokeEvaluators(scope, deployment),
    ...(hasOwnJudge ? [invokeModels(scope)] : []),
    // Without --remote the scorers run in the command's own process, and so do the judge and `pull` with it.
    ...scorerStatements(scope, evaluators),
    ...(agent ? [allow(QUERY, logGroupArns(scope, [...agent.logGroups, SPANS_LOG_GROUP]))] : []),
    ...(runtimeArn ? [allow(PLAY, [runtimeArn, `${runtimeArn}/runtime-endpoint/*`])] : []),
  ]);
}

/** What `results` calls, and what `doctor` calls beyond the gate's policy. It reads no conversation. */
export function readPolicy(scope: Construct, { name, stage }: Deployment): ManagedPolicy {
  return managedPolicy(scope, "ReadPolicy", "Reads spanproof's online results and the state of its set-up", [
    allow(QUERY, logGroupArns(scope, [resultsLogGroupOf(name, stage)])),
    allow(
      [
        "cloudwatch:GetMetricData",
        "logs:DescribeLogGroups",
        "xray:GetTraceSegmentDestination",
        "bedrock-agentcore:ListEvaluators",
        "bedrock-agentcore:ListOnlineEvaluationConfigs",
      ],
      ["*"],
    ),
  ]);
}

function managedPolicy(
  scope: Construct,
  id: string,
  description: string,
  statements: PolicyStatement[],
): ManagedPolicy {
  const policy = new ManagedPolicy(scope, id, { description, statements });
  explainWildcards(
    policy,
    "The wildcards cover this deployment's evaluators and functions, the streams of named log groups, what its " +
      "scorers declare, the models of your own managed evaluators, and list and read actions that take no resource.",
  );
  return policy;
}
