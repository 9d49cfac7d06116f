import { mask } from "../../core/pii/mask.js";
import { outcomeOfError } from "../../core/scoring/evaluate.js";
import { cannotEvaluate, type Unscored } from "../../core/scoring/outcome.js";

/** The outcome for what is thrown outside a check, where `evaluate` does not mask it. */
export function maskedError(error: unknown): Unscored {
  const { code, message } = outcomeOfError(error);
  return cannotEvaluate(code, mask(message));
}
