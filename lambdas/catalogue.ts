import type { Scorer } from "../core/scorer.js";

/** The built-in scorers. Each loads on demand, so that a run pays only for those its contract names. */
export const CATALOGUE: Record<string, () => Promise<{ default: Scorer }>> = {
  "pii-leak": () => import("./pii-leak/index.js"),
  "response-match": () => import("./response-match/index.js"),
  "schema-validation": () => import("./schema-validation/index.js"),
  "workflow-contract": () => import("./workflow-contract/index.js"),
};
