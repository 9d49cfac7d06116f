import type { Command } from "commander";
import type { Contract } from "../../core/contract/contract.js";
import { type Backend, localBackend } from "./backend.js";

export interface AwsFlags {
  stage?: string;
}

export function addAwsFlags(command: Command): Command {
  return command;
}

export async function backendFor(_contract: Contract, _flags: AwsFlags): Promise<Backend> {
  return localBackend;
}
