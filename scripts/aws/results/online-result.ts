import { awsNameOf, ERROR_SEVERITY, RESULT_KEYS, resultsLogGroupOf } from "../../../core/contract/aws-names.js";
import type { Contract, Evaluator } from "../../../core/contract/contract.js";
import { cannotEvaluate, notApplicable, type Outcome } from "../../../core/scoring/outcome.js";
import { asString, isObject, type JsonObject } from "../../../core/values/json.js";
import { unstamp } from "../../../lambdas/runtime/response.js";
import { IncompleteError } from "../../errors.js";
import { objectsIn, timeOf } from "../agent-logs.js";
import { judgeGrade } from "../builtin-grades.js";
import { deployCommand } from "../deploy-command.js";
import { Insights, type Window } from "../insights.js";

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
}

const QUERY = "fields @timestamp, @message | sort @timestamp desc";

function outcomeOf(awsName: string, attributes: JsonObject, severity: unknown): Outcome {
  const code = asString(attributes[RESULT_KEYS.errorCode]);
  if (code !== undefined || attributes.error || severity === ERROR_SEVERITY) {
    return cannotEvaluate(
      code || "EVALUATION_FAILED",
      unstamp(asString(attributes[RESULT_KEYS.errorMessage]) ?? "").text,
    );
  }
  const label = asString(attributes[RESULT_KEYS.outcome]);
  const score = attributes[RESULT_KEYS.score];
  const value = typeof score === "number" ? score : undefined;
  const { text } = unstamp(asString(attributes[RESULT_KEYS.explanation]) ?? "");
  if (label === "NOT_APPLICABLE") return notApplicable(text);
  const ours = label === "PASS" || label === "FAIL";
  const status = ours ? label : judgeGrade(awsName, { label, value })?.status;
  const explanation = ours ? text : [label, text].filter(Boolean).join(": ");
  // A built-in keeps its own value here, so that the figures agree with the dashboard's.
  if (status && value !== undefined) return { status, value, explanation, findings: [] };
  return cannotEvaluate(
    "UNREADABLE_RESULT",
    `the record has the label "${label ?? ""}" and the value ${value ?? "none"}`,
  );
}

function resultOf(record: JsonObject, time: number, known: Map<string, Evaluator>): OnlineResult | undefined {
  const attributes = isObject(record.attributes) ? record.attributes : {};
  const awsName = asString(attributes[RESULT_KEYS.evaluator]);
  if (awsName === undefined) return undefined;
  const evaluator = known.get(awsName);
  const level = evaluator?.level ?? asString(attributes["aws.bedrock_agentcore.evaluation_level"])?.toUpperCase();
  const traceId = level === "SESSION" ? undefined : asString(attributes["gen_ai.response.id"] ?? record.traceId);
  const spanId = level === "SESSION" || level === "TRACE" ? undefined : asString(record.spanId);
  return {
    evaluator: evaluator?.name ?? awsName,
    sessionId: asString(attributes[RESULT_KEYS.session]) ?? "unknown",
    traceId,
    spanId,
    target: level === "SESSION" ? "" : level === "TRACE" ? traceId : spanId,
    time,
    outcome: outcomeOf(awsName, attributes, record.severityNumber),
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
  const known = new Map(contract.evaluators.map((each) => [awsNameOf(contract.name, stage, each), each]));
  const results: OnlineResult[] = [];
  let unreadable = 0;
  for (const row of rows) {
    const records = objectsIn(row);
    const time = timeOf(row) || Number(records[0]?.observedTimeUnixNano) / 1e6 || window.to;
    // A query's window is in whole seconds.
    if (time < window.from || time > window.to) continue;
    const found = records.flatMap((record) => resultOf(record, time, known) ?? []);
    if (found.length === 0) unreadable++;
    results.push(...found);
  }
  return { results: results.sort((a, b) => b.time - a.time), unreadable };
}
