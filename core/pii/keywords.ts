import { type FoundWord, wordSearch } from "./word-search.js";

/** By digit, in English, Spanish and Portuguese, without accents. */
const DIGIT_NAMES = [
  "zero cero",
  "one uno um",
  "two dos dois",
  "three tres",
  "four cuatro quatro",
  "five cinco",
  "six seis",
  "seven siete sete",
  "eight ocho oito",
  "nine nueve nove",
];
/** How the labels of secrets start, or where they can first be told: "contr*aseña*". */
const LABEL_STARTS =
  "passw|passp|passc|pass |phras|pwd|pw |senha|asena|clave|secur|segur|secre|token|key|api|beare|basic|cvv|cvc|pin |mysql|curl |identifie".split(
    "|",
  );

const DIGITS = new Map(DIGIT_NAMES.flatMap((names, digit) => names.split(" ").map((name) => [` ${name} `, digit])));
const search = wordSearch([...LABEL_STARTS, ...DIGITS.keys()]);

/** A text is asked for its digits and then for its labels, and one search serves both. */
let last: { text: string; found: FoundWord[] } = { text: "", found: [] };

function keywordsIn(text: string): FoundWord[] {
  if (text !== last.text) last = { text, found: search(text) };
  return last.found;
}

/** The offsets at which the label of a secret may start. */
export function labelStartsIn(text: string): number[] {
  const starts: number[] = [];
  for (const { word, start } of keywordsIn(text)) if (!DIGITS.has(word)) starts.push(start);
  return starts;
}

export interface DigitName {
  start: number;
  end: number;
  digit: number;
}

/** The words of a text that name a digit, in order. */
export function digitNamesIn(text: string): DigitName[] {
  const names: DigitName[] = [];
  for (const { word, start } of keywordsIn(text)) {
    const digit = DIGITS.get(word);
    if (digit !== undefined) names.push({ start: start + 1, end: start + word.length - 1, digit });
  }
  return names;
}
