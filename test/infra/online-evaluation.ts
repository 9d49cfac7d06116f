import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/command.js";
import { eventOf } from "../support/spans.js";

/** A model of online evaluation, which runs the configs of a synthesized stack on every session that it is given. */

export const recordedSpans = (session) =>
  readFileSync(join(ROOT, "fixtures/sessions", session), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

function targetsAt(level, spans) {
  if (level === "SESSION") return [{}];
  if (level === "TRACE") return [...new Set(spans.map(({ traceId }) => traceId))].map((traceId) => ({ traceId }));
  const calls = spans.filter(({ attributes }) => attributes["gen_ai.operation.name"] === "execute_tool");
  return calls.map(({ traceId, spanId }) => ({ traceId, spanId }));
}

function recordOf(name, session, target, { label, value, explanation, errorCode, errorMessage }) {
  const outcome = label
    ? {
        "gen_ai.evaluation.score.label": label,
        "gen_ai.evaluation.score.value": value,
        "gen_ai.evaluation.explanation": explanation,
      }
    : { error: 1, "error.type": errorCode, "error.message": errorMessage };
  const attributes = { "gen_ai.evaluation.name": name, "session.id": session, ...outcome };
  return { name: "gen_ai.evaluation.result", ...target, severityNumber: label ? 9 : 17, attributes };
}

export function resultsGroupOf({ ofType, target }) {
  const [config] = ofType("BedrockAgentCore::OnlineEvaluationConfig");
  return target(config.OutputConfig.CloudWatchConfig.LogGroupName).LogGroupName;
}

/**
 * Scores sessions into `logs` and resolves to the number of evaluations that AgentCore would bill.
 * `start(folder)` resolves to the function that invokes the code in that folder.
 */
export async function scoreOnline(stack, sessions, logs, start) {
  const { ofType, target, outdir } = stack;
  const group = resultsGroupOf(stack);
  const ids = ofType("BedrockAgentCore::OnlineEvaluationConfig").flatMap(({ Evaluators }) => Evaluators);
  let evaluations = 0;
  logs.put(group);
  for (const { EvaluatorId } of ids.filter(({ EvaluatorId }) => typeof EvaluatorId !== "string")) {
    const { EvaluatorName, Level, EvaluatorConfig } = target(EvaluatorId);
    const { Code } = target(EvaluatorConfig.CodeBased.LambdaConfig.LambdaArn);
    const invoke = await start(join(outdir, `asset.${Code.S3Key.replace(".zip", "")}`));
    for (const spans of sessions) {
      const session = spans.map(({ attributes }) => attributes["session.id"]).find(Boolean);
      for (const { traceId, spanId } of targetsAt(Level, spans)) {
        const response = await invoke(
          eventOf(Level, spans, traceId && { traceIds: [traceId], spanIds: spanId && [spanId] }),
        );
        logs.put(group, [recordOf(EvaluatorName, session, { traceId, spanId }, response)], Date.now());
        evaluations++;
      }
    }
  }
  return evaluations;
}

/** What each record of an evaluator says, in an order that does not depend on who wrote it. */
export function verdictsIn(events) {
  const said = ({ record: { traceId, spanId, severityNumber, attributes } }) => {
    const own = Object.entries(attributes).filter(([key]) => /^(?:gen_ai\.evaluation|error|session)/.test(key));
    return JSON.stringify([traceId, spanId, severityNumber, own.sort()]);
  };
  return events
    .filter(({ record }) => record.attributes["gen_ai.evaluation.score.label"] !== "RECORDED")
    .map(said)
    .sort();
}
