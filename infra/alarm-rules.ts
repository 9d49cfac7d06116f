import { Duration } from "aws-cdk-lib";
import { ComparisonOperator, type IMetric, MathExpression } from "aws-cdk-lib/aws-cloudwatch";
import { type AlarmSettings, alarmOf } from "../core/contract/production.js";
import type { DeployedEvaluator } from "./evaluator-function.js";
import type { Results } from "./results.js";

/** When an alarm fires, and what it tells whoever it wakes. */
export interface AlarmCondition {
  /** Its name within the deployment. */
  path: string[];
  what: string;
  /** The spanproof command that lists its causes. */
  command: string;
  metric: IMetric;
  threshold: number;
  /** Unless set, it fires above the threshold. */
  comparisonOperator?: ComparisonOperator;
}

const DEFAULT_MAX_FAIL_RATE = 0.2;
const HOURS_A_DAY = 24;
/** With nothing else in a window, this many errors need no sample. One alone may be a stray. */
const LEAST_LONE_ERRORS = 2;
const UNDER = ComparisonOperator.LESS_THAN_THRESHOLD;

interface Window {
  period: Duration;
  /** Such as `1h`. */
  span: string;
  isLongest: boolean;
  /** The metric math that says whether `count` results are a sample for this window. */
  holdsSample(count: string): string;
  math(expression: string, usingMetrics: Record<string, IMetric>): IMetric;
}

/**
 * An hour of light traffic never holds a sample, so by default a day's window watches it. That one stands down once a
 * day holds a sample for each hour, and so does not repeat the hourly page.
 */
function windowsOf({ window, minSamples }: AlarmSettings, label: string): Window[] {
  const enough = (count: string) => `${count} >= ${minSamples}`;
  const light = (count: string) => `(${enough(count)}) AND (${count} < ${minSamples * HOURS_A_DAY})`;
  const over = (period: Duration, holdsSample: Window["holdsSample"], isLongest: boolean): Window => ({
    period,
    span: `${period.toHours()}h`,
    isLongest,
    holdsSample,
    math: (expression, usingMetrics) => new MathExpression({ expression, usingMetrics, period, label }),
  });
  if (window) return [over(Duration.millis(window), enough, true)];
  return [over(Duration.hours(1), enough, false), over(Duration.days(1), light, true)];
}

const percent = (share: number) => `${Number((share * 100).toPrecision(6))}%`;

/** A filter writes no point for a period without a match, so a count that may be absent is filled with 0. */
const filled = (...ids: string[]) => ids.map((id) => `FILL(${id}, 0)`).join(" + ");

/** The share of `errors` among them and `sound`, or 1 if a window with no sample holds nothing in `other` either. */
function errorShare({ holdsSample, isLongest }: Window, sound: string, other: string): string {
  const attempted = `(${sound} + errors)`;
  const withoutSample = isLongest ? `IF(((${other}) == 0) AND (errors >= ${LEAST_LONE_ERRORS}), 1, 0)` : "0";
  return `IF(${holdsSample(attempted)}, errors / ${attempted}, ${withoutSample})`;
}

export function errorRulesOf(evaluator: DeployedEvaluator, results: Results): AlarmCondition[] {
  const { name, alarm } = evaluator;
  return windowsOf(alarm, name).map((window) => {
    const { scored, skipped, errors } = results.metricsOf(evaluator, window.period);
    const expression = errorShare(window, filled("scored"), filled("scored", "skipped"));
    return {
      path: [name, `errors-${window.span}`],
      what: `${name}: more than ${percent(alarm.maxErrorRate)} could not be evaluated over ${window.span}.`,
      command: `results --evaluator ${name} --since ${window.span} --status error`,
      metric: window.math(expression, { scored, errors, ...(window.isLongest && { skipped }) }),
      threshold: alarm.maxErrorRate,
    };
  });
}

/** No record counts the sessions that were evaluated, so the results of the `yardstick` evaluator stand in for them. */
export function sessionErrorRules(yardstick: DeployedEvaluator, results: Results): AlarmCondition[] {
  const alarm = alarmOf({ gate: { advisory: false } });
  return windowsOf(alarm, "sessions").map((window) => {
    const { scored, skipped, errors: unscored } = results.metricsOf(yardstick, window.period);
    const errors = results.sessionErrors(window.period);
    const evaluated = filled("scored", "skipped", "unscored");
    return {
      path: [`session-errors-${window.span}`],
      what: `More than ${percent(alarm.maxErrorRate)} of the sessions reached no evaluator over ${window.span}.`,
      command: `results --since ${window.span} --status error`,
      metric: window.math(errorShare(window, evaluated, evaluated), { scored, skipped, unscored, errors }),
      threshold: alarm.maxErrorRate,
    };
  });
}

function sampleRules(evaluator: DeployedEvaluator, results: Results, window: Window): AlarmCondition[] {
  const { name, builtin, grading, alarm, traits } = evaluator;
  const { period, span, holdsSample, math } = window;
  const { mean, scored, failures } = results.metricsOf(evaluator, period);
  const about = (kind: string, breach: string, flags = "") => ({
    path: [name, `${kind}-${span}`],
    what: `${name}: ${breach} over ${span}, among at least ${alarm.minSamples} results.`,
    command: `results --evaluator ${name} --since ${span}${flags}`,
  });
  /** Without a sample it is the limit itself, which is no breach. */
  const meanAgainst = (limit: number, expression: string, of: IMetric) => ({
    metric: math(`IF(${holdsSample("scored")}, ${expression}, ${limit})`, { scored, mean: of }),
    threshold: limit,
  });

  const rules: AlarmCondition[] = [];
  // A built-in is a model's grade, whose usual share of middling results only the user knows.
  const maxFailRate = alarm.maxFailRate ?? (builtin ? undefined : DEFAULT_MAX_FAIL_RATE);
  if (maxFailRate !== undefined) {
    rules.push({
      ...about("failures", `more than ${percent(maxFailRate)} failed`, " --status fail"),
      metric: math(`IF(${holdsSample("scored")}, ${filled("failures")} / scored, 0)`, { scored, failures }),
      threshold: maxFailRate,
    });
  }
  if (alarm.minMean !== undefined) {
    const isTurned = grading?.better === "lower";
    rules.push({
      ...about("mean", `${isTurned ? "1 minus the mean" : "the mean"} was under ${alarm.minMean}`),
      ...meanAgainst(alarm.minMean, isTurned ? "1 - mean" : "mean", mean),
      comparisonOperator: UNDER,
    });
  }
  for (const limit of traits.meanLimits ?? []) {
    const [bound, side] = "least" in limit ? [limit.least, "under"] : [limit.most, "over"];
    rules.push({
      ...about(`mean-${limit.measure}`, `the mean of ${limit.measure} was ${side} ${bound}`),
      ...meanAgainst(bound, "mean", results.measureOf(evaluator, limit.measure, period)),
      comparisonOperator: "least" in limit ? UNDER : undefined,
    });
  }
  return rules;
}

/** The rules on what an evaluator found. */
export function findingRulesOf(evaluator: DeployedEvaluator, results: Results): AlarmCondition[] {
  const { name, scorer, traits, alarm } = evaluator;
  const critical: AlarmCondition = {
    path: [name, "critical"],
    what: `${name} (${scorer}) found a high-risk failure in production.`,
    command: `results --evaluator ${name} --status fail`,
    metric: results.metricsOf(evaluator, Duration.minutes(5)).zeros,
    threshold: 1,
    comparisonOperator: ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
  };
  const sampled = windowsOf(alarm, name).flatMap((window) => sampleRules(evaluator, results, window));
  return traits.pagesOnZero ? [critical, ...sampled] : sampled;
}
