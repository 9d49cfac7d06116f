import type { CannotEvaluate } from "./evidence.js";
import { isTooDeep, TOO_DEEP } from "./json.js";
import { cannotEvaluate, type Outcome, type Unscored } from "./outcome.js";
import { despite } from "./partial.js";
import { maskFor } from "./pii/mask.js";
import type { Check, Target } from "./scorer.js";
import { messageOf } from "./text/format.js";

export interface Detail {
  /** False for an outcome that will only be counted. It loses its text, which saves masking it. */
  isShown?(outcome: Outcome): boolean;
}

const erase = () => "";

/**
 * Runs a check on one target. Every caller goes through here, so that none can throw, pass on partial evidence or
 * repeat personal data. It returns a promise only if the check does.
 */
export function evaluate(check: Check, target: Target, { isShown }: Detail = {}): Outcome | Promise<Outcome> {
  const settle = (given: Outcome): Outcome => {
    const outcome = despite(target.session.partial, given);
    return masked(outcome, isShown?.(outcome) === false ? erase : maskFor(target));
  };
  const recover = (error: unknown) => {
    const outcome = outcomeOfError(error);
    // The mask reads the same content, and this message quotes none of it.
    return isTooDeep(error) ? outcome : settle(outcome);
  };
  try {
    const outcome = check(target);
    if (outcome instanceof Promise) return outcome.then((value) => settle(validated(value))).catch(recover);
    return settle(validated(outcome));
  } catch (error) {
    return recover(error);
  }
}

export function outcomeOfError(error: unknown): Unscored {
  if (isTooDeep(error)) return cannotEvaluate("NESTED_TOO_DEEPLY", TOO_DEEP);
  // Told by name, because a custom scorer is bundled with its own copy of the class.
  const expected = error instanceof Error && error.name === "CannotEvaluate";
  return expected
    ? cannotEvaluate((error as CannotEvaluate).code, error.message)
    : cannotEvaluate("SCORER_FAILED", `the scorer failed: ${messageOf(error)}`);
}

/** Custom scorers are not type-checked when they are loaded. */
function validated(outcome: Outcome): Outcome {
  switch (outcome?.status) {
    case "PASS":
    case "FAIL":
      if (typeof outcome.value === "number" && outcome.value >= 0 && outcome.value <= 1) return outcome;
      throw new Error(`it returned the value ${outcome.value}, which is not from 0 to 1`);
    case "NOT_APPLICABLE":
    case "ERROR":
      return outcome;
    default:
      throw new Error("it must return pass(), fail(), notApplicable() or cannotEvaluate()");
  }
}

function masked(outcome: Outcome, mask: (text: string) => string): Outcome {
  if (outcome.status === "ERROR") return { ...outcome, message: mask(outcome.message) };
  const explanation = mask(outcome.explanation);
  if (outcome.status === "NOT_APPLICABLE") return { ...outcome, explanation };
  const findings = outcome.findings.map((finding) => ({
    ...finding,
    message: mask(finding.message),
    ...(finding.path !== undefined && { path: mask(finding.path) }),
  }));
  return { ...outcome, explanation, findings };
}
