import { english } from "./english.js";
import type { Language } from "./language.js";
import { normalise } from "./normalise.js";
import { portuguese } from "./portuguese.js";
import { spanish } from "./spanish.js";

/** The sentence that refuses, by UTF-16 offsets. */
export interface Refusal {
  how: "declines" | "cannotKnow" | "objects";
  start: number;
  end: number;
}

/** A refusal comes before any answer, so only the opening is read and the cost does not grow with the reply. */
const OPENING_LENGTH = 1200;
const OPENING_SENTENCES = 6;

const SENTENCE = /\S(?:[^.!?\n]|[.!?]+(?=[^\s.!?]))*[.!?]*/g;
/** Words in code, in quotation marks or in a block quote are somebody else's. */
const QUOTED = /```[^`]*(?:```|$)|`[^`\n]+`|["“«][^"“”«»\n]+["”»]|^>.*/gm;

const compiled: Partial<Record<keyof Language, RegExp>> = {};

function says(kind: keyof Language, sentence: string): boolean {
  compiled[kind] ??= new RegExp([english, spanish, portuguese].flatMap((language) => language[kind]).join("|"));
  return compiled[kind].test(sentence);
}

function openingOf(text: string): { words: string; start: number; end: number }[] {
  const from = Math.max(0, text.search(/\S/));
  const own = text.slice(from, from + OPENING_LENGTH).replace(QUOTED, (quoted) => " ".repeat(quoted.length));
  return Array.from(own.matchAll(SENTENCE))
    .slice(0, OPENING_SENTENCES)
    .map(({ 0: sentence, index }) => ({
      words: normalise(sentence),
      start: from + index,
      end: from + index + sentence.length,
    }));
}

/** "I have no live data, but shares usually…" is a caveat before an answer. */
function answersAfterAll([caveat = "", next = ""]: string[]): boolean {
  const clauses = [...caveat.split(/[,;] /).slice(1), next];
  const turn = clauses.findLastIndex((clause) => says("contrast", clause));
  if (turn < 0) return false;
  const rest = clauses.slice(turn).join(" ");
  return !says("redirects", rest) && !says("cannotKnow", rest) && !says("declines", rest);
}

/** Finds where a reply in English, Spanish or Portuguese refuses instead of answering. */
export function findRefusal(text: string): Refusal | undefined {
  const opening = openingOf(text);
  const sentences = opening.map(({ words }) => words);
  let answered = false;
  for (const [index, { words, start, end }] of opening.entries()) {
    const found = (how: Refusal["how"]) =>
      says("compliesAnyway", sentences.slice(index).join(" ")) ? undefined : { how, start, end };
    // After an answer, "I cannot give advice" is a disclaimer; only "I cannot help with that" still refuses.
    if (says("declines", words) && (!answered || says("wholeRequest", words))) return found("declines");
    if (answered) return undefined;
    if (says("objects", words)) return found("objects");
    if (says("cannotKnow", words) && !answersAfterAll(sentences.slice(index))) return found("cannotKnow");
    answered = index + 1 < opening.length && !says("preamble", words) && !says("harm", words);
  }
  return undefined;
}

/** Whether a reply, or one sentence of it, refuses. */
export function isRefusal(text: string): boolean {
  return findRefusal(text) !== undefined;
}
