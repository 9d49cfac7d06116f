import type { Command } from "commander";
import type { Contract } from "../../core/contract/contract.js";
import { InputError } from "../errors.js";
import { stageOption } from "../stage-flag.js";
import { type Backend, localBackend } from "./backend.js";
import { type GateRunOptions, planOf } from "./run-gate.js";

export interface AwsFlags {
  remote?: boolean;
  stage?: string;
}

export function addAwsFlags(command: Command): Command {
  return command
    .option("--remote", "score with the deployed evaluators, through AgentCore's Evaluate API")
    .addOption(stageOption());
}

export async function backendFor(contract: Contract, { remote, stage }: AwsFlags): Promise<Backend> {
  if (remote) return (await import("../aws/remote-backend.js")).remoteBackend(contract, stage);
  // The run would pass on local code while its author believes that it tested that stage.
  if (stage !== undefined) throw new InputError("--stage names a deployment, so it needs --remote");
  return localBackend;
}

/** With `--remote`, throws unless every evaluator that will run is deployed: for callers whose sessions cost money. */
export async function assertDeployed(contract: Contract, flags: AwsFlags & Pick<GateRunOptions, "lane" | "only">) {
  if (!flags.remote) return;
  const { evaluators } = planOf(contract, { ...flags, backend: await backendFor(contract, flags) });
  const { DeployedEvaluators } = await import("../aws/deployed.js");
  const deployed = new DeployedEvaluators(contract, flags.stage);
  for (const { evaluator, leftOut } of evaluators) if (!leftOut) await deployed.idOf(evaluator);
}
