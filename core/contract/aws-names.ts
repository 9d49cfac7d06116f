import { shortHash } from "../hash.js";
import type { EvaluatorSpec } from "./contract.js";

const AGENTCORE_NAME_LIMIT = 48;

/** An AgentCore name, which allows no hyphen. The hash keeps names apart that differ only in what was cut or replaced. */
export function agentCoreName(parts: (string | undefined)[], identity: unknown[] = []): string {
  const hash = shortHash(JSON.stringify([...parts, ...identity])).slice(0, 6);
  const readable = parts.filter(Boolean).join("_").replace(/\W/g, "_");
  return `${readable.slice(0, AGENTCORE_NAME_LIMIT - hash.length - 1)}_${hash}`;
}

/**
 * An evaluator in use is locked, and only a new name makes CloudFormation replace it. So the name covers all that the
 * resource holds, and nothing that lives in the function's code.
 */
export function awsNameOf(contractName: string, stage: string | undefined, evaluator: EvaluatorSpec): string {
  if (evaluator.builtin) return evaluator.scorer;
  return agentCoreName([contractName, stage, evaluator.name], [evaluator.level, evaluator.timeoutSeconds]);
}
