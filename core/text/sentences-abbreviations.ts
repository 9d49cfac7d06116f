import { wordSet } from "./name-words.js";
import { matchAt, matchesAt } from "./regexp.js";

/** English, Spanish and Portuguese abbreviations that lead into what follows, so that they end no sentence. */
const LEADING = wordSet(
  "mr mrs dr drs prof profa sr sra srta sres dra lic ing eng exmo exma sto sta st mt ft rev hon gov sen rep gen col " +
    "capt lt sgt pres messrs e.g i.e eg ie cf vs v viz approx aprox ca incl excl esp ej p.ej p.ex",
);

/** Those that lead into a number, and are often ordinary words otherwise: "No. 5", but "No. It is not." */
const BEFORE_NUMBER = wordSet(
  "no nos nr núm num n p pp pg pág págs pag fig figs eq vol vols ch chap cap sec sect art arts para ed ref tab ex " +
    "tel ext est av avg min max rs reg stat supp jan feb mar apr jun jul aug sep sept oct nov dec ene abr ago dic " +
    "fev mai set out dez",
);

/** Those that close a phrase, and so may close the sentence too. */
const CLOSING = wordSet(
  "etc al inc ltd ltda corp co cia bros jr esq dept depto univ assn assoc ave avda blvd rd ud uds ee uu spp subsp " +
    "admin govt intl misc",
);

/** Those of them that no word of the same name follows, as one does in "Dept. Chair". */
const CLOSES_NAME = wordSet("etc al inc ltd ltda corp");

const OPENERS = wordSet(
  "The This That These Those It Its He She They We You I A An In On At As If For But And However There Their His " +
    "Her Our Your When While After Before Also Some Many Most Each Both Such Since Although What How To By With " +
    "El La Los Las Un Una Este Esta Esto En Por Para Pero Sin Su Sus Se Es O Os Um Uma Ele Ela Eles Isso Em No Na Mas",
);

const LONGEST_WORD = 12;
const WORD_BEFORE = /(?<=([a-zA-ZªºÀ-ÿ\d.'’°/]{0,12}))/y;
const WORD_AFTER = /[*_"“(]{0,3}([a-zA-ZÀ-ÿ]{1,12}|\d)/y;
const QUANTITY = /(?<=\d [a-zA-Z]{1,3})/y;
/** A letter that names something is no initial. */
const LETTER_NAME =
  /(?<=(?:\d|\b(?:vitamina?|hepatitis|hepatite|type|tipo|plano?|class|clase|classe|grade|group|grupo|part|option|series|appendix|schedule|model|war)) [a-z])/iy;
/** "…in the U.S. Net income rose" is two sentences, and "Pay in the U.S. Army rose" is one. */
const IN_COUNTRY = /(?<=\b(?:in|to|from|across|outside|throughout|within|and) the (?:U\.[SK]|E\.U))/y;
const NEW_SUBJECT =
  /(?!Army|Navy|Senate|Congress|Government|Treasury|Constitution|Census|Open)[A-Z][a-z]+(?: (?!and|or|that|which|who)[a-z]+){0,2} (?:is|are|was|were|ha[sd]|have|will|can|said|rose|fell|grew|[a-z]{3,}ed)\b/y;
const DOTTED = /^(?:[a-zà-ÿ]{1,2}\.)+[a-zªºà-ÿ]{1,2}$|^[a-zà-ÿ]$/i;

/** Whether the full stop at `stop` ends a sentence, given that the next word starts at `next`. */
export function endsSentence(text: string, stop: number, next: number): boolean {
  const before = matchAt(WORD_BEFORE, text, stop)?.[1] ?? "";
  if (before === "" || before.length === LONGEST_WORD) return true;
  const after = matchAt(WORD_AFTER, text, next)?.[1] ?? "";
  const word = before.toLowerCase();
  // "Ms." is a title, while "20 ms." and "she has MS." end sentences.
  if (before === "Ms" || (LEADING.has(word) && !/^[A-Z]+$|^(?:ft|gen|col)$/.test(before))) return false;
  if (before.length === 1 && /^[A-ZÀ-Ý]/.test(after) && text[next + 1] !== "." && matchesAt(LETTER_NAME, text, stop))
    return true;
  const mayClose = CLOSES_NAME.has(word) || (word.includes(".") && matchesAt(IN_COUNTRY, text, stop));
  if (mayClose && matchesAt(NEW_SUBJECT, text, next)) return true;
  if (CLOSING.has(word) || DOTTED.test(before)) return OPENERS.has(after) && text[next + 1] !== ".";
  if (/^\d/.test(after)) return !BEFORE_NUMBER.has(word);
  // No list has every abbreviation: "5 oz. of water", "the mgmt. team".
  const looksShortened =
    /^[a-zà-ÿ]{1,4}$/i.test(before) && (!/[aeiouy]/i.test(before) || matchesAt(QUANTITY, text, stop));
  return !(looksShortened && /^[a-zà-ÿ]+$/.test(after));
}
