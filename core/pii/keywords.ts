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
/** How the names of the larger numbers start or end. */
const LARGER =
  " ten | eleven | twelve |teen |enty |irty |forty |fifty |ixty |ghty |nety | doce | veint| vinte |inta |arenta |ncuenta |quenta |senta |tenta |henta |oventa |ientos ".split(
    "|",
  );
/** How the labels of secrets start, or where they can first be told: "contr*aseña*". */
const LABEL_STARTS =
  "passw|passp|passc|passe|pass |phras|pwd|pw |senha|asena|clave|secur|segur|secre|token|key|api|beare|basic|cvv|cvc|pin |nip |puk|psk|credent|credenc|back of|mysql|curl |identifie".split(
    "|",
  );

export interface NumberWord {
  start: number;
  end: number;
  /** A `stand-in` is a digit only among others, `double` repeats the next, and `larger` is a part of a number over nine. */
  role: "name" | "stand-in" | "double" | "larger";
  digit?: number;
}

type Meaning = Pick<NumberWord, "role" | "digit">;

const meaning = (words: string[], what: Meaning) => words.map((word): [string, Meaning] => [word, what]);
const whole = (names: string) => names.split(" ").map((name) => ` ${name} `);

const NUMBER_WORDS = new Map([
  ...DIGIT_NAMES.flatMap((names, digit) => meaning(whole(names), { role: "name", digit })),
  ...meaning(whole("oh"), { role: "stand-in", digit: 0 }),
  // Brazilians say "half a dozen", because "seis" sounds like "três".
  ...meaning(whole("meia"), { role: "stand-in", digit: 6 }),
  ...meaning(whole("double doble triple"), { role: "double" }),
  ...meaning(LARGER, { role: "larger" }),
]);

let search: ReturnType<typeof wordSearch> | undefined;

/** A text is asked for its digits and then for its labels, and one search serves both. */
let last: { text: string; found: FoundWord[] } = { text: "", found: [] };

function keywordsIn(text: string): FoundWord[] {
  search ??= wordSearch([...LABEL_STARTS, ...NUMBER_WORDS.keys()]);
  if (text !== last.text) last = { text, found: search(text) };
  return last.found;
}

/** The offsets at which the label of a secret may start. */
export function labelStartsIn(text: string): number[] {
  const starts: number[] = [];
  for (const { word, start } of keywordsIn(text)) if (!NUMBER_WORDS.has(word)) starts.push(start);
  return starts;
}

/** The words of a text that may be part of a spoken number, in order. */
export function numberWordsIn(text: string): NumberWord[] {
  const words: NumberWord[] = [];
  for (const { word, start } of keywordsIn(text)) {
    const meaning = NUMBER_WORDS.get(word);
    if (meaning) words.push({ start: start + 1, end: start + word.length - 1, ...meaning });
  }
  return words;
}
