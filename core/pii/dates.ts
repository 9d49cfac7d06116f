import { foldCaseAndAccents } from "../text/fold.js";
import { mayHoldDate } from "./hints.js";

type Offsets = [start: number, end: number];

/** A date with its year, as a birth date is written. */
export interface WrittenDate {
  start: number;
  end: number;
  /** The days that it may mean, as `1988-11-23`. `04/05/90` has four. */
  readings: string[];
  /** With its ordinal ending. Where day and month are both numbers, they may be the other way round. */
  day: Offsets;
  month: Offsets;
}

const MONTHS = [
  "january february march april may june july august september october november december",
  "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
  "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro",
].map((names) => names.split(" "));

const DAY = String.raw`(?<day>[0-3]?\d(?:st|nd|rd|th|º)?)`;
const NAMED = String.raw`(?<month>[A-Za-zç]{3,10})\.?`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const FORMS = [
  String.raw`${YEAR}(?<sign>[-/.])(?<month>[01]?\d)\k<sign>${DAY}`,
  String.raw`${YEAR}(?<month>[01]\d)(?<day>[0-3]\d)`,
  String.raw`(?<month>[0-3]?\d)(?<either>[-/.])${DAY}\k<either>(?<year>(?:19|20)?\d\d)`,
  `${DAY}[ /-]?(?:of |de )?${NAMED},?[ /-]?(?:of |del? )?${YEAR}`,
  `${NAMED} (?:the )?${DAY},? (?:of |del? )?${YEAR}`,
];
const NUMERIC_FORMS = 3;

let patterns: RegExp[] | undefined;

/** The month of a name or its abbreviation, from 1, with the names of its language. */
export function monthNamed(word: string): { month: number; names: string[] } | undefined {
  const folded = foldCaseAndAccents(word);
  if (folded.length < 3) return undefined;
  const fits = (name: string) => name === folded || (folded.length <= 4 && name.startsWith(folded));
  const names = MONTHS.find((language) => language.includes(folded)) ?? MONTHS.find((language) => language.some(fits));
  return names && { month: names.findIndex(fits) + 1, names };
}

function readingsOf({ year = "", month = "", day = "", either }: Record<string, string | undefined>): string[] {
  const first = Number(month) || (monthNamed(month)?.month ?? 0);
  const second = Number.parseInt(day, 10);
  const years = year.length === 2 ? [`19${year}`, `20${year}`] : [year];
  const inYears = (m: number, d: number) =>
    m >= 1 && m <= 12 && d >= 1 && d <= 31 ? years.map((y) => `${y}-${m}-${d}`) : [];
  return [...inYears(first, second), ...(either ? inYears(second, first) : [])];
}

/** The whole dates in a text, in English, Spanish and Portuguese, in order. */
export function datesIn(text: string): WrittenDate[] {
  if (!mayHoldDate(text)) return [];
  patterns ??= FORMS.map((form) => new RegExp(String.raw`(?<![A-Za-z\d])${form}(?!\d)`, "dg"));
  const dates: WrittenDate[] = [];
  for (const pattern of /[A-Za-z]{3}/.test(text) ? patterns : patterns.slice(0, NUMERIC_FORMS)) {
    for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
      const readings = readingsOf(found.groups ?? {});
      const { day, month } = found.indices?.groups ?? {};
      if (readings.length > 0 && day && month)
        dates.push({ start: found.index, end: pattern.lastIndex, readings, day, month });
    }
  }
  return dates.sort((a, b) => a.start - b.start);
}
