/** What a custom scorer can import from "spanproof". Its Lambda is bundled against this file alone. */

export { answerFault, callFault, sessionFault } from "./faults/custom.js";
export { detectPii, type PiiMatch } from "./pii/detect.js";
export { mask, quote } from "./pii/mask.js";
export { cannotEvaluate, type Finding, fail, notApplicable, type Outcome, pass } from "./scoring/outcome.js";
export {
  type Check,
  defineScorer,
  type Files,
  LEVELS,
  type Level,
  type Scorer,
  type Target,
} from "./scoring/scorer.js";
export type { RunReview, Traits } from "./scoring/traits.js";
export { answerOf, CannotEvaluate, callsOf, turnsOf } from "./session/gaps.js";
export type { Case, Reply, Session, Source, ToolCall, Turn } from "./session/session.js";
export { shownGap, shownIn } from "./session/shown.js";
export { toolMatcher } from "./session/tool-names.js";
export { nameCall } from "./text/format.js";
