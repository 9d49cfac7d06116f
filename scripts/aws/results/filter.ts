import { meritOf } from "../../../core/contract/grading.js";
import { publicId } from "../../../core/gate/rows.js";
import { matchesScores, type ScoreFilter } from "../../../core/gate/score-filter.js";
import { groupBy } from "../../../core/values/group.js";
import type { OnlineResult } from "./online-result.js";

export interface ResultFilters {
  evaluator?: string[];
  session?: string[];
  /** In lower case, such as `not-applicable`. */
  status?: string[];
  latest?: boolean;
  score?: ScoreFilter[];
}

/** Under the shortest idle timeout, after which a session could be scored again. */
const ONE_EVALUATION_MS = 60_000;

/**
 * A session that resumes is scored again. Its turns are apart, so that a late pass hides no earlier turn's failure. A
 * managed evaluator with several dimensions gives a result for each, and they all stay.
 */
function latestOf(results: readonly OnlineResult[]): OnlineResult[] {
  const newest = new Map<string, number>();
  return results.filter(({ evaluator, sessionId, target, time, grading }) => {
    if (target === undefined) return true;
    const key = JSON.stringify([evaluator, sessionId, target]);
    const later = newest.get(key);
    if (later === undefined) newest.set(key, time);
    return later === undefined || (grading !== undefined && later - time < ONE_EVALUATION_MS);
  });
}

/** A session's score is its worst result, as in the HTML report. */
function sessionsMatching(results: readonly OnlineResult[], filters: readonly ScoreFilter[]): Set<string> {
  const worst = (own: readonly OnlineResult[], key: string) => {
    const scored = own.flatMap(({ evaluator, outcome, grading }) =>
      evaluator === key && "value" in outcome ? { value: outcome.value, merit: meritOf(grading, outcome.value) } : [],
    );
    return scored.length > 0 ? scored.reduce((a, b) => (b.merit < a.merit ? b : a)).value : undefined;
  };
  const sessions = [...groupBy(results, (result) => result.sessionId)];
  return new Set(sessions.flatMap(([id, own]) => (matchesScores(filters, (key) => worst(own, key)) ? id : [])));
}

/** The results that meet every filter. They come newest first, and `latest` goes first so that no superseded one matches. */
export function filterResults(all: readonly OnlineResult[], filters: ResultFilters): OnlineResult[] {
  const { evaluator: names, session: ids, status, latest, score = [] } = filters;
  const current = latest ? latestOf(all) : all;
  const matching = score.length > 0 ? sessionsMatching(current, score) : undefined;
  const inRange = ({ evaluator, outcome }: OnlineResult) =>
    matchesScores(
      score.filter(({ key }) => key === evaluator),
      () => ("value" in outcome ? outcome.value : undefined),
    );
  return current.filter(
    (result) =>
      (!names || names.includes(result.evaluator)) &&
      (!status || status.includes(result.outcome.status.toLowerCase().replace("_", "-"))) &&
      (!matching || (matching.has(result.sessionId) && inRange(result))) &&
      // Users copy ids from our reports, where those that hold personal data are masked.
      (!ids || ids.includes(result.sessionId) || ids.includes(publicId(result.sessionId))),
  );
}
