import { useMemo } from "preact/hooks";
import { matchesScores, parseScoreFilters } from "../core/gate/score-filter.js";
import { messageOf } from "../core/text/format.js";
import {
  type Index,
  type SessionCause,
  type SessionLine,
  STATUSES,
  type Status,
  worstOf,
} from "../scripts/reports/html/data.js";
import { useLoaded } from "./hooks.js";
import { checkParameters, inUrl, type Route } from "./route.js";
import { termsOf } from "./search.js";
import { DAMAGED, readSearchTexts, type SearchTexts } from "./store.js";

export const PAGE_SIZE = 50;

interface Selection {
  /** What every filter but the status lets through, so that each status can show its count. */
  matching: SessionLine[];
  lines: SessionLine[];
  /** These two go by the route's evaluator and cause, if it has them. */
  statusOf(line: SessionLine): Status;
  causeOf(line: SessionLine): SessionCause | undefined;
  /** How many results the lines hold, when the route selects by results. */
  results?: number;
  /** Why the filters cannot be applied. No session is then shown. */
  problem?: string;
  searching?: boolean;
}

export interface ViewProps {
  index: Index;
  route: Route;
  selection: Selection;
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

function statusNamed(parameter: string, name: string | undefined): Status | undefined {
  const status = STATUSES.find((each) => each === name);
  if (name && !status) throw new Error(`${parameter} is "${name}", and must be one of ${STATUSES.join(", ")}`);
  return status;
}

function columnOf({ report }: Index, name: string): number {
  const column = report.evaluators.findIndex((evaluator) => evaluator.name === name);
  if (column < 0) throw new Error(`no evaluator is named "${name}"`);
  return column;
}

function sorted(index: Index, lines: SessionLine[], sort: string, statusOf: Selection["statusOf"]): SessionLine[] {
  const sign = sort.startsWith("-") ? -1 : 1;
  const key = sort.replace(/^-/, "");
  if (key === "session") return lines.toSorted((a, b) => sign * byName(a.id, b.id));
  if (key !== "status" && !key.startsWith("score:")) {
    throw new Error(`sort is "${sort}", and must be status, session or score:EVALUATOR`);
  }
  const column = key === "status" ? undefined : columnOf(index, key.slice("score:".length));
  // Sessions with no score come last in either direction.
  const ranked = lines.map((line) => {
    const byStatus = STATUSES.indexOf(statusOf(line));
    const rank = column === undefined ? byStatus : line.scores[column];
    return { line, byStatus, rank: sign * (rank ?? sign * Number.MAX_VALUE) };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.byStatus - b.byStatus).map(({ line }) => line);
}

/** How a session looks from the route's evaluator and cause, and how many of the results that it asks for it holds. */
function scopeOf(index: Index, { evaluator, cause, result }: Route) {
  const wanted = statusNamed("result", result);
  if (!evaluator && (cause || wanted)) throw new Error(`${cause ? "cause" : "result"} needs an evaluator`);
  const column = evaluator ? columnOf(index, evaluator) : -1;
  const causeOf = ({ causes }: SessionLine) =>
    causes.find((each) => !evaluator || (each.evaluator === evaluator && (!cause || inUrl(each.key.trim()) === cause)));
  const statusOf = (line: SessionLine): Status => {
    if (!evaluator) return worstOf(line.statuses);
    return (cause ? causeOf(line)?.status : line.statuses[column]) ?? "none";
  };
  const ofCause = (line: SessionLine) => causeOf(line)?.results ?? 0;
  const ofStatus = wanted && ((line: SessionLine) => line.tallies[column]?.[wanted] ?? 0);
  return { causeOf, statusOf, resultsIn: cause ? ofCause : ofStatus };
}

function select(index: Index, route: Route, texts: SearchTexts | undefined): Selection {
  checkParameters(route);
  const { causeOf, statusOf, resultsIn } = scopeOf(index, route);
  const status = statusNamed("status", route.status);
  const filters = parseScoreFilters(route.score ?? "");
  for (const { key } of filters) columnOf(index, key);
  const terms = termsOf(route.q);

  const matching = index.sessions.filter(
    (line) =>
      (!route.slice || line.slices?.some((slice) => inUrl(slice) === route.slice)) &&
      (!route.case || inUrl(line.caseId ?? line.id) === route.case) &&
      (!resultsIn || resultsIn(line) > 0) &&
      matchesScores(filters, (key) => line.scores[columnOf(index, key)]) &&
      terms.every((term) => term.test(texts?.get(line) ?? "")),
  );
  const lines = status ? matching.filter((line) => statusOf(line) === status) : matching;
  return {
    matching,
    lines: sorted(index, lines, route.sort || "status", statusOf),
    statusOf,
    causeOf,
    results: resultsIn && lines.reduce((sum, line) => sum + resultsIn(line), 0),
    searching: terms.length > 0 && !texts,
  };
}

/** The sessions that the route's filters select, in its order. */
export function useSelection(index: Index, route: Route): Selection {
  const { value: texts, error: unread } = useLoaded(route.q ? index : undefined, readSearchTexts);
  return useMemo(() => {
    try {
      if (unread) throw new Error(DAMAGED);
      return select(index, route, texts);
    } catch (error) {
      return { matching: [], lines: [], statusOf: () => "none", causeOf: () => undefined, problem: messageOf(error) };
    }
  }, [index, route, texts, unread]);
}
