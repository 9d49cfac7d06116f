import { EVALUATOR_DIMENSION, measureMetricOf } from "../../core/contract/aws-names.js";
import type { Outcome } from "../../core/scoring/outcome.js";
import { asArray, isObject } from "../../core/values/json.js";

/** The measures of an evaluator whose means have alarms, and where their metrics go. */
export interface WatchedMeasures {
  namespace: string;
  awsName: string;
  measures: string[];
}

/**
 * A result carries one value to AgentCore, so these go to CloudWatch through the function's own log, in the embedded
 * metric format. An event with reference inputs is on demand, and is left out.
 */
export function publishMeasures(watched: WatchedMeasures | undefined, event: unknown, outcome: Outcome): void {
  // Outside Lambda, nothing turns the line into a metric.
  if (!watched || !process.env.AWS_LAMBDA_FUNCTION_NAME) return;
  if (isObject(event) && asArray(event.evaluationReferenceInputs).length > 0) return;
  const values = Object.entries(("measures" in outcome && outcome.measures) || {})
    .filter(([measure]) => watched.measures.includes(measure))
    .map(([measure, value]) => [measureMetricOf(measure), value] as const);
  if (values.length === 0) return;
  const directive = {
    Namespace: watched.namespace,
    Dimensions: [[EVALUATOR_DIMENSION]],
    Metrics: values.map(([Name]) => ({ Name })),
  };
  const line = {
    _aws: { Timestamp: Date.now(), CloudWatchMetrics: [directive] },
    [EVALUATOR_DIMENSION]: watched.awsName,
    ...Object.fromEntries(values),
  };
  // `console.log` would put a time and a request id before the JSON.
  process.stdout.write(`${JSON.stringify(line)}\n`);
}
