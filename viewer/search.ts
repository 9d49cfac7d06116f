import { escapeRegExp } from "../core/text/regexp.js";
import type { Passage } from "../scripts/reports/html/passage.js";

const HITS_MARKED = 50;

/** The words and quoted phrases of a search, in lower case. */
export function termsOf(query = ""): string[] {
  return [...query.toLowerCase().matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
}

export function patternOf(query: string | undefined): RegExp | undefined {
  const terms = termsOf(query).sort((a, b) => b.length - a.length);
  return terms.length > 0 ? new RegExp(terms.map(escapeRegExp).join("|"), "gi") : undefined;
}

export function holdsHit(pattern: RegExp | undefined, ...texts: (string | undefined)[]): boolean {
  return pattern !== undefined && texts.some((text = "") => text.search(pattern) >= 0);
}

export function withHits(passage: Passage, pattern: RegExp | undefined): Passage {
  if (!pattern) return passage;
  const hits = [...passage.text.matchAll(pattern)].slice(0, HITS_MARKED);
  const marks = hits.map(({ 0: hit, index }) => ({ start: index, end: index + hit.length }));
  return { ...passage, marks: [...(passage.marks ?? []), ...marks] };
}
