import { packagePath } from "../scripts/package-root.js";

const quote = { result: packagePath("fixtures/schemas/quote.json") };

export const HEADLINE = {
  "schema-validation": {
    scorer: "schema-validation",
    options: { tools: { get_quote: quote, "*": { arguments: { type: "object" } } } },
  },
  "citation-coverage": { scorer: "citation-coverage" },
  "workflow-contract": {
    scorer: "workflow-contract",
    options: {
      rules: [
        { tool: "get_quote", requires: "identify_broker" },
        { tool: "delete_account", max: 0 },
      ],
    },
  },
  "pii-leak": { scorer: "pii-leak" },
};

/** An evaluator for every scorer that calls no service. */
export const OFFLINE = {
  ...HEADLINE,
  "citation-correctness": { scorer: "citation-correctness" },
  "numeric-accuracy": { scorer: "numeric-accuracy" },
  freshness: { scorer: "freshness", options: { tools: { get_quote: { path: "as_of", maxAge: "15m" } } } },
  "argument-grounding": { scorer: "argument-grounding" },
  "action-claims": { scorer: "action-claims" },
  "tool-efficiency": { scorer: "tool-efficiency" },
  budget: { scorer: "budget", options: { max: { totalTokens: 50_000 } } },
  "response-match": { scorer: "response-match", options: { notContains: ["guaranteed"], matches: ["\\w+"] } },
  "trajectory-match": { scorer: "trajectory-match" },
  "refusal-match": { scorer: "refusal-match" },
  "escalation-match": { scorer: "escalation-match", options: { tools: ["hand_over"] } },
  "retrieval-recall": { scorer: "retrieval-recall" },
};

/** Ground truth, so that the scorers that need it do their work. */
export const EXPECTED = {
  session: { trajectory: ["identify_broker", "get_quote"] },
  turn: { mustRefuse: false, mustEscalate: false, mustCiteOneOf: ["1"] },
};
