import { join } from "node:path";
import { App, Stack, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import { Spanproof } from "../../infra/index.js";
import { folderWith } from "../support/command.js";

export const RUNTIME_ARN = "arn:aws:bedrock-agentcore:us-east-1:123456789012:runtime/market-AbCdE12345";

export const contractFile = (contract, files = {}) =>
  join(folderWith({ "spanproof.json": contract, ...files }), "spanproof.json");

export const withNag = (app) => Validations.of(app).addPlugins(new AwsSolutionsChecks(app));

/** Synthesizes the construct in a user's stack. Validation is set to fail, so every template here has passed it. */
export function synth(contract, { files = {}, nag = false, extend = (_stack, _checks) => {}, ...props } = {}) {
  const app = new App({
    outdir: folderWith(),
    context: { "@aws-cdk/core:validateAgainstDefaultRules": true, "@aws-cdk/core:enablePartitionLiterals": true },
  });
  const stack = new Stack(app, "Test", { env: { account: "123456789012", region: "us-east-1" } });
  const file = contractFile(contract, files);
  extend(stack, new Spanproof(stack, "Checks", { contract: file, ...props }));
  if (nag) withNag(app);
  return { file, outdir: app.outdir, ...inspect(app.synth().getStackByName("Test")) };
}

/** Lookups on a synthesized stack. */
export function inspect({ template, messages }) {
  const resources = template.Resources;
  const ofType = (type) =>
    Object.entries(resources)
      .filter(([, { Type }]) => Type === `AWS::${type}`)
      .map(([id, resource]) => ({ id, ...resource, ...resource.Properties }));
  const target = (reference) => {
    const id = reference.Ref ?? reference["Fn::GetAtt"][0];
    return { id, ...resources[id], ...resources[id].Properties };
  };
  const evaluator = (name) =>
    ofType("BedrockAgentCore::Evaluator").find(({ Description }) => Description.endsWith(` ${name}`));
  const functionOf = (name) => target(evaluator(name).EvaluatorConfig.CodeBased.LambdaConfig.LambdaArn);
  const notices = messages.map(({ entry }) => entry.data).join("\n");
  return { template, resources, ofType, target, evaluator, functionOf, notices };
}

/** A value with its intrinsic functions flattened, each reference as `<LogicalId>`. */
export function flat(value) {
  if (typeof value === "string") return value;
  if (value["Fn::Join"]) return value["Fn::Join"][1].map(flat).join(value["Fn::Join"][0]);
  return `<${value.Ref ?? value["Fn::GetAtt"]?.[0] ?? value["Fn::ImportValue"]}>`;
}

const statementsOf = (holder) =>
  (holder.Policies ?? [holder]).flatMap(({ PolicyDocument }) => PolicyDocument.Statement);

export const actionsOf = (holder) => statementsOf(holder).flatMap(({ Action }) => Action);

/** Whether a role's or a managed policy's statements allow the call. */
export function allows(holder, action, resource = "*") {
  const covers = (pattern) =>
    new RegExp(`^${flat(pattern).replace(/[.+]/g, "\\$&").replaceAll("?", ".").replaceAll("*", ".*")}$`).test(resource);
  return statementsOf(holder).some(
    ({ Action, Resource }) => [Action].flat().includes(action) && [Resource].flat().some(covers),
  );
}
