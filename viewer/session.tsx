import { useMemo } from "preact/hooks";
import { bandOf } from "../core/contract/bands.js";
import type { ResultRow } from "../core/gate/report.js";
import { count, cut } from "../core/text/format.js";
import { groupBy } from "../core/values/group.js";
import {
  type Index,
  type SessionDetail,
  type SessionLine,
  STATUSES,
  statusOf,
  worstFirst,
  worstOf,
} from "../scripts/reports/html/data.js";
import { describePlace, evidenceOf, isWrong } from "../scripts/reports/wording.js";
import { useArrival } from "./history.js";
import { useLoaded } from "./hooks.js";
import { arrangedNotes, elementOf, Jump, Notes, NotesContext, type ShownNote } from "./notes.js";
import { along, grouped, inOrder, Pill, Score, Some, visible } from "./parts.js";
import { hrefOf, inUrl, type Route } from "./route.js";
import { PAGE_SIZE, type ViewProps } from "./select.js";
import { DAMAGED, readDetail } from "./store.js";
import { Turn } from "./turn.js";

/** Where a result has several findings, the timeline gives each in full. */
const REASON_LIMIT = 160;

interface Props {
  index: Index;
  line: SessionLine;
  detail: SessionDetail;
}

function Reason({ row, notes = [], place }: { row: ResultRow; notes?: ShownNote[]; place: string }) {
  const reason = row.label === undefined ? evidenceOf(row).join() : row.explanation;
  const name = `badges ${notes[0]?.number}`;
  return (
    <p class={isWrong(row) ? "reason" : "reason about"}>
      <Some name={name} items={notes.toSorted(worstFirst)} first={8} show={(note) => <Jump note={note} to="mark" />} />
      {row.label && row.excused && <small>({row.excused}) </small>}
      {place && <small>{visible(place)} </small>}
      {inOrder(visible(notes.length > 1 ? cut(reason, REASON_LIMIT) : reason))}
    </p>
  );
}

function Scores({ index, line, detail, notes }: Props & { notes: ShownNote[] }) {
  const rows = groupBy(detail.rows, (row) => row.evaluator);
  const notesByRow = groupBy(notes, (note) => note.result);
  const turns = new Map(detail.timeline?.turns.map(({ traceId }, at) => [traceId, `Turn ${at + 1}`]));
  const placeIn = (row: ResultRow) =>
    turns.size === 1 ? "" : (turns.get(row.traceId ?? "") ?? describePlace({ ...row, caseId: undefined }));
  const rank = (row: ResultRow) => STATUSES.indexOf(statusOf(row));
  const entries = index.report.evaluators
    .map(({ name }, column) => ({
      name,
      own: rows.get(name) ?? [],
      status: line.statuses[column] ?? "none",
      value: line.scores[column],
      bands: index.scales[column]?.bands,
    }))
    .filter(({ own }) => own.length > 0)
    .sort(worstFirst);
  return (
    <aside class="panel scores" aria-label="Scores">
      <h2>Scores</h2>
      {entries.map(({ name, own, status, value, bands }) => {
        const wrong = own.filter(isWrong).length;
        const tone = status === "pass" && bands ? bandOf(value ?? 1, bands) : status;
        return (
          <details key={name} open={wrong > 0 || !detail.timeline}>
            <summary>
              <b>{name}</b>
              <span class={`meter ${tone}`}>
                <i style={{ width: along(value ?? 0) }} />
              </span>
              <Score status={status} value={value} bands={bands} />
            </summary>
            <Some
              name={`scores ${name}`}
              items={own.toSorted((a, b) => rank(a) - rank(b))}
              first={Math.min(10, wrong || 3)}
              show={(row) => <Reason row={row} notes={notesByRow.get(row)} place={placeIn(row)} />}
            />
          </details>
        );
      })}
    </aside>
  );
}

function Detail({ index, line, detail, route }: Props & { route: Route }) {
  const { timeline } = detail;
  const notes = useMemo(() => arrangedNotes(detail, route, index.report.waivers), [detail, route, index]);
  useArrival(true, () => elementOf(notes));
  const links = index.report.links?.filter(({ sessionId }) => sessionId === line.id) ?? [];
  return (
    <NotesContext.Provider value={notes}>
      <div class={timeline ? "detail" : undefined}>
        <Scores index={index} line={line} detail={detail} notes={notes.all} />
        {timeline && (
          <div class="timeline">
            {timeline.gap && <p class="notice error">{visible(timeline.gap)}</p>}
            <Notes />
            {timeline.turns.map((turn, at) => (
              <Turn key={at} turn={turn} at={at} url={links.find(({ traceId }) => traceId === turn.traceId)?.url} />
            ))}
          </div>
        )}
      </div>
    </NotesContext.Provider>
  );
}

export function SessionPage({ index, route, selection: { lines } }: ViewProps) {
  const line = useMemo(() => index.sessions.find(({ id }) => inUrl(id) === route.id), [index, route.id]);
  const { value: detail, error } = useLoaded(line, readDetail);
  const position = line ? lines.indexOf(line) : -1;
  const page = position >= PAGE_SIZE ? String(Math.floor(position / PAGE_SIZE) + 1) : undefined;
  const back = hrefOf({ ...route, view: "sessions", id: undefined, at: undefined, page });
  if (!line)
    return (
      <p class="empty">
        This report has no session “{visible(route.id)}”. <a href={back}>See the sessions</a>
      </p>
    );

  const step = (by: number) => {
    const next = position < 0 ? undefined : lines[position + by];
    return next && hrefOf({ ...route, id: next.id, at: undefined });
  };
  const turns = detail?.timeline?.turns;
  const calls = turns?.reduce((sum, turn) => sum + turn.calls.length, 0) ?? 0;
  const facts = [
    ...(turns ? [count(turns.length, "turn"), count(calls, "tool call")] : []),
    ...(line.caseId ? [`case ${line.caseId}`] : []),
    ...(line.slices ?? []),
  ];
  return (
    <>
      <header class="heading">
        <div>
          <h1>{visible(line.id)}</h1> <Pill status={worstOf(line.statuses)} />
          <p class="about">{visible(facts.join(" · "))}</p>
        </div>
        <nav aria-label="Sessions">
          {position >= 0 && `${grouped(position + 1)} of ${grouped(lines.length)}`}
          <a class="button" href={step(-1)} aria-keyshortcuts="k">
            Previous <kbd>k</kbd>
          </a>
          <a class="button" href={step(1)} aria-keyshortcuts="j">
            Next <kbd>j</kbd>
          </a>
          <a class="button" href={back} aria-keyshortcuts="Escape">
            Back <kbd>esc</kbd>
          </a>
        </nav>
      </header>
      {error !== undefined && <p class="notice error">{DAMAGED}</p>}
      {detail && <Detail key={line.id} index={index} line={line} detail={detail} route={route} />}
    </>
  );
}
