import { matchesOf } from "../text/regexp.js";

const YEAR = String.raw`(?:1[5-9]|20)\d\d(?!\d)`;
const YEARS = new RegExp(String.raw`(?<!\d)${YEAR}`, "g");
/** `2017-18`, `3/14/18`, `'18` and `FY18`. The end of `2017-11-05` is a date. */
const SHORT_YEAR = new RegExp(String.raw`(?:${YEAR}[-–/]|\b\d\d?/\d\d?/|\s['’]|\bFY ?)(\d\d)(?![\d%]|[-/.]\d)`, "g");
const NEIGHBOURING_YEAR = /\b(?:(last|previous)|next|following) year|\ba[nñ]o (?:(pass?ado)|siguiente|seguinte)/gi;

/** The years that a text names in full or in short, and those that "last year" and "next year" can mean in it. */
export function yearsIn(text: string): Set<number> {
  const written = new Set(text.match(YEARS)?.map(Number));
  const steps = new Set(matchesOf(NEIGHBOURING_YEAR, text).map(([, last, pasado]) => (last || pasado ? -1 : 1)));
  return new Set([
    ...written,
    ...matchesOf(SHORT_YEAR, text).flatMap(([, digits]) => [1900, 2000].map((century) => century + Number(digits))),
    ...[...steps].flatMap((step) => [...written].map((year) => year + step)),
  ]);
}

const COUNTS = "a one two three four five six seven eight nine ten".split(" ");
const COUNT = String.raw`\b(\d{1,3}|${COUNTS.join("|")})`;
const countOf = (word = "") => Number(word) || Math.max(1, COUNTS.indexOf(word.toLowerCase()));

/** Ways to give an amount without its usual digits, each with the amount as a statement would write it. */
const REWORDINGS: [RegExp, (...parts: string[]) => string][] = [
  [
    new RegExp(`${COUNT} (?:(dozen)|(decade)|centur)`, "gi"),
    (count, dozen, decade) => (dozen ? `${countOf(count) * 12}` : `${countOf(count) * (decade ? 10 : 100)} years`),
  ],
  [
    new RegExp(String.raw`${COUNT} (?:in|out of) (?:every )?${COUNT}\b`, "gi"),
    (part, whole) => `${((100 * countOf(part)) / countOf(whole)).toFixed(1)}%`,
  ],
  // An age, or a term of office, is a year less if its last year is not full.
  [
    new RegExp(String.raw`\b(${YEAR})(?: ?[-–—] ?| (?:to|until|and|a|hasta|até) )(${YEAR})`, "g"),
    (from, to) => `${Number(to) - Number(from)} years; ${Number(to) - Number(from) - 1} years`,
  ],
  [
    /\b(\d[\d.]{0,5})m(?= (?!(?:tall|high|long|wide|deep|from|away|above|below|in|of|and|by)\b)[a-z])/g,
    (count) => `${count} million`,
  ],
  // Some pages group digits with spaces, and a tokeniser leaves one on each side of a comma.
  [/\b(\d{1,3}(?: (?:, )?\d{3}){1,4})\b/g, (digits) => digits.replace(/\D+/g, ",")],
];

/** The amounts that a text gives in other words: "10 years" for "a decade", "20%" for "one in five". */
export function amountsImpliedBy(text: string): string[] {
  return REWORDINGS.flatMap(([form, reword]) => matchesOf(form, text).map(([, ...parts]) => reword(...parts)));
}
