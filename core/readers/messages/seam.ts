// Records do not say whether two text parts are paragraphs or pieces of a stream, so the text at their seam decides.

/** How the one text ends and the next starts, where they are not one run of words. */
const BREAKS: readonly (readonly [RegExp, RegExp])[] = [
  [/[.!?:。！？]$/, /^[^\d\p{Ll}.,;:!?)\]"'”’*_/@-]/u],
  [/\S$/, /^(?:\p{Lu}\p{Ll}*,? \S|\p{Lu}\p{Ll}+[.!]$|#{1,6} |[-*>|] \S|```|\d{1,2}\. \S|[[{]")/u],
  // A model's token has at most three digits, so a longer number at a seam is whole.
  [/(?:^|\s)\p{Lu}?\p{Ll}+[.!?:]?$/u, /^[+(]?\d[\d )-]{4}/],
  [/\d{4}$/, /^\p{Lu}\p{Ll}|^\p{Ll}+ \S/u],
];
const REACH = 24;

/** Adjacent text parts as the user saw them. A piece of a word or of a number is never parted from the rest. */
export function joinParts(parts: readonly string[]): string | undefined {
  if (parts.length <= 1) return parts[0];
  let whole = "";
  let ending = "";
  for (const part of parts) {
    const start = part.slice(0, REACH);
    const breaks = BREAKS.some(([before, after]) => before.test(ending) && after.test(start));
    const added = breaks ? `\n${part}` : part;
    whole += added;
    ending = (ending + added.slice(-REACH)).slice(-REACH);
  }
  return whole;
}
