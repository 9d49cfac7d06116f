import { CfnOutput, RemovalPolicy, Stack, type StackProps, Validations } from "aws-cdk-lib";
import { AgentCoreRuntime, AgentRuntimeArtifact, Runtime } from "aws-cdk-lib/aws-bedrockagentcore";
import { LogRetention, RetentionDays } from "aws-cdk-lib/aws-logs";
import type { Construct } from "constructs";
import { runtimeSource } from "../../core/contract/aws-names.js";
import { allow, explainWildcards, logGroupArns } from "../iam.js";
import type { Watched } from "../policies.js";
import { ENTRY } from "./package-agent.js";

interface ExampleAgentProps extends StackProps {
  /** The deployment's id. */
  id: string;
  /** The folder to deploy. */
  code: string;
}

/** The example agent on AgentCore Runtime, without Docker. Its model is scripted, so it needs no access to one. */
export class ExampleAgentStack extends Stack {
  readonly agent: Watched;

  constructor(scope: Construct, stackId: string, { id, code, ...props }: ExampleAgentProps) {
    super(scope, stackId, { description: "spanproof's example agent", ...props });
    const name = `${id.replaceAll("-", "_")}_agent`;
    const runtime = new Runtime(this, "Agent", {
      runtimeName: name,
      agentRuntimeArtifact: AgentRuntimeArtifact.fromCodeAsset({
        path: code,
        runtime: AgentCoreRuntime.NODE_22,
        entrypoint: ["opentelemetry-instrument", ENTRY],
      }),
      environmentVariables: { LISTEN_ADDRESS: "0.0.0.0", AGENT_OBSERVABILITY_ENABLED: "true" },
    });
    // With unified telemetry, Runtime uses this to let X-Ray write spans to the agent's own log group.
    runtime.addToRolePolicy(
      allow(["logs:PutResourcePolicy"], logGroupArns(this, [`/aws/bedrock-agentcore/runtimes/${name}-*`])),
    );

    const source = runtimeSource({ id: runtime.agentRuntimeId, name }, "DEFAULT");
    this.agent = { ...source, runtimeArn: runtime.agentRuntimeArn };
    for (const logGroupName of source.logGroups) {
      // An online config needs the group to exist, and Runtime may or may not have made it yet. This takes either.
      new LogRetention(this, "Logs", {
        logGroupName,
        retention: RetentionDays.ONE_MONTH,
        removalPolicy: RemovalPolicy.DESTROY,
      });
    }
    new CfnOutput(this, "RuntimeArn", { value: runtime.agentRuntimeArn });

    explainWildcards(
      this,
      "CDK writes the roles of Runtime and LogRetention, whose log groups are named only at deploy time.",
    );
    Validations.of(this).acknowledge({
      id: "AwsSolutions-IAM4",
      reason: "CDK's LogRetention function logs through AWSLambdaBasicExecutionRole.",
    });
  }
}
