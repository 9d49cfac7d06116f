import { demand } from "./refusal.js";

const PAGE_RESULTS = 3;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const STATISTICS = {
  Sum: sum,
  SampleCount: (values) => values.length,
  Average: (values) => sum(values) / values.length,
};

/** CloudWatch metrics. */
export class Metrics {
  /** `{namespace, name, dimensions: {Name: value}, time, value}` */
  points = [];

  GetMetricData({ MetricDataQueries: queries, StartTime, EndTime, NextToken = "0" }) {
    demand(queries.length >= 1 && queries.length <= 500 && StartTime < EndTime, "bad request", "ValidationError");
    const from = Number(NextToken);
    const results = queries.slice(from, from + PAGE_RESULTS).map(({ Id, MetricStat: { Metric, Period, Stat } }) => {
      demand(/^[a-z]\w*$/.test(Id) && Period % 60 === 0 && Period > 0, "bad id or period", "ValidationError");
      const dimensions = JSON.stringify(Object.fromEntries(Metric.Dimensions.map(({ Name, Value }) => [Name, Value])));
      const buckets = new Map();
      for (const point of this.points) {
        const second = point.time / 1000;
        const same = point.namespace === Metric.Namespace && point.name === Metric.MetricName;
        if (!same || JSON.stringify(point.dimensions) !== dimensions || second < StartTime || second >= EndTime)
          continue;
        const bucket = StartTime + Math.floor((second - StartTime) / Period) * Period;
        buckets.set(bucket, [...(buckets.get(bucket) ?? []), point.value]);
      }
      const Timestamps = [...buckets.keys()].sort((a, b) => b - a);
      return {
        Id,
        StatusCode: "Complete",
        Timestamps,
        Values: Timestamps.map((at) => STATISTICS[Stat](buckets.get(at))),
      };
    });
    return {
      MetricDataResults: results,
      NextToken: from + PAGE_RESULTS < queries.length ? `${from + PAGE_RESULTS}` : undefined,
    };
  }
}
