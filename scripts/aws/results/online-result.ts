import {
  awsNameOf,
  ERROR_SEVERITY,
  RESULT_KEYS,
  resultsLogGroupOf,
  TARGET_KEYS,
} from "../../../core/contract/aws-names.js";
import type { Contract, Evaluator } from "../../../core/contract/contract.js";
import { type Grading, gradingOf, meritOf, onUnitScale } from "../../../core/contract/grading.js";
import { COMBINED } from "../../../core/contract/online.js";
import { cannotEvaluate, notApplicable, type Outcome } from "../../../core/scoring/outcome.js";
import { despite } from "../../../core/scoring/partial.js";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../../core/values/json.js";
import { unstamp } from "../../../lambdas/runtime/response.js";
import { IncompleteError } from "../../errors.js";
import { objectsIn, timeOf } from "../agent-logs.js";
import { judgeGrade, unreadableGrade } from "../builtin-grades.js";
import { deployCommand } from "../deploy-command.js";
import { Insights, type Window } from "../insights.js";

/** Stands for the evaluator of an error that stopped a whole session. No evaluator can have this name. */
export const WHOLE_SESSION = "(session)";

/** One result of online evaluation, not yet masked. */
export interface OnlineResult {
  /** Its name in the contract, or on AWS if the contract no longer has it. */
  evaluator: string;
  sessionId: string;
  traceId?: string;
  spanId?: string;
  /** What it is about within its session, or `undefined` if the record does not say. */
  target?: string;
  /** When it was evaluated, in milliseconds since the epoch. */
  time: number;
  outcome: Outcome;
  /** A built-in's. Its value is on a scale from 0 to 1, and keeps its direction. */
  grading?: Grading;
}

const QUERY = "fields @timestamp, @message | sort @timestamp desc";

const PARTIAL = { code: "PAYLOAD_TRUNCATED", message: "it was computed from part of the session's spans" };

function errorOf({ severityNumber }: JsonObject, attributes: JsonObject): Outcome | undefined {
  const code = asString(attributes[RESULT_KEYS.errorCode]);
  if (code === undefined && !attributes.error && severityNumber !== ERROR_SEVERITY) return undefined;
  return cannotEvaluate(
    code || "EVALUATION_FAILED",
    unstamp(asString(attributes[RESULT_KEYS.errorMessage]) ?? "").text,
  );
}

function outcomeOf(awsName: string, grading: Grading | undefined, attributes: JsonObject): Outcome {
  const label = asString(attributes[RESULT_KEYS.outcome]);
  const value = asNumber(attributes[RESULT_KEYS.score]);
  const { text } = unstamp(asString(attributes[RESULT_KEYS.explanation]) ?? "");
  if (label === "NOT_APPLICABLE") return notApplicable(text);
  if (!grading && (label === "PASS" || label === "FAIL")) {
    if (value !== undefined) return { status: label, value, explanation: text, findings: [] };
    return cannotEvaluate("UNREADABLE_RESULT", `the record has the label "${label}" and no value`);
  }
  const builtin = { scorer: awsName, grading };
  const judged = judgeGrade(builtin, { label, value });
  if (!grading || !judged) return unreadableGrade(builtin, { label, value });
  const explanation = [label, text].filter(Boolean).join(": ");
  const byLabel = value === undefined || grading.labels?.pass !== undefined;
  const shown = byLabel ? meritOf(grading, judged.value) : onUnitScale(grading, value);
  return { status: judged.status, value: shown, explanation, findings: [] };
}

/** An id that does not apply may be there and empty. */
const firstId = (...values: unknown[]) => values.map(asString).find(Boolean);

function placeOf(record: JsonObject, attributes: JsonObject, level: string | undefined) {
  const sessionId = firstId(attributes[RESULT_KEYS.session], attributes[TARGET_KEYS.session]) ?? "unknown";
  if (level === "SESSION") return { sessionId, target: "" };
  const traceId = firstId(attributes[TARGET_KEYS.trace], record.traceId);
  if (level === "TRACE") return { sessionId, traceId, target: traceId };
  const spans = attributes[TARGET_KEYS.spans];
  const spanId = firstId(record.spanId, spans, asArray(spans)[0]);
  return { sessionId, traceId, spanId, target: spanId };
}

/** Gives a function that reads a record: to no result if it only repeats others, and to `undefined` if it is none. */
function recordReader({ name, evaluators }: Contract, stage: string | undefined) {
  const known = new Map<string, Evaluator>(evaluators.map((each) => [awsNameOf(name, stage, each), each]));
  const combined = awsNameOf(name, stage, COMBINED);
  const seen = new Set<string>();

  return (record: JsonObject, time: number): OnlineResult[] | undefined => {
    const attributes = asObject(record.attributes);
    const awsName = asString(attributes[RESULT_KEYS.evaluator]);
    const error = errorOf(record, attributes);
    if (!awsName || awsName === combined) {
      if (error) return [{ evaluator: WHOLE_SESSION, ...placeOf(record, attributes, "SESSION"), time, outcome: error }];
      return awsName ? [] : undefined;
    }
    const id = asString(attributes[TARGET_KEYS.resultId]);
    if (id && seen.has(id)) return [];
    if (id) seen.add(id);

    const evaluator = known.get(awsName);
    const grading = evaluator ? evaluator.grading : gradingOf(awsName);
    const level = evaluator?.level ?? asString(attributes[TARGET_KEYS.level])?.toUpperCase();
    const given = error ?? outcomeOf(awsName, grading, attributes);
    const isCut = String(attributes[TARGET_KEYS.partial]) === "true" && given.status !== "FAIL";
    const outcome = despite(isCut ? PARTIAL : undefined, given);
    return [{ evaluator: evaluator?.name ?? awsName, ...placeOf(record, attributes, level), time, outcome, grading }];
  };
}

/** The deployment's results that were evaluated in a window, newest first: all, or those of the `newest` log events. */
export async function readOnlineResults(
  contract: Contract,
  stage: string | undefined,
  window: Window,
  newest?: number,
): Promise<{ results: OnlineResult[]; unreadable: number }> {
  const group = resultsLogGroupOf(contract.name, stage);
  const insights = new Insights(contract);
  const rows = await (newest ? insights.firstRows(group, QUERY, window, newest) : insights.rows(group, QUERY, window));
  if (!rows) {
    throw new IncompleteError(
      `the log group ${group} does not exist. Name the agent in the contract and run ${deployCommand(contract, stage)}, or check --stage and the Region`,
    );
  }
  const read = recordReader(contract, stage);
  const results: OnlineResult[] = [];
  let unreadable = 0;
  for (const row of rows) {
    const records = objectsIn(row);
    const time = timeOf(row) || Number(records[0]?.observedTimeUnixNano) / 1e6 || window.to;
    // A query's window is in whole seconds.
    if (time < window.from || time > window.to) continue;
    const found = records.map((record) => read(record, time)).filter((each) => each !== undefined);
    if (found.length === 0) unreadable++;
    results.push(...found.flat());
  }
  return { results: results.sort((a, b) => b.time - a.time), unreadable };
}
