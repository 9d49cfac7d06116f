import { foldAccents, lowerInPlace } from "../core/text/fold.js";
import { escapeRegExp } from "../core/text/regexp.js";
import type { Passage } from "../scripts/reports/html/passage.js";

const HITS_MARKED = 50;
/** The Latin and Greek letters that may bear an accent. */
const ACCENTED = /[\u00c0-\u024f\u0386-\u03ce\u1e00-\u1fff]/g;
/** White space, also as JSON writes it. */
const SPACE = String.raw`(?:\s|\\{1,2}[nrt])+`;

function plainLetter(letter: string): string {
  const plain = foldAccents(letter);
  return plain.length === 1 ? plain : letter;
}

/** A text as a search reads it: in lower case, without accents and with straight quotes. No offset changes. */
export const searchable = (text: string) =>
  lowerInPlace(text).replace(ACCENTED, plainLetter).replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** A pattern for each word and quoted phrase of a search, the longest first. They match `searchable` text. */
export function termsOf(query = ""): RegExp[] {
  return Array.from(searchable(query.normalize()).matchAll(/"([^"]+)"|[^\s"]+/g), ([word, phrase]) =>
    (phrase ?? word).trim(),
  )
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((term) => new RegExp(term.split(/\s+/).map(escapeRegExp).join(SPACE)));
}

export function patternOf(query: string | undefined): RegExp | undefined {
  const terms = termsOf(query);
  return terms.length > 0 ? new RegExp(terms.map(({ source }) => source).join("|"), "g") : undefined;
}

export function holdsHit(pattern: RegExp | undefined, ...texts: (string | undefined)[]): boolean {
  return pattern !== undefined && texts.some((text = "") => searchable(text).search(pattern) >= 0);
}

export function withHits(passage: Passage, pattern: RegExp | undefined): Passage {
  if (!pattern) return passage;
  const hits = [...searchable(passage.text).matchAll(pattern)].slice(0, HITS_MARKED);
  const marks = hits.map(({ 0: hit, index }) => ({ start: index, end: index + hit.length }));
  return { ...passage, marks: [...(passage.marks ?? []), ...marks] };
}
