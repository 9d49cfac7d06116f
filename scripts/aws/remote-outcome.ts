import type { EvaluationResultContent } from "@aws-sdk/client-bedrock-agentcore";
import type { Evaluator } from "../../core/contract/contract.js";
import { cannotEvaluate, notApplicable, type Outcome } from "../../core/scoring/outcome.js";
import type { Target } from "../../core/scoring/scorer.js";
import { unstamp } from "../../lambdas/runtime/response.js";
import { stampOf } from "../bundle/stamp.js";
import { IncompleteError } from "../errors.js";
import { outcomeOfGrade } from "./builtin-grades.js";
import { denial } from "./call.js";

const DENIED = /AccessDenied|access denied|not authorized to perform/i;

/**
 * What a result of Evaluate says of a target, not yet masked. Throws if it shows a fault that all results share: a
 * denial, or a function that was built from other options or code. `deploy` is the command that mends that.
 */
export function outcomeOfResult(
  evaluator: Evaluator,
  target: Target,
  result: EvaluationResultContent,
  deploy: string,
): Outcome {
  const { label, value, errorCode, errorMessage } = result;
  const failed = Boolean(errorCode || errorMessage);
  const { text, optionsHash } = unstamp((failed ? errorMessage : result.explanation) ?? "");

  // An error with no stamp is the service's own.
  if (failed && optionsHash === undefined) {
    if (DENIED.test(`${errorCode} ${text}`)) throw denial("bedrock-agentcore:Evaluate", text);
    return cannotEvaluate(errorCode || "EVALUATION_FAILED", text || "the service gave no cause");
  }
  if (evaluator.builtin) return outcomeOfGrade(evaluator, target, result);
  if (!failed && !label) return cannotEvaluate("UNREADABLE_RESULT", "the result has neither a label nor an error");
  if (optionsHash !== stampOf(evaluator)) {
    const hashes = `${optionsHash ?? "unknown"} there, ${stampOf(evaluator)} here`;
    throw new IncompleteError(
      `the deployed evaluator ${evaluator.name} has other options than the contract, or another version of spanproof (${hashes}). Run ${deploy}`,
    );
  }
  if (failed) return cannotEvaluate(errorCode || "EVALUATION_FAILED", text);
  if (label === "NOT_APPLICABLE") return notApplicable(text);
  if ((label === "PASS" || label === "FAIL") && value !== undefined && value >= 0 && value <= 1) {
    return { status: label, value, explanation: text, findings: [] };
  }
  return cannotEvaluate("UNREADABLE_RESULT", `the result has the label "${label}" and the value ${value ?? "none"}`);
}
