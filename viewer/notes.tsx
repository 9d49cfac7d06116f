import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { causeKey } from "../core/gate/causes.js";
import { faultsOfRow } from "../core/gate/faults.js";
import type { ResultRow, WaiverUse } from "../core/gate/report.js";
import { groupBy } from "../core/values/group.js";
import { type Note, type SessionDetail, type Status, statusOf, worstFirst } from "../scripts/reports/html/data.js";
import { goTo } from "./history.js";
import { inOrder, Pill, Score, Some, visible } from "./parts.js";
import { hrefOf, inUrl, type Route } from "./route.js";
import { holdsHit, patternOf } from "./search.js";

/** A note with its result. `number` is its index in the timeline's notes, which marks refer to. */
export interface ShownNote extends Note {
  number: number;
  result: ResultRow;
  status: Status;
  code?: string;
  cause?: string;
  message: string;
}

function notesOf({ rows, timeline }: SessionDetail): ShownNote[] {
  return (timeline?.notes ?? []).flatMap((note, number) => {
    const result = rows[note.row];
    if (!result) return [];
    const fault = faultsOfRow(result)[note.finding ?? 0];
    const told = fault ?? (result.label && result.findings?.[note.finding ?? -1]);
    if (!told) return [];
    const status = fault?.excused ?? statusOf(result);
    return {
      ...note,
      number,
      result,
      status,
      code: told.code,
      message: told.message,
      cause: fault && inUrl(causeKey(fault).trim()),
    };
  });
}

const NOTES_OPENED = 100;
const NOTES_SHOWN = 20;

/** A note's marked words, the note itself, or its evidence. URLs count notes from 1, as their badges do. */
type Side = "mark" | "note" | "evidence";
export const placeOfNote = (side: Side, number: number) => `${side}-${number + 1}`;

/** The note that a route leads to: by its place, or as the worst of its cause or, with no search, its evaluator. */
function targetOf(notes: ShownNote[], { at, cause, evaluator, q }: Route): ShownNote | undefined {
  if (at) return notes.find(({ number }) => number + 1 === Number(at.split("-")[1]));
  const faults = notes.filter((note) => note.cause && note.result.evaluator === evaluator).sort(worstFirst);
  if (cause) return faults.find((note) => note.cause === cause);
  return q ? undefined : faults[0];
}

/** A session's notes, by anchor too, and the anchors that start unfolded because a note names them. */
export function arrangedNotes(detail: SessionDetail, route: Route, waivers: WaiverUse[] = []) {
  const all = notesOf(detail);
  const target = targetOf(all, route);
  const named = all.slice(0, NOTES_OPENED).concat(target ?? []);
  const opened = new Set(named.flatMap(({ at, evidence }) => [at, evidence?.at]));
  return { all, at: groupBy(all, (note) => note.at), opened, target, route, waivers, search: patternOf(route.q) };
}

export const NotesContext = createContext(arrangedNotes({ rows: [] }, { view: "session" }));

/** The element that the route leads to. Where nothing is marked, the nearest thing stands in. */
export function elementOf({ all, target, route, search }: ReturnType<typeof arrangedNotes>): HTMLElement | null {
  if (!target) {
    const found = all.find(({ code, message }) => holdsHit(search, code, message));
    const note = found ? document.getElementById(placeOfNote("note", found.number)) : null;
    return document.querySelector<HTMLElement>(".timeline mark.hit") ?? note;
  }
  const place = route.at ?? placeOfNote("mark", target.number);
  const around = place.startsWith("evidence") && target.evidence && document.getElementById(target.evidence.at);
  const marked = document.querySelector<HTMLElement>(`[data-places~="${CSS.escape(place)}"]`);
  return marked || around || document.getElementById(placeOfNote("note", target.number));
}

/** A finding of a result that passed is a remark. */
export const toneOfNote = (note?: ShownNote) => (note?.status === "pass" ? "none" : (note?.status ?? "none"));

interface JumpProps {
  note: ShownNote;
  to: Side;
  /** Without any, the link is the note's badge. */
  children?: ComponentChildren;
}

export function Jump({ note, to, children }: JumpProps) {
  const route = { ...useContext(NotesContext).route, at: placeOfNote(to, note.number) };
  const href = hrefOf(route);
  return (
    <a
      class={children ? "more" : `tag ${toneOfNote(note)}`}
      href={href}
      aria-label={children ? undefined : `${to === "note" ? "Read" : "Go to"} finding ${note.number + 1}`}
      // A browser does nothing for a link to the URL that it is at.
      onClick={() => href === location.hash && goTo(route)}
    >
      {children ?? note.number + 1}
    </a>
  );
}

const EVIDENCE_WORDS = {
  call: "the tool call",
  input: "the user's message",
  system: "the system prompt",
  source: "the document",
  answer: "the agent's words",
  turn: "the turn",
};

function Excuse({ note: { status, result, code } }: { note: ShownNote }) {
  const { waivers } = useContext(NotesContext);
  if (status !== "known" && status !== "waived") return null;
  const waiver = waivers.find(
    (each) =>
      each.status === "used" &&
      each.evaluator === result.evaluator &&
      each.case === (result.caseId ?? result.sessionId) &&
      (each.code ?? code) === code,
  );
  return (
    <p class="about">
      <Pill status={status} />{" "}
      {status === "known" ? "The baseline holds it." : waiver && visible(`Until ${waiver.expires}: ${waiver.reason}`)}
    </p>
  );
}

/** The notes that stand at an anchor, each with its evaluator, score and reason. */
export function Notes({ at }: { at?: string }) {
  const { at: byAnchor, target } = useContext(NotesContext);
  const notes = byAnchor.get(at)?.toSorted(worstFirst) ?? [];
  const show = (note: ShownNote) => {
    const { number, result, status, code, message, evidence } = note;
    return (
      <div key={number} id={placeOfNote("note", number)} class={`note ${toneOfNote(note)}`} tabIndex={-1}>
        <header>
          <Jump note={note} to="mark" />
          <b>{result.evaluator}</b>
          <Score status={status} value={result.label && result.value} />
          <code>{visible(code)}</code>
          {evidence && (
            <Jump note={note} to="evidence">
              Show {EVIDENCE_WORDS[evidence.kind]}
            </Jump>
          )}
        </header>
        <p>{inOrder(visible(message))}</p>
        <Excuse note={note} />
      </div>
    );
  };
  const first = Math.max(NOTES_SHOWN, target ? notes.indexOf(target) + 1 : 0);
  return <Some name={`notes ${at}`} items={notes} first={first} show={show} />;
}
