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

export type ResultRecord = JsonObject & { attributes: JsonObject };

interface Place {
  sessionId: string;
  eventId: string;
  /** Among the evaluator's results for the event. */
  index: number;
}

const INFO_SEVERITY = 9;

/** It is the same each time that an event is scored, unless only one of those times gives an error. */
export const resultIdOf = ({ attributes }: ResultRecord): string => String(attributes[TARGET_KEYS.resultId]);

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
export function recordOf(author: Author, result: Result, { sessionId, eventId, index }: Place): ResultRecord {
  const isError = result.outcome.status === "ERROR";
  return {
    name: "gen_ai.evaluation.result",
    traceId: result.traceId,
    spanId: result.spanId,
    observedTimeUnixNano: Date.now() * 1e6,
    severityNumber: isError ? ERROR_SEVERITY : INFO_SEVERITY,
    attributes: {
      [RESULT_KEYS.evaluator]: author.awsName,
      [RESULT_KEYS.session]: sessionId,
      [TARGET_KEYS.level]: author.level,
      [TARGET_KEYS.trace]: result.traceId,
      [TARGET_KEYS.resultId]: `${eventId}-${author.awsName}-${index}${isError ? "-error" : ""}`,
      ...attributesOf(responseOf(result.outcome, author.optionsHash)),
    },
  };
}
