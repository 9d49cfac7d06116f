import { cannotEvaluate, type Outcome } from "../../core/scoring/outcome.js";
import { cut } from "../../core/text/format.js";

/** AgentCore takes any response with a label as a success, so the two shapes never mix. */
export type EvaluatorResponse =
  | { label: "PASS" | "FAIL"; value: number; explanation: string }
  | { label: "NOT_APPLICABLE"; explanation: string }
  | { errorCode: string; errorMessage: string };

/** Under the API's cap of 2,048. */
const TEXT_LIMIT = 2000;
const CODE_LIMIT = 100;
const STAMP = / ?\[options ([0-9a-f]{8})\]$/;
const WORST_FIRST: Outcome["status"][] = ["FAIL", "ERROR", "PASS", "NOT_APPLICABLE"];

export const TIMED_OUT = cannotEvaluate("TIMED_OUT", "the scorer did not finish in time; raise timeoutSeconds");

/** Of two outcomes for one answer, the one that must not be hidden. */
export function worse(a: Outcome, b: Outcome): Outcome {
  return WORST_FIRST.indexOf(b.status) < WORST_FIRST.indexOf(a.status) ? b : a;
}

/** The text ends with the hash of the options, so that a caller can tell a stale deployment. */
export function responseOf(outcome: Outcome, optionsHash: string): EvaluatorResponse {
  const stamp = ` [options ${optionsHash}]`;
  const stamped = (text: string) => cut(text, TEXT_LIMIT - stamp.length) + stamp;
  if (outcome.status === "ERROR") {
    return { errorCode: cut(outcome.code || "SCORER_FAILED", CODE_LIMIT), errorMessage: stamped(outcome.message) };
  }
  const explanation = stamped(outcome.explanation);
  if (outcome.status === "NOT_APPLICABLE") return { label: outcome.status, explanation };
  return { label: outcome.status, value: outcome.value, explanation };
}

/** Splits a response's text from the hash at its end. */
export function unstamp(text: string): { text: string; optionsHash?: string } {
  return { text: text.replace(STAMP, ""), optionsHash: STAMP.exec(text)?.[1] };
}
