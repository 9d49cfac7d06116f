import { Duration } from "aws-cdk-lib";
import { CfnOnlineEvaluationConfig } from "aws-cdk-lib/aws-bedrockagentcore";
import type { Role } from "aws-cdk-lib/aws-iam";
import { Construct } from "constructs";
import type { TelemetrySource } from "../core/contract/aws-names.js";
import type { Deployment } from "../core/contract/contract.js";
import { COMBINED, logGroupsToScore, onlineConfigsOf } from "../core/contract/online.js";
import type { EvaluatorFunction } from "./evaluator-function.js";
import { executionRole } from "./execution-role.js";
import type { Results } from "./results.js";
import { RoleWait } from "./role-wait.js";

interface OnlineProps {
  deployment: Deployment;
  source: TelemetrySource;
  /** The combined one too. */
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
    const { deployment, source, functions, results } = props;
    const { sessionTimeout, filters } = deployment.online;
    const logGroupNames = logGroupsToScore(deployment, source.logGroups);
    const { role, policy } = executionRole(this, deployment, source);
    const roleIsKnown = new RoleWait(this, role, policy);
    this.role = role;

    for (const { name, sampling, ...planned } of onlineConfigsOf(deployment, deployment.stage)) {
      const evaluators = planned.combined ? [COMBINED] : planned.evaluators;
      const config = new CfnOnlineEvaluationConfig(this, `Config${this.configs.length + 1}`, {
        onlineEvaluationConfigName: name,
        executionStatus: "ENABLED",
        evaluationExecutionRoleArn: this.role.roleArn,
        evaluators: evaluators.map(({ name, scorer }) => ({
          evaluatorId: functions.get(name)?.evaluator.attrEvaluatorId ?? scorer,
        })),
        dataSourceConfig: { cloudWatchLogs: { serviceNames: [source.serviceName], logGroupNames } },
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
      config.node.addDependency(role, roleIsKnown, results, ...served, ...this.configs.slice(-1));
      this.configs.push(config);
    }
  }
}

function typedFilter({ key, operator, value }: Deployment["online"]["filters"][number]) {
  if (typeof value === "string") return { key, operator, value: { stringValue: value } };
  return { key, operator, value: typeof value === "number" ? { doubleValue: value } : { booleanValue: value } };
}
