import { existsSync } from "node:fs";
import { relative } from "node:path";
import type { Contract } from "../../core/contract/contract.js";

/** The command that deploys this contract, in backticks, for a remedy. */
export function deployCommand({ file }: Pick<Contract, "file">, stage: string | undefined): string {
  const path = file === undefined ? "spanproof.yaml" : relative(".", file);
  const flags = [
    path !== "spanproof.yaml" && ` -c contract=${/^[\w./\\-]+$/.test(path) ? path : `"${path}"`}`,
    stage && ` -c stage=${stage}`,
    // Someone who installed the package has no CDK app of their own.
    !existsSync("cdk.json") && ' --app "npx --no spanproof-cdk"',
  ];
  return `\`npx cdk deploy${flags.filter(Boolean).join("")}\``;
}
