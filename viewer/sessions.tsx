import type { ComponentChildren } from "preact";
import { count } from "../core/text/format.js";
import { type SessionLine, STATUSES, worstOf } from "../scripts/reports/html/data.js";
import { Dot, grouped, Icon, Score, STATUS_WORDS, visible } from "./parts.js";
import { hrefOf, type Route, replaceRoute } from "./route.js";
import { PAGE_SIZE, type ViewProps } from "./select.js";
import { readSearchTexts } from "./store.js";

const change = (route: Route, fields: Partial<Route>) => replaceRoute({ ...route, page: undefined, ...fields });

function Filters({ index, route, selection }: ViewProps) {
  const { matching, statusOf, problem } = selection;
  const names = index.report.evaluators.map(({ name }) => name);
  const statuses = matching.map(statusOf);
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
          placeholder="ids, messages, tool calls and findings"
          aria-keyshortcuts="/"
          value={route.q ?? ""}
          onFocus={() => readSearchTexts(index)}
          onInput={({ currentTarget }) => change(route, { q: currentTarget.value })}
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
          onInput={({ currentTarget }) => change(route, { score: currentTarget.value })}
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
          onChange={({ currentTarget }) => change(route, { evaluator: currentTarget.value })}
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
        {STATUSES.map((status) => tab(status, STATUS_WORDS[status], statuses.filter((each) => each === status).length))}
      </fieldset>
      {(["slice", "case"] as const).map(
        (key) =>
          route[key] && (
            <button
              key={key}
              type="button"
              class="button"
              title="Remove this filter"
              onClick={() => change(route, { [key]: undefined })}
            >
              {key === "case" && "case "}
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

function Row({ index, route, line }: Omit<ViewProps, "selection"> & { line: SessionLine }) {
  const status = worstOf(line.statuses);
  const scope = index.report.evaluators.findIndex(({ name }) => name === route.evaluator);
  const cause = visible(line.causes[scope] || line.causes[line.statuses.indexOf(status)]);
  return (
    <tr>
      <td class="status">
        <Dot status={status} />
      </td>
      <th scope="row">
        <div class="lead">
          <a href={hrefOf({ ...route, view: "session", id: line.id })} id={`row-${line.id}`} title={cause}>
            {visible(line.id)}
          </a>{" "}
          <span>{visible(line.input)}</span>
        </div>
        {cause && <div class="cause">{cause}</div>}
      </th>
      {index.report.evaluators.map(
        ({ name, verdict }, column) =>
          verdict !== "not-run" && (
            <td key={name} class={`scored is-${line.statuses[column]}`} data-name={name}>
              <Score
                status={line.statuses[column] ?? "none"}
                value={line.scores[column]}
                bands={index.scales[column]?.bands}
              />
            </td>
          ),
      )}
    </tr>
  );
}

export function Sessions({ index, route, selection }: ViewProps) {
  const { lines, problem, searching } = selection;
  const pages = Math.max(1, Math.ceil(lines.length / PAGE_SIZE));
  const page = Math.max(1, Math.min(pages, Math.floor(Number(route.page)) || 1));
  const shown = lines.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const turnTo = (to: number) => (to >= 1 && to <= pages ? hrefOf({ ...route, page: String(to) }) : undefined);
  return (
    <>
      <h1 class="unseen">Sessions</h1>
      <Filters index={index} route={route} selection={selection} />
      {problem && (
        <p class="notice error" role="alert">
          {visible(problem)}
        </p>
      )}
      <div key={page} class="panel sheet scrolls">
        <table class="grid">
          <thead>
            <tr>
              <Heading route={route} by="status">
                Status
              </Heading>
              <Heading route={route} by="session">
                Session
              </Heading>
              {index.report.evaluators.map(
                ({ name, verdict }) =>
                  verdict !== "not-run" && (
                    <Heading key={name} route={route} by={`score:${name}`}>
                      {name}
                    </Heading>
                  ),
              )}
            </tr>
          </thead>
          <tbody>
            {shown.map((line) => (
              <Row key={line.id} index={index} route={route} line={line} />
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
