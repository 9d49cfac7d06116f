/** Cardinal numbers in English, Spanish and Portuguese. `un`, `una`, `um` and `uma` alone are articles. */

const UP_TO_NINETEEN = [
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
  "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete dieciocho diecinueve " +
    "veinte veintiuno veintidós veintitrés veinticuatro veinticinco veintiséis veintisiete veintiocho veintinueve",
  "zero um dois três quatro cinco seis sete oito nove dez onze doze treze quatorze quinze dezesseis dezessete dezoito dezenove",
];
const TENS = [
  "twenty thirty forty fifty sixty seventy eighty ninety",
  "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa",
  "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa",
];
const HUNDREDS = [
  "ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos",
  "cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos",
];

const counted = (lists: string[], value: (index: number) => number) =>
  lists.flatMap((list) => list.split(" ").map((word, index): [string, number] => [word, value(index)]));

const VALUES = new Map<string, number>([
  ...counted(UP_TO_NINETEEN, (index) => index),
  ...counted(TENS, (index) => 20 + 10 * index),
  ...counted(HUNDREDS, (index) => 100 + 100 * index),
  ...Object.entries({ duas: 2, cien: 100, cem: 100 }),
]);
const MULTIPLIERS = new Map(Object.entries({ dozen: 12, hundred: 100, thousand: 1000, mil: 1000 }));

let numberWord: RegExp | undefined;
const NEXT_WORD = /(?:-| (?:(?:and|y|e) )?)([a-zA-ZÀ-ÿ]+)/y;
// With a capital, most of these are names: Los Angeles, LAS.
const SPANISH = /[ñ¿¡]|\b(?:[eE]l|los|las|del|[hH]ay|y|[tT]ienes?|[tT]u|[sS]u|[sS]on|es)\b|\bL[oa]s [a-z]/;
// In Portuguese `dos` is "of the", and in English `once` is an adverb.
const ONLY_IN_SPANISH = new Set(["dos", "once", "doce"]);
const ONLY_AFTER_ANOTHER = new Set(["um", "uno", "ciento", "cento"]);

interface SpelledNumber {
  start: number;
  end: number;
  value: number;
}

/** Numbers below a million that are written in words. A larger scale word is left for the caller. */
export function findSpelled(text: string): SpelledNumber[] {
  const found: SpelledNumber[] = [];
  let spanish: boolean | undefined;
  numberWord ??= new RegExp(`\\b(?:${[...VALUES.keys()].join("|")})(?![a-zà-ÿ])`, "gi");
  const words = numberWord;
  words.lastIndex = 0;
  for (let match = words.exec(text); match; match = words.exec(text)) {
    const word = match[0].toLowerCase();
    const first = VALUES.get(word);
    if (first === undefined) continue;
    if (ONLY_IN_SPANISH.has(word)) {
      spanish ??= SPANISH.test(text);
      if (!spanish) continue;
    }
    const { end, value } = extend(text, words.lastIndex, first);
    if (end > words.lastIndex || !ONLY_AFTER_ANOTHER.has(word)) found.push({ start: match.index, end, value });
    words.lastIndex = end;
  }
  return found;
}

function extend(text: string, from: number, first: number): { end: number; value: number } {
  let [end, thousands, rest] = [from, 0, first];
  for (;;) {
    NEXT_WORD.lastIndex = end;
    const word = NEXT_WORD.exec(text)?.[1]?.toLowerCase() ?? "";
    const [addend, multiplier] = [VALUES.get(word), MULTIPLIERS.get(word)];
    const room = rest === 0 ? (thousands ? 1000 : 0) : rest % 100 === 0 ? 100 : rest % 10 === 0 && rest > 10 ? 10 : 0;
    if (multiplier === 1000 && !thousands && rest > 0) [thousands, rest] = [rest * 1000, 0];
    else if (multiplier && rest > 0 && rest < 100) rest *= multiplier;
    else if (addend && addend < room) rest += addend;
    else return { end, value: thousands + rest };
    end = NEXT_WORD.lastIndex;
  }
}
