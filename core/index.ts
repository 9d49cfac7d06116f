/** What a custom scorer can import from "spanproof". Its Lambda is bundled against this file alone. */
export { answerOf, CannotEvaluate, callsOf, turnsOf } from "./evidence.js";
export { cannotEvaluate, type Finding, fail, notApplicable, type Outcome, pass } from "./outcome.js";
export { detectPii, type PiiMatch } from "./pii/detect.js";
export { mask, quote } from "./pii/mask.js";
export { type Check, defineScorer, type Files, LEVELS, type Level, type Scorer, type Target } from "./scorer.js";
export type { Case, Reply, Session, Source, ToolCall, Turn } from "./session.js";
export { nameCall } from "./text/format.js";
export { toolMatcher } from "./tool-names.js";
export type { RunReview, Traits } from "./traits.js";
