import { foldAccents } from "../text/fold.js";
import type { Range } from "../text/ranges.js";

/** Lower-case words between single spaces, so that punctuation, accents, emphasis and line breaks decide nothing. */
export function foldWords(text: string): string {
  const bare = foldAccents(text).replace(/[\p{M}'’]/gu, "");
  return ` ${bare.toLowerCase()} `.replace(/[^\p{L}\p{N}]+/gu, " ");
}

const QUOTED = /(?<![^\s(*_:—])"([^\s"][^"]{0,2000})"(?!\w)|“([^“”]{1,2000})”|«([^«»]{1,2000})»/g;
const OMISSION = /\.\.\.|…|\. \. \.|\[[^[\]]{0,80}\]/;
/** One or two words in quotation marks are a term or irony more often than a quotation. */
const FEWEST_WORDS = 3;

/** What a quoter adds, drops or changes to fit the words into a sentence. No negation, modal or number is among them. */
const SLIPS =
  / (?:(?:the|an?|and|to|that|i|we|he|she|they|my|our|his|her|their|is|are|was|were|ha[sd]|have|el|la|los|las|y|as|os|e) )+/g;
const CONTRACTED_NOT = /(?:(ca)n|(wo)n|n)['’]t\b|\b(ca)nnot\b/gi;
const CONTRACTED_VERB = /['’](?:re|ve|m)\b/g;
/** A plural, a tense, or a silent e that either would take away. */
const ENDING = /(?<=[a-z]{3})(?:e?s|ed|ing|e) /g;
/** Each longer word has a capital. That is the name of a book or a button, which the measure of support weighs. */
const TITLE = /^(?=\p{Lu})(?!.*(?:^| )(?!with |from )\p{Ll}{4})(?=.*\p{Ll})(?!.*[.!?]$)/su;

/** A text as quotations are looked for in it. British and American spellings are made the same. */
export function quotable(text: string): string {
  const spelledOut = text
    .replace(CONTRACTED_NOT, (_, cant, wont, cannot) => (cant || cannot ? "can not" : wont ? "will not" : " not"))
    .replace(CONTRACTED_VERB, "");
  return foldWords(spelledOut)
    .replace(SLIPS, " ")
    .replace(/(?<=[a-z]{3})our/g, "or")
    .replace(/(?<=[a-z]{2}[iy])z/g, "s")
    .replace(ENDING, " ");
}

export interface Quotation extends Range {
  /** The folded runs of words between its omissions and insertions. */
  readonly parts: readonly string[];
}

export function quotationsIn(text: string): Quotation[] {
  return [...text.matchAll(QUOTED)].flatMap(({ 0: written, index: start }) => {
    // "[T]he" only changes a letter's case.
    const words = written.slice(1, -1).replace(/\[(\p{L})\](?=\p{L})/gu, "$1");
    const parts = words
      .split(OMISSION)
      .map(quotable)
      .filter((part) => part !== " ");
    const isLong = parts.length > 0 && words.trim().split(/\s+/, FEWEST_WORDS).length === FEWEST_WORDS;
    return isLong && !TITLE.test(words) ? [{ start, end: start + written.length, parts }] : [];
  });
}
