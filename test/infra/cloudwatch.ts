/**
 * A model of CloudWatch, from its documentation: JSON filter patterns, metric filters, metric math and alarms. It
 * throws on syntax that it does not know, so a pattern or an expression cannot pass by being misread.
 */

const SELECTOR = String.raw`\$(?:\.\w+|\.\['[^']+'\])+`;
const COMPARISON = new RegExp(String.raw`(${SELECTOR}) (=|!=|<=|>=|<|>) ("[^"]*"|[\d.]+)`, "g");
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
  const logic = pattern.replace(COMPARISON, (_, selector, operator, literal) =>
    compare(select(record, selector), operator, literal),
  );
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
  const { Expression } = alarm.Metrics.find((metric) => metric.Expression);
  const IF = (condition, yes, no) => (condition ? yes : no);
  const FILL = (value, filler) => (Number.isNaN(value) ? filler : value);
  return new Function("IF", "FILL", ...inputs.map(({ Id }) => Id), `return ${Expression.replaceAll(" AND ", " && ")}`)(
    IF,
    FILL,
    ...values,
  );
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
