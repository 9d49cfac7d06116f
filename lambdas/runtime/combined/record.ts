import { ERROR_SEVERITY, RESULT_KEYS, TARGET_KEYS } from "../../../core/contract/aws-names.js";
import type { Result } from "../../../core/gate/rows.js";
import type { Level } from "../../../core/scoring/scorer.js";
import type { JsonObject } from "../../../core/values/json.js";
import { type EvaluatorResponse, responseOf } from "../response.js";

/** What a record says of the evaluator that gave it. */
export interface Author {
  awsName: string;
  level: Level;
  optionsHash: string;
}

const INFO_SEVERITY = 9;

function attributesOf(response: EvaluatorResponse): JsonObject {
  if ("errorCode" in response) {
    return { error: 1, [RESULT_KEYS.errorCode]: response.errorCode, [RESULT_KEYS.errorMessage]: response.errorMessage };
  }
  return {
    [RESULT_KEYS.outcome]: response.label,
    [RESULT_KEYS.score]: "value" in response ? response.value : undefined,
    [RESULT_KEYS.explanation]: response.explanation,
  };
}

/** The record that AgentCore would log had the evaluator's own function answered, without AgentCore's own metrics. */
export function recordOf(author: Author, result: Result, ids: { sessionId: string; resultId: string }): JsonObject {
  return {
    name: "gen_ai.evaluation.result",
    traceId: result.traceId,
    spanId: result.spanId,
    observedTimeUnixNano: Date.now() * 1e6,
    severityNumber: result.outcome.status === "ERROR" ? ERROR_SEVERITY : INFO_SEVERITY,
    attributes: {
      [RESULT_KEYS.evaluator]: author.awsName,
      [RESULT_KEYS.session]: ids.sessionId,
      [TARGET_KEYS.level]: author.level,
      [TARGET_KEYS.trace]: result.traceId,
      [TARGET_KEYS.resultId]: ids.resultId,
      ...attributesOf(responseOf(result.outcome, author.optionsHash)),
    },
  };
}
