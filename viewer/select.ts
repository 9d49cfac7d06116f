import { useMemo } from "preact/hooks";
import { matchesScores, parseScoreFilters } from "../core/gate/score-filter.js";
import { messageOf } from "../core/text/format.js";
import { type Index, type SessionLine, STATUSES, worstOf } from "../scripts/reports/html/data.js";
import { useLoaded } from "./hooks.js";
import type { Route } from "./route.js";
import { DAMAGED, readSearchTexts, type SearchTexts } from "./store.js";

export const PAGE_SIZE = 50;

interface Selection {
  /** What every filter but the status lets through, so that each status can show its count. */
  matching: SessionLine[];
  lines: SessionLine[];
  statusOf(line: SessionLine): string;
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

function sorted(lines: SessionLine[], sort: string, columns: Map<string, number>): SessionLine[] {
  const sign = sort.startsWith("-") ? -1 : 1;
  const key = sort.replace(/^-/, "");
  if (key === "session") return lines.toSorted((a, b) => sign * byName(a.id, b.id));
  const column = columns.get(key.replace(/^score:/, ""));
  const rankOf = (line: SessionLine) =>
    key.startsWith("score:") && column !== undefined ? line.scores[column] : STATUSES.indexOf(worstOf(line.statuses));
  // Sessions with no score come last in either direction.
  const ranked = lines.map((line) => ({ line, rank: sign * (rankOf(line) ?? sign * Number.MAX_VALUE) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ line }) => line);
}

function select({ report, sessions }: Index, route: Route, texts: SearchTexts | undefined): Selection {
  const columns = new Map(report.evaluators.map(({ name }, column) => [name, column]));
  const columnOf = (name: string) => {
    const column = columns.get(name);
    if (column === undefined) throw new Error(`no evaluator is named "${name}"`);
    return column;
  };
  const scope = route.evaluator ? columnOf(route.evaluator) : undefined;
  const statusOf = ({ statuses }: SessionLine) =>
    scope === undefined ? worstOf(statuses) : (statuses[scope] ?? "none");
  const filters = parseScoreFilters(route.score ?? "");
  for (const { key } of filters) columnOf(key);
  const terms = [...(route.q ?? "").toLowerCase().matchAll(/"([^"]+)"|[^\s"]+/g)].map(
    ([word, phrase]) => phrase ?? word,
  );

  const matching = sessions.filter(
    (line) =>
      (!route.slice || line.slices?.includes(route.slice)) &&
      (!route.case || (line.caseId ?? line.id) === route.case) &&
      matchesScores(filters, (key) => line.scores[columnOf(key)]) &&
      terms.every((term) => texts?.get(line)?.includes(term)),
  );
  const lines = route.status ? matching.filter((line) => statusOf(line) === route.status) : matching;
  return {
    matching,
    lines: sorted(lines, route.sort ?? "status", columns),
    statusOf,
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
      return { matching: [], lines: [], statusOf: () => "none", problem: messageOf(error) };
    }
  }, [index, route, texts, unread]);
}
