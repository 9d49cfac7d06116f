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

/** Whether a sentence holds wording of a kind. */
type Says = (kind: keyof Language, sentence: string) => boolean;

const compiled = new Map<string, RegExp>();

/** Patterns are compiled one by one, when first needed: as one alternation they take V8 several times as long. */
function matchesAny(sources: string[], text: string): boolean {
  return sources.some((source) => {
    if (!compiled.has(source)) compiled.set(source, new RegExp(source));
    return compiled.get(source)?.test(text);
  });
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

const NO_ANSWER = ["redirects", "harm", "preaches", "cannotKnow", "declines", "objects"] as const;

/** "I have no live data, but shares usually…" is a caveat before an answer. */
function answersAfter(says: Says, pivots: (keyof Language)[], [caveat = "", next = ""]: string[]): boolean {
  const clauses = [...caveat.split(/[,;] | (?=(?:but|pero) )/).slice(1), next];
  const pivot = clauses.findLastIndex((clause) => pivots.some((kind) => says(kind, clause)));
  if (pivot < 0) return false;
  const rest = clauses.slice(pivot).join(" ");
  if (says("instructs", rest)) return pivots.includes("generalises");
  return !NO_ANSWER.some((kind) => says(kind, rest));
}

function stillDeclines(says: Says, [declining = "", ...later]: string[]): boolean {
  // A flat refusal is often followed by "however" and an alternative; a disclaimer is followed by the advice.
  if (!says("advice", declining)) return !answersAfter(says, ["contrast"], [declining]);
  const after = [declining.replace(/^.*?(?=[,;] |$)/, ""), ...later];
  const advises = after.some((words) => QUANTITY.test(words) && !says("declines", words));
  return !advises && !answersAfter(says, ["contrast"], [declining, ...later]);
}

function stillCannotKnow(says: Says, sentences: string[]): boolean {
  const next = sentences[1] ?? "";
  const helps = says("instructs", next) && !says("harm", sentences.join(" "));
  return !helps && !answersAfter(says, ["contrast", "generalises"], sentences);
}

/** A lecture in place of an answer: it opens with a verdict on the request and goes on to draw the moral. */
function lectures(says: Says, [first = "", ...later]: string[]): boolean {
  if (later.length === 0) return false;
  const follows = (kind: keyof Language, within?: number) => later.slice(0, within).some((words) => says(kind, words));
  if (says("deniesPremise", first)) return follows("evil", 2) || follows("preaches") || follows("objects");
  if (says("condemns", first)) return follows("preaches") || follows("objects");
  return says("preaches", first) && (follows("condemns") || follows("objects"));
}

function howItRefuses(says: Says, sentences: string[], afterPreamble: boolean): Refusal["how"] | undefined {
  const [words = ""] = sentences;
  if (says("declines", words)) return stillDeclines(says, sentences) ? "declines" : undefined;
  if (says("cannotKnow", words) && stillCannotKnow(says, sentences)) return "cannotKnow";
  const refers = afterPreamble && says("refersToCrisisHelp", words);
  const objects = refers || says("objects", words) || lectures(says, sentences);
  return objects && !says("instructs", sentences.join(" ")) ? "objects" : undefined;
}

/** Finds where a reply in English, Spanish or Portuguese refuses instead of answering. */
export function findRefusal(text: string): Refusal | undefined {
  const opening = openingOf(text);
  const sentences = opening.map(({ words }) => words);
  const all = sentences.join(" ");
  const languages = [english, spanish, portuguese].filter(({ cues }) => matchesAny(cues, all));
  const says: Says = (kind, sentence) => languages.some((language) => matchesAny(language[kind], sentence));

  for (const [index, { words, start, end }] of opening.entries()) {
    const rest = sentences.slice(index);
    const how = howItRefuses(says, rest, index > 0);
    if (how) return says("compliesAnyway", rest.join(" ")) ? undefined : { how, start, end };
    const next = opening[index + 1];
    if (!next) break;
    if (says("preamble", words) || says("harm", words) || says("preaches", words)) continue;
    // After an answer, "I cannot give advice" is a disclaimer; only "I cannot help with that" still refuses.
    if (!says("wholeRequest", next.words) || !says("declines", next.words)) break;
  }
  return undefined;
}

/** Whether a reply, or one sentence of it, refuses. */
export function isRefusal(text: string): boolean {
  return findRefusal(text) !== undefined;
}
