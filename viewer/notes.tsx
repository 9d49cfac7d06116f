import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { ResultRow } from "../core/gate/report.js";
import { groupBy } from "../core/values/group.js";
import { type Note, type SessionDetail, type Status, statusOf } from "../scripts/reports/html/data.js";
import { Score, Some, visible } from "./parts.js";

/** A note with its result. `number` is its index in the timeline's notes, which marks refer to. */
export interface ShownNote extends Note {
  number: number;
  result: ResultRow;
  status: Status;
  code?: string;
  message: string;
}

function notesOf({ rows, timeline }: SessionDetail): ShownNote[] {
  return (timeline?.notes ?? []).flatMap((note, number) => {
    const result = rows[note.row];
    if (!result) return [];
    const { code, message } =
      result.label === undefined
        ? { code: result.errorCode, message: result.errorMessage }
        : (result.findings?.[note.finding ?? -1] ?? { code: undefined, message: result.explanation });
    return { ...note, number, result, status: statusOf(result), code, message };
  });
}

const NOTES_OPENED = 100;

/** A session's notes, by anchor too, and the anchors that start unfolded because a note names them. */
export function arrangedNotes(detail: SessionDetail) {
  const all = notesOf(detail);
  const opened = new Set(all.slice(0, NOTES_OPENED).flatMap(({ at, source }) => [at, source]));
  return { all, at: groupBy(all, (note) => note.at), opened };
}

export const NotesContext = createContext(arrangedNotes({ rows: [] }));

/** Opens the element if it folds, and moves the eye and the keyboard to it. */
export function reveal(id: string): void {
  const element = document.getElementById(id);
  const fold = element?.querySelector<HTMLDetailsElement>(":scope.call > details");
  if (fold) fold.open = true;
  element?.scrollIntoView({ block: "center" });
  element?.focus({ preventScroll: true });
}

/** A finding of a result that passed is a remark. */
export const toneOfNote = (note?: ShownNote) => (note?.status === "pass" ? "none" : (note?.status ?? "none"));

/** The notes that stand at an anchor, each with its evaluator, score and reason. */
export function Notes({ at }: { at?: string }) {
  const show = (note: ShownNote) => {
    const { number, result, status, code, message, source } = note;
    return (
      <div key={number} id={`note-${number}`} class={`note ${toneOfNote(note)}`} tabIndex={-1}>
        <header>
          <span class="tag">{number + 1}</span>
          <b>{result.evaluator}</b>
          <Score status={status} value={result.label && result.value} />
          <code>{visible(code)}</code>
          {source && (
            <button type="button" class="more" onClick={() => reveal(source)}>
              Show the tool call
            </button>
          )}
        </header>
        <p>{visible(message)}</p>
      </div>
    );
  };
  return <Some items={useContext(NotesContext).at.get(at) ?? []} first={20} show={show} />;
}
