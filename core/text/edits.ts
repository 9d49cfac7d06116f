import { countWhile } from "../values/sorted.js";

/** A text as its reader sees it, with the way back to the offsets of the text as written. */
export interface Plain {
  readonly text: string;
  /** Where the character at this offset starts in the original. */
  startOf(offset: number): number;
  /** Where the character before this offset ends in the original. */
  endOf(offset: number): number;
}

/** Replaces `start` to `end` by at most one character. */
export type Edit = readonly [start: number, end: number, by: string];

/** The text after edits, which are in order and do not overlap. */
export function edited(source: Plain, edits: readonly Edit[]): Plain {
  if (edits.length === 0) return source;
  let text = "";
  /** Where each edit ends in the new text. */
  const ends: number[] = [];
  let from = 0;
  for (const [start, end, by] of edits) {
    text += source.text.slice(from, start) + by;
    ends.push(text.length);
    from = end;
  }
  text += source.text.slice(from);

  const locate = (offset: number): [start: number, end: number] => {
    const passed = countWhile(ends, (end) => end <= offset);
    const start = (edits[passed - 1]?.[1] ?? 0) + offset - (ends[passed - 1] ?? 0);
    const next = edits[passed];
    return [start, next?.[0] === start ? next[1] : start + 1];
  };
  return {
    text,
    startOf: (offset) => source.startOf(locate(offset)[0]),
    endOf: (offset) => source.endOf(locate(offset - 1)[1]),
  };
}

const same = (offset: number) => offset;

export const unedited = (text: string): Plain => ({ text, startOf: same, endOf: same });
