import { relative } from "node:path";
import type { Contract } from "../../core/contract/contract.js";

/** The command that deploys this contract, in backticks, for a remedy. */
export function deployCommand({ file }: Pick<Contract, "file">, stage: string | undefined): string {
  const path = file === undefined ? "spanproof.yaml" : relative(".", file);
  const context = [path !== "spanproof.yaml" && ` -c contract=${path}`, stage && ` -c stage=${stage}`];
  return `\`npx cdk deploy${context.filter(Boolean).join("")}\``;
}
