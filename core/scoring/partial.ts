import type { Gap } from "../session/session.js";
import { cannotEvaluate, type Outcome } from "./outcome.js";

/** What an outcome is worth when evidence is missing: a violation that was seen stands, and nothing else does. */
export function despite(gap: Gap | undefined, outcome: Outcome): Outcome {
  if (!gap || outcome.status === "ERROR") return outcome;
  if (outcome.status === "FAIL" && outcome.findings.some((finding) => !finding.inferred)) return outcome;
  return cannotEvaluate(gap.code, gap.message);
}
