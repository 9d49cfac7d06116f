export type { EvaluatorFunction } from "./evaluator-function.js";
export type { Watched } from "./policies.js";
export { type Production, Spanproof, type SpanproofProps } from "./spanproof.js";
