import type { Counts, ResultRow } from "../../../core/gate/report.js";
import { publicId, rowOf } from "../../../core/gate/rows.js";
import { Tally, tidy } from "../../../core/gate/tally.js";
import { mask } from "../../../core/pii/mask.js";
import type { Outcome } from "../../../core/scoring/outcome.js";
import { groupBy } from "../../../core/values/group.js";
import type { OnlineResult } from "./online-result.js";
import type { TrendPoint, Trends } from "./trends.js";

/** `min`, `max` and `median` are over PASS and FAIL results, like the mean. */
export interface Aggregate extends Counts {
  name: string;
  count: number;
  min: number | null;
  max: number | null;
  median: number | null;
  /** Over all its results in the window, whatever the other filters. */
  trend?: TrendPoint[];
}

/** What `results --format json` prints. */
export interface OnlineResults {
  schemaVersion: 1;
  name: string;
  from: string;
  to: string;
  /** How many results match, in how many sessions. Aggregates cover them all; `results` has the newest. */
  total: number;
  sessions: number;
  trendPeriodSeconds?: number;
  evaluators: Aggregate[];
  results: (ResultRow & { time: string })[];
}

function aggregateOf(name: string, results: readonly OnlineResult[]): Aggregate {
  const tally = new Tally();
  for (const { outcome } of results) tally.add(outcome);
  const values = results.flatMap(({ outcome }) => ("value" in outcome ? outcome.value : [])).sort((a, b) => a - b);
  const [low, high] = [values[Math.ceil(values.length / 2) - 1], values[Math.floor(values.length / 2)]];
  const median = low === undefined || high === undefined ? null : tidy((low + high) / 2);
  return { name, count: results.length, ...tally.counts(), min: values[0] ?? null, max: values.at(-1) ?? null, median };
}

function masked(outcome: Outcome): Outcome {
  return outcome.status === "ERROR"
    ? { ...outcome, code: mask(outcome.code), message: mask(outcome.message) }
    : { ...outcome, explanation: mask(outcome.explanation) };
}

/** `names` are listed even with no result, so that a silent evaluator shows. `results` come newest first. */
export function summarise(
  results: readonly OnlineResult[],
  { names, trends, limit }: { names: readonly string[]; trends?: Trends; limit: number },
): Omit<OnlineResults, "schemaVersion" | "name" | "from" | "to"> {
  const byEvaluator = groupBy(results, (result) => result.evaluator);
  return {
    total: results.length,
    sessions: new Set(results.map(({ sessionId }) => sessionId)).size,
    trendPeriodSeconds: trends?.periodSeconds,
    evaluators: [...new Set([...names, ...byEvaluator.keys()])].map((name) => ({
      ...aggregateOf(name, byEvaluator.get(name) ?? []),
      trend: trends?.points.get(name),
    })),
    results: results.slice(0, limit).map((result) => ({
      time: new Date(result.time).toISOString(),
      ...rowOf(
        result.evaluator,
        { sessionId: publicId(result.sessionId) },
        { ...result, outcome: masked(result.outcome) },
      ),
    })),
  };
}
