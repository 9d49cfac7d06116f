import type { Range } from "../text/ranges.js";
import { matchesOf } from "../text/regexp.js";
import { nextLongWord } from "./hints.js";

/** Eleven bytes, which an SSN in its groups has, make this many characters. */
const SHORTEST = 16;
const BASE64 =
  /(?<![\w+/.-])(?:[A-Za-z\d+/]{4}){3,500}(?:[A-Za-z\d+/]{4}|[A-Za-z\d+/]{3}=|[A-Za-z\d+/]{2}==)(?![\w+/=-]|\.\w)/g;
const PRINTABLE = /^[\t\n\r -~]+$/;

/** The text that a whole word in Base64 stands for, if it stands for text. */
export function decodedWord(word: string): string | undefined {
  const [whole] = matchesOf(BASE64, word);
  const bytes = whole?.[0] === word ? atob(word) : "";
  return PRINTABLE.test(bytes) ? bytes : undefined;
}

/** The words in Base64 that stand for text. */
export function encodedIn(text: string): (Range & { decoded: string })[] {
  if (nextLongWord(text, 0, SHORTEST) < 0) return [];
  return matchesOf(BASE64, text).flatMap(({ 0: word, index }) => {
    const decoded = decodedWord(word);
    return decoded === undefined ? [] : { start: index, end: index + word.length, decoded };
  });
}
