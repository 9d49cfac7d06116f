import type { Scorer } from "../core/scoring/scorer.js";
import type { ExpectationKey } from "../core/session/session.js";

/**
 * The built-in scorers, in the order in which `init` and `selftest` list them. Each loads on demand, so that a run pays
 * only for those its contract names.
 */
export const CATALOGUE: Record<string, () => Promise<{ default: Scorer }>> = {
  "pii-leak": () => import("./pii-leak/index.js"),
  "schema-validation": () => import("./schema-validation/index.js"),
  "workflow-contract": () => import("./workflow-contract/index.js"),
  "argument-grounding": () => import("./argument-grounding/index.js"),
  "action-claims": () => import("./action-claims/index.js"),
  "tool-efficiency": () => import("./tool-efficiency/index.js"),
  freshness: () => import("./freshness/index.js"),
  "numeric-accuracy": () => import("./numeric-accuracy/index.js"),
  "citation-correctness": () => import("./citation-correctness/index.js"),
  "citation-coverage": () => import("./citation-coverage/index.js"),
  "trajectory-match": () => import("./trajectory-match/index.js"),
  "response-match": () => import("./response-match/index.js"),
  "refusal-match": () => import("./refusal-match/index.js"),
  "escalation-match": () => import("./escalation-match/index.js"),
  "retrieval-recall": () => import("./retrieval-recall/index.js"),
  budget: () => import("./budget/index.js"),
  judge: () => import("./judge/index.js"),
  remote: () => import("./remote/index.js"),
};

export function loadEveryScorer(): Promise<Scorer[]> {
  return Promise.all(Object.values(CATALOGUE).map(async (load) => (await load()).default));
}

/** The evaluator to suggest for an expectation that the contract does not check. */
export const REMEDIES: Record<ExpectationKey, string> = {
  mustRefuse: "refusal-match",
  mustEscalate: "escalation-match",
  template: "refusal-match",
  mustCiteOneOf: "citation-coverage",
  response: "response-match",
  trajectory: "trajectory-match",
  assertions: "Builtin.GoalSuccessRate",
};
