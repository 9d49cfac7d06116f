import { foldCaseAndAccents } from "../../../core/text/fold.js";
import { wordSet } from "../../../core/text/name-words.js";
import { memoByName } from "../../../core/values/memo.js";

/** Words of English, Spanish and Portuguese that name neither a record nor a field. */
const FUNCTION_WORDS = wordSet(
  "a an the its his her their your my our s is are was were be been has have had of at in on for it that this now currently " +
    "current new will would think costs comes stands today just still about around approximately roughly nearly only exactly yes and or but with to from " +
    "by as i you he she we they there here which who what how do does did so also any these those " +
    "el la los las un una su tu es son esta estan fue era de del en para hoy ahora y con por al que se " +
    "o os um uma seu sua e sao foi da no na em hoje agora com ao dos das",
);
const WORD = /[a-zA-ZÀ-ÖØ-öø-\u1fff\u3040-\ud7ff\d]+/g;

/** Keeps the results for short texts, since results repeat their keys, names and dates many times over. */
export const remembered = <Result>(read: (text: string) => Result) => memoByName(read, { longest: 80 });

/** A word in lower case and without its plural ending, or "" for a function word. */
const stemOf = remembered((written) => {
  const plain = foldCaseAndAccents(written);
  if (FUNCTION_WORDS.has(plain)) return "";
  return plain.length > 3 ? plain.replace(/ies$/, "y").replace(/(?<!s)s$/, "") : plain;
});

/** The stems of the words that can name something, in order. */
export function stemsIn(text: string): string[] {
  const stems: string[] = [];
  for (const word of text.match(WORD) ?? []) {
    const stem = stemOf(word);
    if (stem) stems.push(stem);
  }
  return stems;
}

/** A key in any case style as words: `dayHigh`, `week52_high`. */
export const spaced = (key: string): string => key.replace(/(?<=[a-zà-ÿ])(?=[A-Z\d])|_/g, " ");

/** Whether `short` is `long` with letters left out, as `qty` is of `quantity`. */
function contracts(short: string, long: string): boolean {
  if (short[0] !== long[0]) return false;
  let at = 0;
  for (const letter of long) if (letter === short[at]) at++;
  return at === short.length;
}

/** Whether a code of four capitals is the word with letters left out. */
export function isCodeFor(code: string, word: string): boolean {
  return (
    code.length === 4 &&
    word.length > 4 &&
    /^[A-Z]{4}$/.test(code) &&
    contracts(code.toLowerCase().replace(/^(.)\1/, "$1"), word)
  );
}

/** Whether a word of a key is the word of a text, another form of it (`refunded`) or its abbreviation (`vol`, `amt`). */
function standsFor(term: string, word: string): boolean {
  if (term === word) return true;
  if (word.length === 2 && term.length === 3 && !/[aeiou\d]/.test(word)) return term.startsWith(word);
  if (term[0] !== word[0] || term.length < 3 || word.length < 3 || /\d/.test(term)) return false;
  if (term.startsWith(word)) return word.length > 3 && term.length <= word.length + 2;
  if (word.startsWith(term)) return term.length > 4 ? word.length <= term.length + 3 : word.length >= term.length + 3;
  return term.length <= 4 && !/.[aeiou]/.test(term) && contracts(term, `${word}s`);
}

export function isIn(words: readonly string[] | undefined, term: string): boolean {
  for (const word of words ?? []) if (word[0] === term[0] && standsFor(term, word)) return true;
  return false;
}

/** The noun that the number which ends at `end` counts. */
export function nounAfter(text: string, end: number): string | undefined {
  return stemsIn(/^[ -][a-zà-ÿ]{3,}/.exec(text.slice(end, end + 24))?.[0] ?? "")[0];
}
