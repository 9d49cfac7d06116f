import { fillerTable, type Language } from "../text/fillers.js";
import { foldCaseAndAccents } from "../text/fold.js";

/** Runs of digits, and of Latin, Greek or Cyrillic letters. Scripts that put no space between words have none. */
export const WORD = /[\u0300-\u052fa-zA-ZÀ-ÖØ-öø-ɏ]+|\d+/g;

/** The words of a text, in lower case and without accents. */
export const plainWordsOf = (text: string): string[] => foldCaseAndAccents(text).match(WORD) ?? [];

export const isNumeral = (word: string): boolean => word.charCodeAt(0) <= 57;

export const isFiller = (word: string): boolean => !isNumeral(word) && (word.length < 3 || fillerTable().has(word));

const STEM_LENGTH = 5;

/** What the forms of a plain word share, so that "returned" meets "returns" and "03" meets "3". */
export function stemOf(word: string): string {
  if (isNumeral(word)) return word.replace(/^0+(?=\d)/, "");
  const bare = word.length < STEM_LENGTH + 3 ? word.replace(/(?<=...)(?:ie[sd]|ing|e[sd]|[sey])$/, "") : word;
  return bare.slice(0, STEM_LENGTH);
}

const SAMPLE = 400;
/** Prose of this many words nearly always holds one of its language's commonest. */
const FEWEST_TO_TELL = 8;

/** Even a page of menus and names has one such word in this many. */
const WORDS_PER_VOTE = 50;
/** From Armenian to Korean: scripts in which `WORD` finds nothing. */
const OTHER_SCRIPTS = /[\u0530-\u1dff\u3040-\ud7a3]/g;

/** The language of a text, given its plain words, or `undefined` if they are too few to tell. */
export function languageOf(text: string, words: readonly { plain: string }[]): Language | "other" | undefined {
  const opening = text.slice(0, SAMPLE);
  if ((opening.match(OTHER_SCRIPTS)?.length ?? 0) * 3 > opening.length) return "other";
  const votes = { english: 0, spanish: 0, portuguese: 0 };
  const sample = words.slice(0, SAMPLE).filter(({ plain }) => !isNumeral(plain));
  for (const { plain } of sample) {
    const language = fillerTable().get(plain);
    if (language) votes[language]++;
  }
  const most = Math.max(...Object.values(votes));
  if (most * WORDS_PER_VOTE > sample.length)
    return (Object.keys(votes) as Language[]).find((language) => votes[language] === most);
  return sample.length < FEWEST_TO_TELL ? undefined : "other";
}
