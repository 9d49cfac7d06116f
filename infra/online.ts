import { Duration, Stack } from "aws-cdk-lib";
import { CfnOnlineEvaluationConfig } from "aws-cdk-lib/aws-bedrockagentcore";
import { PolicyDocument, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Construct } from "constructs";
import { onlineConfigsOf, SPANS_LOG_GROUP, type TelemetrySource } from "../core/contract/aws-names.js";
import type { Deployment } from "../core/contract/contract.js";
import type { EvaluatorFunction } from "./evaluator-function.js";
import { AGENTCORE, agentCoreArn, allow, explainWildcards, invokeEvaluators, logGroupArns } from "./iam.js";
import type { Results } from "./results.js";

interface OnlineProps {
  deployment: Deployment;
  source: TelemetrySource;
  sampling: number;
  functions: ReadonlyMap<string, EvaluatorFunction>;
  results: Results;
}

/**
 * Scores live traffic. CDK's own OnlineEvaluationConfig will not do: it deploys disabled, stops at 10 evaluators,
 * cannot name the results log group, and its role may not invoke a function.
 */
export class OnlineEvaluation extends Construct {
  readonly role: Role;
  readonly configs: CfnOnlineEvaluationConfig[] = [];

  constructor(scope: Construct, props: OnlineProps) {
    super(scope, "Online");
    const { deployment, source, sampling, functions, results } = props;
    const { sessionTimeout, filters } = deployment.online;
    this.role = this.executionRole(props);

    for (const { name, evaluators } of onlineConfigsOf(deployment, deployment.stage)) {
      const config = new CfnOnlineEvaluationConfig(this, `Config${this.configs.length + 1}`, {
        onlineEvaluationConfigName: name,
        executionStatus: "ENABLED",
        evaluationExecutionRoleArn: this.role.roleArn,
        evaluators: evaluators.map(({ name, awsName }) => ({
          evaluatorId: functions.get(name)?.evaluator.attrEvaluatorId ?? awsName,
        })),
        dataSourceConfig: { cloudWatchLogs: { serviceNames: [source.serviceName], logGroupNames: source.logGroups } },
        rule: {
          samplingConfig: { samplingPercentage: sampling },
          sessionConfig: { sessionTimeoutMinutes: Duration.millis(sessionTimeout).toMinutes() },
          filters: filters.length > 0 ? filters.map(typedFilter) : undefined,
        },
        outputConfig: {
          cloudWatchConfig: { resultDestination: "DEDICATED_LOG_GROUP", logGroupName: results.logGroup.logGroupName },
        },
      });
      // AgentCore tries the role when it creates a config, and refuses two changes at once that share an evaluator.
      const served = evaluators.flatMap(({ name }) => functions.get(name)?.function ?? []);
      config.node.addDependency(this.role, results, ...served, ...this.configs.slice(-1));
      this.configs.push(config);
    }
  }

  /** It refers to no function, so it is created first and has propagated by the time the evaluators exist. */
  private executionRole({ deployment, source, results }: OnlineProps): Role {
    const { account, partition } = Stack.of(this);
    const telemetry = logGroupArns(this, [...source.logGroups, SPANS_LOG_GROUP]);
    const statements = [
      invokeEvaluators(this, deployment),
      allow(["logs:DescribeLogGroups"], ["*"]),
      allow(
        ["logs:StartQuery", "logs:GetQueryResults", "logs:DescribeIndexPolicies", "logs:PutIndexPolicy"],
        telemetry,
      ),
      // Without CreateLogGroup, a late result cannot bring the group back after `cdk destroy`.
      allow(["logs:CreateLogStream", "logs:PutLogEvents"], [results.logGroup.logGroupArn]),
    ];
    if (deployment.evaluators.some(({ builtin, online }) => builtin && online)) {
      const models = [
        `arn:${partition}:bedrock:*::foundation-model/*`,
        `arn:${partition}:bedrock:*:${account}:inference-profile/*`,
      ];
      statements.push(allow(["bedrock:InvokeModel", "bedrock:InvokeModelWithResponseStream"], models));
    }
    const role = new Role(this, "Role", {
      assumedBy: new ServicePrincipal(AGENTCORE, {
        conditions: {
          StringEquals: { "aws:SourceAccount": account, "aws:ResourceAccount": account },
          ArnLike: {
            "aws:SourceArn": ["evaluator/*", "online-evaluation-config/*"].map((each) => agentCoreArn(this, each)),
          },
        },
      }),
      inlinePolicies: { OnlineEvaluation: new PolicyDocument({ statements }) },
    });
    explainWildcards(
      role,
      "The wildcards cover this deployment's functions, the streams of named log groups, DescribeLogGroups, which " +
        "takes no resource, and the models that AgentCore picks for built-in evaluators.",
    );
    return role;
  }
}

function typedFilter({ key, operator, value }: Deployment["online"]["filters"][number]) {
  if (typeof value === "string") return { key, operator, value: { stringValue: value } };
  return { key, operator, value: typeof value === "number" ? { doubleValue: value } : { booleanValue: value } };
}
