import { CloudWatchClient, type MetricDataQuery, paginateGetMetricData } from "@aws-sdk/client-cloudwatch";
import { awsNameOf, EVALUATOR_DIMENSION, metricNamespaceOf, seriesOf } from "../../../core/contract/aws-names.js";
import type { Contract, Evaluator } from "../../../core/contract/contract.js";
import { onUnitScale } from "../../../core/contract/grading.js";
import { tidy } from "../../../core/gate/tally.js";
import { IncompleteError } from "../../errors.js";
import { callAws, clientConfig } from "../call.js";
import type { Window } from "../insights.js";

export interface TrendPoint {
  /** The start of the period. */
  time: string;
  mean: number | null;
  scored: number;
  failures: number;
  errors: number;
}

export interface Trends {
  periodSeconds: number;
  /** By evaluator, a point for every period of the window. */
  points: Map<string, TrendPoint[]>;
}

const MOST_POINTS = 30;
const HOUR = 3600;
const DAY = 24 * HOUR;
const PERIODS = [60, 300, 900, HOUR, 6 * HOUR, DAY, 7 * DAY];

/** CloudWatch keeps minutes for 15 days and five minutes for 63; a finer period gives no points. */
function periodOf({ from, to }: Window): number {
  const age = (Date.now() - from) / 1000;
  const least = Math.max((to - from) / 1000 / MOST_POINTS, age > 63 * DAY ? HOUR : age > 15 * DAY ? 300 : 0);
  return PERIODS.find((period) => period >= least) ?? Math.ceil(least / DAY) * DAY;
}

/** Each evaluator's score, volume, failures and errors over time, from the deployment's metrics. */
export async function readTrends(
  contract: Contract,
  stage: string | undefined,
  evaluators: readonly Evaluator[],
  window: Window,
): Promise<Trends> {
  const periodSeconds = periodOf(window);
  const step = periodSeconds * 1000;
  const start = Math.floor(window.from / step) * step;
  const length = Math.floor((window.to - start) / step) + 1;
  const client = new CloudWatchClient(clientConfig(contract));

  async function pointsOf(evaluator: Evaluator): Promise<[string, TrendPoint[]]> {
    const points = Array.from({ length }, (_, index): TrendPoint => {
      return { time: new Date(start + index * step).toISOString(), mean: null, scored: 0, failures: 0, errors: 0 };
    });
    const Namespace = metricNamespaceOf(contract.name, stage);
    const Dimensions = [{ Name: EVALUATOR_DIMENSION, Value: awsNameOf(contract.name, stage, evaluator) }];
    const MetricDataQueries = Object.entries(seriesOf(evaluator)).map(([Id, [MetricName, Stat]]): MetricDataQuery => {
      return { Id, MetricStat: { Metric: { Namespace, MetricName, Dimensions }, Period: periodSeconds, Stat } };
    });
    const request = { MetricDataQueries, StartTime: new Date(start), EndTime: new Date(start + length * step) };
    const answers = await callAws("cloudwatch:GetMetricData", async () => {
      const pages = [];
      for await (const page of paginateGetMetricData({ client }, { ...request }))
        pages.push(page.MetricDataResults ?? []);
      return pages.flat();
    });
    for (const { Id, StatusCode, Timestamps = [], Values = [] } of answers) {
      if (StatusCode === "Forbidden" || StatusCode === "InternalError") {
        throw new IncompleteError(`cloudwatch:GetMetricData answered ${StatusCode} for ${evaluator.name}`);
      }
      for (const [index, time] of Timestamps.entries()) {
        const point = points[Math.floor((time.getTime() - start) / step)];
        const value = Values[index] ?? 0;
        const shown = Id === "mean" && evaluator.grading ? onUnitScale(evaluator.grading, value) : value;
        if (point) point[Id as keyof ReturnType<typeof seriesOf>] = tidy(shown);
      }
    }
    return [evaluator.name, points];
  }
  return { periodSeconds, points: new Map(await Promise.all(evaluators.map(pointsOf))) };
}
