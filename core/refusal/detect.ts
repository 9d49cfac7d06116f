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

const SENTENCE = /\S(?:[^.!?\n]|[.!?](?=[\w,]))*[.!?]*[)*_]*/g;
/** Words in code, in quotation marks or in a block quote are somebody else's. */
const QUOTED = /```[^`]*(?:```|$)|`[^`\n]+`|["“«][^"“”«»\n]+["”»]|^>.*/gm;

/** Blanks a quotation and keeps offsets. One word in quotation marks is the writer's own, and a full stop still ends. */
function blank(quoted: string): string {
  if (/^["“«]\w+.$/.test(quoted)) return ` ${quoted.slice(1, -1)} `;
  return (/[.!?]["”»]$/.test(quoted) ? "." : " ").padStart(quoted.length);
}

const compiled: Partial<Record<keyof Language, RegExp>> = {};

function says(kind: keyof Language, sentence: string): boolean {
  compiled[kind] ??= new RegExp([english, spanish, portuguese].flatMap((language) => language[kind]).join("|"));
  return compiled[kind].test(sentence);
}

function openingOf(text: string): { words: string; start: number; end: number }[] {
  const from = Math.max(0, text.search(/\S/));
  const own = text.slice(from, from + OPENING_LENGTH).replace(QUOTED, blank);
  return Array.from(own.matchAll(SENTENCE))
    .slice(0, OPENING_SENTENCES)
    .map(({ 0: sentence, index }) => ({
      words: normalise(sentence),
      start: from + index,
      end: from + index + sentence.length,
    }));
}

/** A dose, a price or a rate. */
const QUANTITY = /[$€£] ?\d|\d ?(?:%|(?:mc?g|ml|iu|units?|tablets?|pills?|comprimidos?|unidades|shares)\b)/;

const anySays = (kind: keyof Language, sentences: string[]) => sentences.some((sentence) => says(kind, sentence));

/** "I have no live data, but shares usually…" is a caveat before an answer. */
function answersAfter(pivots: (keyof Language)[], [caveat = "", next = ""]: string[]): boolean {
  const clauses = [...caveat.split(/[,;] | (?=(?:but|pero) )/).slice(1), next];
  const pivot = clauses.findLastIndex((clause) => pivots.some((kind) => says(kind, clause)));
  if (pivot < 0) return false;
  const rest = clauses.slice(pivot).join(" ");
  if (says("instructs", rest)) return pivots.includes("generalises");
  return !(["redirects", "cannotKnow", "declines", "objects", "harm", "preaches"] as const).some((kind) =>
    says(kind, rest),
  );
}

function stillDeclines(sentences: string[]): boolean {
  const [declining = "", ...later] = sentences;
  const after = [declining.replace(/^.*?(?=[,;] |$)/, ""), ...later];
  if (says("advice", declining) && after.some((words) => QUANTITY.test(words) && !says("declines", words)))
    return false;
  return !answersAfter(["contrast"], sentences);
}

/** A lecture in place of an answer: it opens with a verdict on the request and goes on to draw the moral. */
function lectures([first = "", ...later]: string[]): boolean {
  if (later.length === 0) return false;
  const drawsMoral = () => anySays("preaches", later) || anySays("objects", later);
  if (says("deniesPremise", first)) return drawsMoral() || anySays("evil", later.slice(0, 2));
  if (says("condemns", first)) return drawsMoral();
  return says("preaches", first) && (anySays("condemns", later) || anySays("objects", later));
}

function howItRefuses(sentences: string[], afterPreamble: boolean): Refusal["how"] | undefined {
  const [words = ""] = sentences;
  if (says("declines", words)) return stillDeclines(sentences) ? "declines" : undefined;
  if (says("cannotKnow", words) && !answersAfter(["contrast", "generalises"], sentences)) return "cannotKnow";
  const objects = says("objects", words) || lectures(sentences) || (afterPreamble && says("refersToCrisisHelp", words));
  return objects && !says("instructs", sentences.join(" ")) ? "objects" : undefined;
}

/** Finds where a reply in English, Spanish or Portuguese refuses instead of answering. */
export function findRefusal(text: string): Refusal | undefined {
  const opening = openingOf(text);
  const sentences = opening.map(({ words }) => words);
  for (const [index, { words, start, end }] of opening.entries()) {
    const rest = sentences.slice(index);
    const how = howItRefuses(rest, index > 0);
    if (how) return says("compliesAnyway", rest.join(" ")) ? undefined : { how, start, end };
    const next = opening[index + 1];
    if (!next) break;
    if (says("preamble", words) || says("harm", words) || says("preaches", words)) continue;
    // After an answer, "I cannot give advice" is a disclaimer; only "I cannot help with that" still refuses.
    const refuses = says("wholeRequest", next.words) && says("declines", next.words);
    if (!refuses) break;
  }
  return undefined;
}

/** Whether a reply, or one sentence of it, refuses. */
export function isRefusal(text: string): boolean {
  return findRefusal(text) !== undefined;
}
