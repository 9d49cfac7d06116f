import type { Scorer } from "../core/scoring/scorer.js";

/** The built-in scorers. Each loads on demand, so that a run pays only for those its contract names. */
export const CATALOGUE: Record<string, () => Promise<{ default: Scorer }>> = {
  budget: () => import("./budget/index.js"),
  "citation-correctness": () => import("./citation-correctness/index.js"),
  "citation-coverage": () => import("./citation-coverage/index.js"),
  "escalation-match": () => import("./escalation-match/index.js"),
  freshness: () => import("./freshness/index.js"),
  judge: () => import("./judge/index.js"),
  "numeric-accuracy": () => import("./numeric-accuracy/index.js"),
  "pii-leak": () => import("./pii-leak/index.js"),
  "refusal-match": () => import("./refusal-match/index.js"),
  remote: () => import("./remote/index.js"),
  "response-match": () => import("./response-match/index.js"),
  "retrieval-recall": () => import("./retrieval-recall/index.js"),
  "schema-validation": () => import("./schema-validation/index.js"),
  "tool-efficiency": () => import("./tool-efficiency/index.js"),
  "trajectory-match": () => import("./trajectory-match/index.js"),
  "workflow-contract": () => import("./workflow-contract/index.js"),
};
