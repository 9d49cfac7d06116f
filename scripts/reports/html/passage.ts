import type { PiiMatch } from "../../../core/pii/types.js";
import { count } from "../../../core/text/format.js";
import { countWhile } from "../../../core/values/sorted.js";

/** A text, and the ranges in it that notes point at. */
export interface Passage {
  text: string;
  marks?: Mark[];
}

export interface Mark {
  start: number;
  end: number;
  /** Absent from a hit of the search. */
  note?: number;
  /** It is the other side of the note's fault. */
  evidence?: boolean;
}

export interface Replacement {
  start: number;
  end: number;
  by: string;
}

/** Applies edits that are in order and apart. A mark that touches an edited range takes in all of its replacement. */
export function withReplacements({ text, marks }: Passage, edits: readonly Replacement[]): Passage {
  let result = "";
  let from = 0;
  const placed = edits.map((edit) => {
    const at = result.length + edit.start - from;
    result += text.slice(from, edit.start) + edit.by;
    from = edit.end;
    return { ...edit, at };
  });
  const moved = (offset: number, side: "start" | "end") => {
    const begun = countWhile(placed, ({ start }) => start < offset || (start === offset && side === "start"));
    const edit = placed[begun - 1];
    if (!edit) return offset;
    return offset < edit.end && side === "start" ? edit.at : edit.at + edit.by.length + Math.max(0, offset - edit.end);
  };
  return {
    text: result + text.slice(from),
    marks: marks?.map((mark) => ({ ...mark, start: moved(mark.start, "start"), end: moved(mark.end, "end") })),
  };
}

/** Replaces each match with its type. */
export function hide(passage: Passage, matches: readonly PiiMatch[]): Passage {
  return withReplacements(
    passage,
    matches.map(({ type, start, end }) => ({ start, end, by: `[${type}]` })),
  );
}

/** JSON's escape of a character beyond ASCII, also in JSON that is held in a JSON string. */
const ESCAPE = /(?<!\\)\\{1,2}u(?!00[0-9])([\da-fA-F]{4})/g;

/** Shows `S\u00e3o` as `São`, which is how people read it and search for it. */
export function unescaped(passage: Passage): Passage {
  if (!passage.text.includes("\\u")) return passage;
  const edits = Array.from(passage.text.matchAll(ESCAPE), ({ 0: written, 1: code = "", index }) => ({
    start: index,
    end: index + written.length,
    by: String.fromCharCode(Number.parseInt(code, 16)),
  }));
  return withReplacements(passage, edits);
}

const CONTEXT = 200;
const LONGEST_MARK = 1000;
const MARKS_KEPT = 2000;
const LONGEST_LINE = 80;

/** The end of the line or else the word that a cut would fall in, if that is near. */
function breakAt(text: string, offset: number): number {
  if (offset <= 0) return offset;
  const next = text.slice(offset, offset + LONGEST_LINE);
  const distance = [next.indexOf("\n"), next.indexOf(" ")].find((each) => each >= 0);
  if (distance !== undefined) return offset + distance;
  return /^[\udc00-\udfff]/.test(next) ? offset - 1 : offset;
}

/** What stands where `shortened` left text out. */
export const OMISSION = /\[…[\d,]+ characters left out…\]/;

/** Keeps the start of a long text and what surrounds its first marks. Mask first. */
export function shortened(passage: Passage, limit: number): Passage {
  const { text } = passage;
  const marks = passage.marks?.toSorted((a, b) => a.start - b.start).slice(0, MARKS_KEPT);
  const edits: Replacement[] = [];
  let kept = limit;
  for (const { start, end } of [...(marks ?? []), { start: text.length + CONTEXT, end: 0 }]) {
    const [from, to] = [breakAt(text, kept), breakAt(text, start - CONTEXT)];
    if (to - from > CONTEXT)
      edits.push({ start: from, end: to, by: ` […${count(to - from, "character")} left out…] ` });
    kept = Math.max(kept, Math.min(end, start + LONGEST_MARK) + CONTEXT);
  }
  return withReplacements({ text, marks }, edits);
}
