import { foldCaseAndAccents } from "../text/fold.js";
import { codeAt } from "./code-at.js";

export interface FoundWord {
  word: string;
  /** A word that starts with a space and opens the text starts at -1. */
  start: number;
}

const CODES = 256;
const SPACE = 32;

/** A Latin letter in lower case and without its accent. Anything else is a space. */
function letterOf(code: number): string {
  const folded = code < 0xc0 && code > 0x7f ? " " : foldCaseAndAccents(String.fromCharCode(code));
  return folded >= "a" && folded <= "z" ? folded : " ";
}

/**
 * Looks for many words at once, with one step in a table for each character (Aho and Corasick, 1975). A pattern of as
 * many alternatives runs several times slower, and takes milliseconds to compile.
 *
 * The words are in lower case, and none ends with another. A space in them stands for anything but a letter, the text's
 * start and end included.
 */
export function wordSearch(words: readonly string[]): (text: string) => FoundWord[] {
  // A state is the longest start of a word that the text read so far ends with.
  const starts = words.flatMap((word) => Array.from(word, (_, length) => word.slice(0, length)));
  const states = ["not yet known", ...words, ...new Set(starts)];
  // Each state has a row in `steps`, which holds the next row for each character. It is filled in as texts call for it.
  const rows = new Map(states.map((state, number) => [state, number * CODES]));
  const steps = new Int32Array(states.length * CODES);
  const lastWholeWord = words.length * CODES;
  const rowAfter = (read: string): number => rows.get(read) ?? rowAfter(read.slice(1));

  /** Takes a step that is new, or that completes a word. */
  function carefulStep(row: number, code: number, at: number, found: FoundWord[]): number {
    const next = steps[row + code] || rowAfter(states[row / CODES] + letterOf(code));
    steps[row + code] = next;
    const word = next <= lastWholeWord && states[next / CODES];
    if (word) found.push({ word, start: at + 1 - word.length });
    return next;
  }

  const opening = rowAfter(" ");
  return (text) => {
    const found: FoundWord[] = [];
    const { length } = text;
    let row = opening;
    for (let at = 0; at < length; at++) {
      const written = codeAt(text, at);
      const code = written < CODES ? written : SPACE;
      const next = steps[row + code] as number;
      row = next > lastWholeWord ? next : carefulStep(row, code, at, found);
    }
    carefulStep(row, SPACE, length, found);
    return found;
  };
}
