import { ArnFormat, Stack, Validations } from "aws-cdk-lib";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { Construct } from "constructs";
import { deploymentIdOf } from "../core/contract/aws-names.js";
import type { Deployment } from "../core/contract/contract.js";
import type { Traits } from "../core/scoring/traits.js";

export const AGENTCORE = "bedrock-agentcore.amazonaws.com";

export const allow = (actions: string[], resources: string[]) => new PolicyStatement({ actions, resources });

/** Tells cdk-nag, for apps that run it, why the policies in `scope` hold wildcards. */
export function explainWildcards(scope: Construct, reason: string): void {
  Validations.of(scope).acknowledge({ id: "AwsSolutions-IAM5", reason });
}

export const agentCoreArn = (scope: Construct, resource: string) =>
  Stack.of(scope).formatArn({ service: "bedrock-agentcore", resource });

const namedArn = (scope: Construct, service: string, resource: string, resourceName: string) =>
  Stack.of(scope).formatArn({ service, resource, resourceName, arnFormat: ArnFormat.COLON_RESOURCE_NAME });

/** CloudWatch Logs checks some actions against the bare ARN and others against the one that covers the streams. */
export function logGroupArns(scope: Construct, names: string[]): string[] {
  return [...new Set(names)].flatMap((name) =>
    [name, `${name}:*`].map((each) => namedArn(scope, "logs", "log-group", each)),
  );
}

export const logStreamsArn = (scope: Construct, group: string, prefix: string) =>
  namedArn(scope, "logs", "log-group", `${group}:log-stream:${prefix}*`);

/** AgentCore calls a managed evaluator's model as the execution role online, and as the caller on demand. */
export function invokeModels(scope: Construct): PolicyStatement {
  const { partition, account } = Stack.of(scope);
  const models = [
    `arn:${partition}:bedrock:*::foundation-model/*`,
    `arn:${partition}:bedrock:*:${account}:inference-profile/*`,
    `arn:${partition}:bedrock:*:${account}:application-inference-profile/*`,
  ];
  return allow(["bedrock:InvokeModel", "bedrock:InvokeModelWithResponseStream"], models);
}

/**
 * AgentCore calls an evaluator's function as the execution role online, and as the caller on demand. The prefix keeps
 * a policy within IAM's size limit, and right at every step of a deploy that adds or removes an evaluator.
 */
export function invokeEvaluators(scope: Construct, { name, stage }: Deployment): PolicyStatement {
  const functions = namedArn(scope, "lambda", "function", `${deploymentIdOf(name, stage)}-*`);
  return allow(["lambda:InvokeFunction", "lambda:GetFunction"], [functions]);
}

/** What the evaluators' scorers declare that they call, each once. */
export function scorerStatements(scope: Construct, evaluators: readonly { traits: Traits }[]): PolicyStatement[] {
  const { partition, region, account } = Stack.of(scope);
  const inStack = (resource: string) =>
    resource.replaceAll("{partition}", partition).replaceAll("{region}", region).replaceAll("{account}", account);
  const permissions = evaluators.flatMap(({ traits }) => traits.permissions ?? []);
  const distinct = new Map(permissions.map((permission) => [JSON.stringify(permission), permission]));
  return [...distinct.values()].map(({ actions, resources }) => allow(actions, resources.map(inStack)));
}
