import { join } from "node:path";
import {
  awsNameOf,
  EVALUATOR_DIMENSION,
  METRICS,
  metricNamespaceOf,
  resultsLogGroupOf,
} from "../../../core/contract/aws-names.js";
import { onlineConfigsOf } from "../../../core/contract/online.js";
import { loadContract } from "../../../scripts/contract/load.js";
import { traceIdOf } from "../spans.js";
import { HOUR } from "./account.js";

/** Turns on online evaluation for an `account()`. `record` makes a result's record; `publish` logs it with its metrics. */
export async function onlineIn({ aws, cwd }) {
  const contract = await loadContract(join(cwd, "spanproof.json"));
  const group = resultsLogGroupOf(contract.name, undefined);
  aws.logs.put(group);
  aws.agentCore.configs = onlineConfigsOf(contract, undefined).map(({ name }) => ({
    onlineEvaluationConfigName: name,
    onlineEvaluationConfigId: `${name}-a1B2c3D4e5`,
    status: "ACTIVE",
    executionStatus: "ENABLED",
  }));

  function record(name, session, { label, value, error, text = "As seen.", trace = 1, ago = HOUR }) {
    const evaluator = contract.evaluators.find((each) => each.name === name);
    const stamped = evaluator?.code ? `${text} [options ${evaluator.optionsHash}]` : text;
    const outcome = error
      ? { error: 1, "error.type": error, "error.message": stamped }
      : {
          "gen_ai.evaluation.score.label": label,
          "gen_ai.evaluation.score.value": value,
          "gen_ai.evaluation.explanation": stamped,
        };
    return {
      name: "gen_ai.evaluation.result",
      traceId: traceIdOf(trace),
      // The record is back-dated to the session, and its log event is not.
      timeUnixNano: (Date.now() - ago - HOUR) * 1e6,
      observedTimeUnixNano: (Date.now() - ago) * 1e6,
      severityNumber: error ? 17 : 9,
      attributes: {
        "gen_ai.evaluation.name": evaluator ? awsNameOf(contract.name, undefined, evaluator) : name,
        "session.id": session,
        "gen_ai.response.id": traceIdOf(trace),
        ...outcome,
      },
    };
  }

  function publish(name, session, result) {
    const made = record(name, session, result);
    aws.logs.put(group, [made]);
    const point = {
      namespace: metricNamespaceOf(contract.name, undefined),
      dimensions: { [EVALUATOR_DIMENSION]: made.attributes["gen_ai.evaluation.name"] },
      time: made.observedTimeUnixNano / 1e6,
    };
    if (result.value !== undefined) aws.metrics.points.push({ ...point, name: METRICS.score, value: result.value });
    if (result.label === "FAIL") aws.metrics.points.push({ ...point, name: METRICS.failures, value: 1 });
    if (result.error) aws.metrics.points.push({ ...point, name: METRICS.errors, value: 1 });
  }
  return { group, record, publish };
}
