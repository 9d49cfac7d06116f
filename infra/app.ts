import { App, type AppProps, CfnOutput, CfnResource, Stack } from "aws-cdk-lib";
import { deploymentIdOf } from "../core/contract/aws-names.js";
import { parseRuntimeArn } from "../core/contract/runtime-arn.js";
import { shortHash } from "../core/text/hash.js";
import { bundleInto, DeploymentError } from "./bundle.js";
import { ExampleAgentStack } from "./example/agent-stack.js";
import { packageExampleAgent } from "./example/package-agent.js";
import { BundledSpanproof } from "./spanproof.js";

const STACK_RESOURCE_LIMIT = 500;

/** Someone who deploys from the installed package has no cdk.json to set these. */
const CONTEXT = {
  "@aws-cdk/core:validateAgainstDefaultRules": true,
  "@aws-cdk/core:defaultCrossStackReferences": "strong",
};

function outputsOf({ gatePolicy, readPolicy, evaluators, production }: BundledSpanproof) {
  const outputs: Record<string, string | undefined> = {
    GatePolicyArn: gatePolicy.managedPolicyArn,
    ReadPolicyArn: readPolicy.managedPolicyArn,
    AlarmTopicArn: production?.alarmTopic.topicArn,
    Dashboard: production?.dashboards[0]?.dashboardName,
    ResultsLogGroup: production?.resultsLogGroup.logGroupName,
    CombinedEvaluatorArn: production?.combined?.evaluator.attrEvaluatorArn,
  };
  for (const [index, config] of (production?.configs ?? []).entries()) {
    outputs[`OnlineConfig${index + 1}Arn`] = config.attrOnlineEvaluationConfigArn;
  }
  for (const [name, { evaluator }] of evaluators) {
    // An output's name holds only letters and digits, so `no-leaks` and `no_leaks` would meet.
    const key = `Evaluator${name.replace(/(?:^|[_-]+)(.?)/g, (_, first: string) => first.toUpperCase())}Arn`;
    outputs[key in outputs ? key + shortHash(name) : key] = evaluator.attrEvaluatorArn;
  }
  return outputs;
}

/** The app behind `cdk deploy`. It reads the context keys `contract`, `stage` and `example`. */
export function createApp(props: AppProps = {}, packageAgent = packageExampleAgent): App {
  const app = new App({ ...props, context: { ...CONTEXT, ...props.context } });
  const setting = (key: string): string | undefined => app.node.tryGetContext(key)?.toString();
  const example = setting("example") ?? "false";
  if (example !== "true" && example !== "false")
    throw new DeploymentError(`-c example takes true or false, not "${example}"`);

  const bundle = bundleInto(app.outdir, { contract: setting("contract"), stage: setting("stage") });
  const { name, stage, agent } = bundle.deployment;
  const id = deploymentIdOf(name, stage);
  // The commands look in the agent's Region, and AgentCore reads no telemetry from another.
  const env = { region: parseRuntimeArn(agent?.runtimeArn)?.region };

  const agentStack =
    example === "true"
      ? new ExampleAgentStack(app, `spanproof-${id}-agent`, { env, id, code: packageAgent() })
      : undefined;
  const stack = new Stack(app, `spanproof-${id}`, { env, description: `spanproof's evaluators for ${name}` });
  const checks = new BundledSpanproof(
    stack,
    "Checks",
    bundle,
    agentStack && { agent: agentStack.agent, sampling: 100 },
  );

  for (const [key, value] of Object.entries(outputsOf(checks))) {
    if (value) new CfnOutput(stack, key, { value });
  }

  // CDK adds one resource of its own.
  const resources = stack.node.findAll().filter(CfnResource.isCfnResource).length + 1;
  if (resources > STACK_RESOURCE_LIMIT) {
    throw new DeploymentError(
      `${bundle.deployment.evaluators.length} evaluators need ${resources} resources, and a CloudFormation stack holds ` +
        `${STACK_RESOURCE_LIMIT}; split the contract in two, each with its own name`,
    );
  }
  return app;
}
