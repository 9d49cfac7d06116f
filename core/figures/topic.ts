import type { Sentence } from "../text/sentences.js";
import type { Figure } from "./figure.js";

/** Tells whether a number was lifted from a sentence about something else. A long document holds almost any number. */

const FILLERS = new Set(
  (
    "the and for was were are has have had its their our your you with that this from per about can may will also only " +
    "los las del una por con para que fue son sus dos das uma com foi são seu sua"
  ).split(" "),
);
const REFERS_BACK =
  /\b(?:it|they|this|that|these|those|es[eoa]|est[eoa]|is[st]o|ess[ea])(?: (?:is|was|are|were|ha[sd]|have|will|can|costs?|rose|fell|grew|es|fue|é|foi)|['’]s)\b/i;
const REACH = 120;
const LONGEST_PASSAGE = 1000;

/** Five letters stand for a word, so that "retained" meets "retains". */
function stemsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[a-zà-ÿ]{3,}/g) ?? [];
  return words.filter((word) => !FILLERS.has(word)).map((word) => word.replace(/s$/, "").slice(0, 5));
}

/** The stems of the clause that holds the figure. */
export function topicOf(text: string, { start, end }: Pick<Figure, "start" | "end">): string[] {
  const before = text.slice(Math.max(0, start - REACH), start).split(/[,;]|\d[^ ]* | and | but /);
  const [after] = text.slice(end, end + REACH).split(/[,;.[(\d]| and | but /, 1);
  return [...new Set(stemsOf(`${before.at(-1)} ${after}`))];
}

/**
 * For each sentence of a document, the words that say what it is about: its own, its heading's, and those of the one
 * that it refers back to. A cell, an item or a few words may be about anything, and have none.
 */
export function passagesOf(sentences: readonly Sentence[]): (string | undefined)[] {
  let heading = "";
  return sentences.map(({ text, block }, index) => {
    if (block.kind === "heading" || (block.kind === "paragraph" && !/[.!?]/.test(text.slice(-3)))) heading = text;
    if (block.kind !== "paragraph" || text.length > LONGEST_PASSAGE || text.split(" ", 4).length < 4) return undefined;
    const before = REFERS_BACK.test(text) ? (sentences[index - 1]?.text ?? "") : "";
    return `${heading.slice(0, REACH)} ${before.slice(0, LONGEST_PASSAGE)} ${text}`.toLowerCase();
  });
}

/** Whether the passage, in lower case, has every word of the topic. One word is too little to tell by. */
export function covers(passage: string, topic: string[]): boolean {
  // Most passages are ruled out without being split into words.
  if (topic.length < 2 || !topic.every((stem) => passage.includes(stem))) return false;
  const stems = stemsOf(passage);
  return topic.every((stem) => stems.includes(stem));
}

/** Whether two numbers measure the same kind of thing, so that one could be taken for the other. */
export function areAlike(a: Pick<Figure, "unit" | "duration">, b: { unit: string; duration?: string }): boolean {
  return a.unit === b.unit && a.duration === b.duration && (a.unit !== "plain" || a.duration !== undefined);
}
