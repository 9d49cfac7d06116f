import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count } from "../core/text/format.js";
import { type Index, type SessionLine, STATUSES, TEXT_LIMIT, worstFirst } from "../scripts/reports/html/data.js";
import { goTo, replaceRoute, useArrival } from "./history.js";
import { Dot, grouped, Icon, inOrder, Score, STATUS_WORDS, toneOf, visible } from "./parts.js";
import { hrefOf, inUrl, type Route } from "./route.js";
import { PAGE_SIZE, type ViewProps } from "./select.js";
import { readSearchTexts } from "./store.js";

const change = (route: Route, fields: Partial<Route>) => goTo({ ...route, page: undefined, ...fields });
const type = (route: Route, fields: Partial<Route>) => replaceRoute({ ...route, page: undefined, ...fields });

function Filters({ index, route, selection }: ViewProps) {
  const { matching, statusOf, problem } = selection;
  const names = index.report.evaluators.map(({ name }) => name);
  const statuses = matching.map(statusOf);
  const occurring = STATUSES.filter(
    (status) => (status !== "known" && status !== "waived") || index.report.evaluators.some((each) => each[status]),
  );
  const tab = (status: string | undefined, word: string, n: number) => (
    <button type="button" aria-pressed={route.status === status} onClick={() => change(route, { status })}>
      {word} <small>{grouped(n)}</small>
    </button>
  );
  return (
    <search class="filters">
      <label class="wide">
        <span>Search</span>
        <input
          type="search"
          placeholder="ids, messages, calls, documents, findings"
          aria-keyshortcuts="/"
          value={route.q ?? ""}
          onFocus={() => readSearchTexts(index)}
          onInput={({ currentTarget }) => type(route, { q: currentTarget.value })}
        />
      </label>
      <label class="wide">
        <span>Score filters</span>
        <input
          class="mono"
          placeholder={`${names[0] ?? "key"}:0.5..0.8, …`}
          spellcheck={false}
          list="score-filters"
          aria-invalid={problem !== undefined}
          value={route.score ?? ""}
          onInput={({ currentTarget }) => type(route, { score: currentTarget.value })}
        />
      </label>
      <datalist id="score-filters">
        {names.map((name) => (
          <option key={name} value={`${name}:..0.99`} />
        ))}
      </datalist>
      <label>
        <span>Status from</span>
        <select
          value={route.evaluator ?? ""}
          onChange={({ currentTarget }) =>
            change(route, { evaluator: currentTarget.value, cause: undefined, result: undefined })
          }
        >
          <option value="">all evaluators</option>
          {names.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <fieldset class="tabs" aria-label="Status">
        {tab(undefined, "All", matching.length)}
        {occurring.map((status) =>
          tab(status, STATUS_WORDS[status], statuses.filter((each) => each === status).length),
        )}
      </fieldset>
      {(["slice", "case", "cause", "result"] as const).map(
        (key) =>
          route[key] && (
            <button
              key={key}
              type="button"
              class="button"
              title="Remove this filter"
              onClick={() => change(route, { [key]: undefined })}
            >
              {key !== "slice" && `${key}: `}
              {visible(route[key])} <Icon shape="fail" />
            </button>
          ),
      )}
    </search>
  );
}

function Heading({ route, by, children }: { route: Route; by: string; children: ComponentChildren }) {
  const sort = route.sort ?? "status";
  const order = sort === by ? "ascending" : sort === `-${by}` ? "descending" : undefined;
  return (
    <th aria-sort={order} class={by.split(":")[0] === "score" ? "scored" : undefined}>
      <button type="button" onClick={() => change(route, { sort: sort === by ? `-${by}` : by })}>
        {children}
      </button>
    </th>
  );
}

/** The evaluators that ran. Those that failed come first, since the last columns may be out of sight. */
function columnsOf({ report }: Index) {
  return report.evaluators
    .flatMap(({ name, verdict }, column) => (verdict === "not-run" ? [] : { name, column, status: toneOf(verdict) }))
    .sort(worstFirst);
}

function Row({ index, route, selection, line }: ViewProps & { line: SessionLine }) {
  const status = selection.statusOf(line);
  const fault = selection.causeOf(line);
  const excuse = fault?.status === "known" || fault?.status === "waived" ? `(${fault.status}) ` : "";
  const cause = excuse + visible(fault?.message);
  return (
    <tr>
      <td class="status">
        <Dot status={status} />
      </td>
      <th scope="row">
        <div class="lead">
          <a href={hrefOf({ ...route, view: "session", id: line.id })} id={`row-${inUrl(line.id)}`} title={cause}>
            {visible(line.id)}
          </a>{" "}
          <bdi>{visible(line.input)}</bdi>
        </div>
        {cause && <div class="cause">{inOrder(cause)}</div>}
      </th>
      {columnsOf(index).map(({ name, column }) => (
        <td key={name} class={`scored is-${line.statuses[column]}`} data-name={name}>
          <Score
            status={line.statuses[column] ?? "none"}
            value={line.scores[column]}
            bands={index.scales[column]?.bands}
          />
        </td>
      ))}
    </tr>
  );
}

export function Sessions({ index, route, selection }: ViewProps) {
  const { lines, problem, searching, results } = selection;
  const pages = Math.max(1, Math.ceil(lines.length / PAGE_SIZE));
  const page = Math.max(1, Math.min(pages, Math.floor(Number(route.page)) || 1));
  const shown = lines.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const turnTo = (to: number) => (to >= 1 && to <= pages ? hrefOf({ ...route, page: String(to) }) : undefined);
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    sheet.current?.scrollTo({ top: 0 });
  }, [lines]);
  useArrival(!searching, (from) => (from === undefined ? null : document.getElementById(`row-${from}`)));
  return (
    <>
      <h1 class="unseen">Sessions</h1>
      <Filters index={index} route={route} selection={selection} />
      {problem && (
        <p class="notice error" role="alert">
          {visible(problem)}
        </p>
      )}
      {results !== undefined && !searching && (
        <p class="agreed">
          {count(results, "result")} in {count(lines.length, "session")}
        </p>
      )}
      <div ref={sheet} class="panel sheet scrolls">
        <table class="grid">
          <thead>
            <tr>
              <Heading route={route} by="status">
                Status
              </Heading>
              <Heading route={route} by="session">
                Session
              </Heading>
              {columnsOf(index).map(({ name }) => (
                <Heading key={name} route={route} by={`score:${name}`}>
                  {name}
                </Heading>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((line) => (
              <Row key={line.id} index={index} route={route} selection={selection} line={line} />
            ))}
          </tbody>
        </table>
        {shown.length === 0 && (
          <p class="empty">
            {searching ? (
              "Searching…"
            ) : (
              <>
                No session matches. <a href="#sessions">Clear the filters</a>
                {route.q && (
                  <small>
                    A session must hold every word. Masked values, system prompts and what lies past the first{" "}
                    {grouped(TEXT_LIMIT)} characters of a text are not searched.
                  </small>
                )}
              </>
            )}
          </p>
        )}
      </div>
      <footer class="pager">
        <span role="status">
          {searching ? "Searching…" : `${grouped(lines.length)} of ${count(index.sessions.length, "session")}`}
        </span>
        <span class="about">A score is the session's worst result.</span>
        {pages > 1 && (
          <nav aria-label="Pages">
            Page {grouped(page)} of {grouped(pages)}
            <a class="button" href={turnTo(page - 1)} aria-keyshortcuts="k">
              Previous <kbd>k</kbd>
            </a>
            <a class="button" href={turnTo(page + 1)} aria-keyshortcuts="j">
              Next <kbd>j</kbd>
            </a>
          </nav>
        )}
      </footer>
    </>
  );
}
