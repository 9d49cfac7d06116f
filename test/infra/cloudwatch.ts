/**
 * A model of CloudWatch, from its documentation: JSON filter patterns, metric filters, metric math and alarms. It
 * throws on syntax that it does not know, so a pattern or an expression cannot pass by being misread.
 */

import { flat } from "./synth.js";

const SELECTOR = String.raw`\$(?:\.\w+|\.\['[^']+'\])+`;
const COMPARISON = new RegExp(String.raw`(${SELECTOR}) (=|!=|<=|>=|<|>) ("[^"]*"|[\d.]+)`, "g");
const ABSENCE = new RegExp(`(${SELECTOR}) NOT EXISTS`, "g");
const COMPARE = {
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

const select = (record, selector) =>
  [...selector.matchAll(/\.\['([^']+)'\]|\.(\w+)/g)].reduce(
    (value, [, quoted, plain]) => value?.[quoted ?? plain],
    record,
  );

function compare(actual, operator, literal) {
  if (!literal.startsWith('"')) return typeof actual === "number" && COMPARE[operator](actual, Number(literal));
  const text = literal.slice(1, -1);
  if (typeof actual !== "string") return false;
  return COMPARE[operator](text.endsWith("*") ? actual.startsWith(text.slice(0, -1)) : actual === text, true);
}

function matches(pattern, record) {
  const logic = pattern
    .replace(COMPARISON, (_, selector, operator, literal) => compare(select(record, selector), operator, literal))
    .replace(ABSENCE, (_, selector) => select(record, selector) === undefined);
  if (!/^\{(?:true|false|&&|\|\||[() ])+\}$/.test(logic)) throw new Error(`unknown filter syntax: ${logic}`);
  return new Function(`return ${logic.slice(1, -1)}`)();
}

/** The points that the filters write for log events. A point carries its event's time. */
export function pointsOf(filters, events) {
  return events.flatMap(({ time, record }) =>
    filters
      .filter(({ FilterPattern }) => matches(FilterPattern, record))
      .map(({ MetricTransformations: [{ MetricNamespace, MetricName, MetricValue, Dimensions = [] }] }) => ({
        time,
        name: MetricName,
        series: [
          MetricNamespace,
          MetricName,
          ...Dimensions.flatMap(({ Key, Value }) => [Key, select(record, Value)]),
        ].join(),
        value: MetricValue.startsWith("$") ? select(record, MetricValue) : Number(MetricValue),
      })),
  );
}

/** The points that CloudWatch takes from a function's log lines in the embedded metric format. */
export function embeddedPointsOf(lines) {
  return lines.flatMap((line) => {
    const record = JSON.parse(line);
    return record._aws.CloudWatchMetrics.flatMap(({ Namespace, Dimensions: [keys], Metrics }) =>
      Metrics.map(({ Name }) => ({
        time: record._aws.Timestamp,
        name: Name,
        series: [Namespace, Name, ...keys.flatMap((key) => [key, record[key]])].join(),
        value: record[Name],
      })),
    );
  });
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const STATISTICS = { Sum: sum, SampleCount: ({ length }) => length, Average: (values) => sum(values) / values.length };

/** NaN stands for a period with no point. */
function statistic(points, { Namespace, MetricName, Dimensions = [] }, name, end, seconds) {
  const series = [Namespace, MetricName, ...Dimensions.flatMap(({ Name, Value }) => [Name, Value])].join();
  const inPeriod = points.filter(({ time, series: of }) => of === series && time <= end && time > end - seconds * 1000);
  return inPeriod.length > 0 ? STATISTICS[name](inPeriod.map(({ value }) => value)) : Number.NaN;
}

function datapoint(alarm, points, periodsAgo, now) {
  const at = (seconds) => now - periodsAgo * seconds * 1000;
  if (!alarm.Metrics) return statistic(points, alarm, alarm.Statistic, at(alarm.Period), alarm.Period);
  const inputs = alarm.Metrics.filter(({ MetricStat }) => MetricStat);
  const values = inputs.map(({ MetricStat: { Metric, Stat, Period } }) =>
    statistic(points, Metric, Stat, at(Period), Period),
  );
  if (values.every(Number.isNaN)) return Number.NaN;
  const known = {
    IF: (condition, yes, no) => (condition ? yes : no),
    FILL: (value, filler) => (Number.isNaN(value) ? filler : value),
    ...Object.fromEntries(inputs.map(({ Id }, index) => [Id, values[index]])),
  };
  // An expression is listed before those that it uses.
  const expressions = alarm.Metrics.filter(({ Expression }) => Expression);
  for (const { Id, Expression } of expressions.toReversed()) {
    const compute = new Function(...Object.keys(known), `return ${Expression.replaceAll(" AND ", " && ")}`);
    known[Id] = compute(...Object.values(known));
  }
  return known[expressions[0].Id];
}

const OPERATORS = { GreaterThanThreshold: ">", GreaterThanOrEqualToThreshold: ">=", LessThanThreshold: "<" };

/** Whether the alarm is in ALARM at `now`, on a sliding window. It was created at `created`. */
export function fires(alarm, points, now, created) {
  if (now - created < (alarm.WarmUpConfiguration?.WarmUpPeriodDurationInMinutes ?? 0) * 60_000) return false;
  const breaches = Array.from({ length: alarm.EvaluationPeriods }, (_, periodsAgo) => {
    const value = datapoint(alarm, points, periodsAgo, now);
    if (Number.isNaN(value)) return alarm.TreatMissingData === "breaching";
    return COMPARE[OPERATORS[alarm.ComparisonOperator]](value, alarm.Threshold);
  });
  return breaches.every(Boolean);
}

/**
 * The messages that a stack's alarms send at `now`, each as the alarm's name without the deployment's. A composite
 * alarm's message names the alarms that set it off.
 */
export function pagesOf({ ofType }, points, now, created = 0) {
  const firing = ofType("CloudWatch::Alarm").filter((alarm) => fires(alarm, points, now, created));
  const nameOf = ({ AlarmName }) => AlarmName.replace(/^[^/]+\//, "");
  const composites = ofType("CloudWatch::CompositeAlarm").flatMap((composite) => {
    const rule = flat(composite.AlarmRule);
    if (!/^ALARM\("<\w+>"\)(?: OR ALARM\("<\w+>"\))*$/.test(rule)) throw new Error(`unknown rule: ${rule}`);
    const causes = firing.filter(({ id }) => rule.includes(`<${id}>`)).map(nameOf);
    return causes.length > 0 && composite.AlarmActions ? `${nameOf(composite)}: ${causes.sort().join(" ")}` : [];
  });
  return [...firing.filter(({ AlarmActions }) => AlarmActions).map(nameOf), ...composites].sort();
}
