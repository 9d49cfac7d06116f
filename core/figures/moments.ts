import { matchAt, matchesAt } from "../text/regexp.js";

/** A date or a time of day, with as many parts as the text gives. */
export interface Moment {
  readonly year?: number;
  /** From 1. */
  readonly month?: number;
  readonly day?: number;
  /** Since midnight. A time has no other part. */
  readonly minutes?: number;
}

export interface WrittenMoment {
  readonly start: number;
  readonly end: number;
  /** `03/05/2024` and a `7:30` with no "am" can be read in two ways. */
  readonly readings: readonly Moment[];
}

const MONTHS = [
  "january jan enero janeiro",
  "february feb febrero fevereiro",
  "march mar marzo março",
  "april apr abril",
  "may mayo maio",
  "june jun junio junho",
  "july jul julio julho",
  "august aug agosto",
  "september sep sept septiembre setiembre setembro",
  "october oct octubre outubro",
  "november nov noviembre novembro",
  "december dec diciembre dezembro",
];
const MONTH_OF = new Map(MONTHS.flatMap((names, at) => names.split(" ").map((name) => [name, at + 1] as const)));
/** "2 may be enough" has no month in it. */
export const monthOf = (word = "") => (/^ma(?:y|r|rch)$/.test(word) ? undefined : MONTH_OF.get(word.toLowerCase()));

const DAY = String.raw`([0-3]?\d)(?:st|nd|rd|th|º)?`;
const DAYS = String.raw`${DAY}(?: ?(?:[-–&]|to|and|or|through|al?|y|e) ?${DAY}(?![\d:]| ?[ap]m))?`;
const YEAR = String.raw`((?:1[5-9]|2[01])\d\d)(?!\d)`;
const HALF = String.raw`(?:[ \u00a0\u202f]?(?:([ap])\.?m\b|(?:de la|da) (tarde|noche|noite)))`;

const ISO = /(\d{4})[-/](\d\d)(?:[-/](\d\d))?(?!\d|-\d)/y;
const NUMERIC = /(\d\d?)([/._-])(\d\d?)\2(\d{4}|\d\d)(?![\d/]|[.-]\d)/y;
const WORD_BEFORE = /(?<=\b([a-zA-Zç]{3,10})(?:\.|,| of| del?| the)?[ \u00a0\n])/y;
const AFTER_MONTH = new RegExp(String.raw`${YEAR}|${DAYS}(?![\d%:a-z]|[.,]\d{1,3}\b)(?:(?: ?,\s?|\s)${YEAR})?`, "y");
const BEFORE_MONTH = new RegExp(
  String.raw`${DAYS}[ -](?:of |de )?([a-zA-Zç]{3,10})\b(?:(?:\.?,? |-| del? )${YEAR})?`,
  "y",
);
// Some services write seven o'clock as `7:0`.
const CLOCK = new RegExp(
  String.raw`([0-2]?\d)(?:(?::|h(?=\d\d\b)|\.(?=\d\d ?[ap]\.?m))([0-5]\d|0)(?::\d\d(?:\.\d+)?)?)?(?!\d)${HALF}?`,
  "iy",
);
const RANGE_END = / ?(?:[-–]|to) ?\d\d?(?::\d\d)? ?[ap]\.?m\b/iy;
/** `às 18h` is a time, where `18h` alone is a length of time. */
const AT_HOUR = /(?<=(?:às|das|las) )/iy;
const UNTIL_LATE = / ?[-–] ?(?:1[3-9]|2\d):/y;
const DIGITS = /\d+(?:[.,]\d+)*/g;
const LOOSE_TIME =
  /\b(?:(noon|midday|mediodía|meio-dia)|midnight|medianoche|meia-noite)\b|(?<=\b(?:at|by|until|till?|around|from|after|before) |(?<![\d:-])\d\d? ?(?:-|to) ?)(1?\d)(?![\d%:]|[.,]\d| ?(?:[ap]\.?m|min|hour|day|week|month|year))|(?<![\d$.:/-])(1?\d)(?= ?(?:-|to) ?1?\d\b(?! ?(?:min|hour|day|week|month|year))| o['’]?clock)/gi;

type Read = (text: string, start: number) => WrittenMoment[] | undefined;

const isDate = ({ month = 0, day = 1 }: Moment) => month >= 1 && month <= 12 && day >= 1 && day <= 31;
const numberOf = (digits: string | undefined) => (digits === undefined ? undefined : Number(digits));

function dated(start: number, end: number, ...given: Moment[]): WrittenMoment[] | undefined {
  const readings = given.filter(isDate);
  return readings.length > 0 ? [{ start, end, readings }] : undefined;
}

const inDigits: Read = (text, start) => {
  const iso = matchAt(ISO, text, start);
  if (iso) {
    const [year, month, day] = [Number(iso[1]), Number(iso[2]), numberOf(iso[3])];
    // `2011-12` is a season.
    const isSeason = day === undefined && month === (year + 1) % 100;
    return year < 1500 || year > 2199 || isSeason ? undefined : dated(start, ISO.lastIndex, { year, month, day });
  }
  const numeric = matchAt(NUMERIC, text, start);
  if (!numeric) return undefined;
  const [, first, mark = "", second, written = ""] = numeric;
  if (written.length === 2 && ".-".includes(mark)) return undefined;
  const [a, b, year] = [Number(first), Number(second), Number(written.padStart(4, "20"))];
  return dated(start, NUMERIC.lastIndex, { year, month: a, day: b }, { year, month: b, day: a });
};

/** "May 5 to 7" is two dates, which share their place in the text. */
function eachDay(start: number, end: number, { year, month }: Moment, days: (string | undefined)[]) {
  const dates = days.flatMap((day) => (day && dated(start, end, { year, month, day: Number(day) })) || []);
  return dates.length > 0 ? dates : undefined;
}

const monthFirst: Read = (text, start) => {
  const word = matchAt(WORD_BEFORE, text, start)?.[1] ?? "";
  const month = word && monthOf(word);
  const match = month && matchAt(AFTER_MONTH, text, start);
  if (!match) return undefined;
  const [from, end] = [text.lastIndexOf(word, start), AFTER_MONTH.lastIndex];
  if (match[1]) return dated(from, end, { year: Number(match[1]), month });
  // In "May 30 to 2 June" the second day has a month of its own.
  const second = match[3] && Number(match[3]) > Number(match[2]) ? match[3] : undefined;
  return eachDay(from, end, { year: numberOf(match[4]), month }, [match[2], second]);
};

const dayFirst: Read = (text, start) => {
  const match = matchAt(BEFORE_MONTH, text, start);
  const month = match && monthOf(match[3]);
  if (!match || !month) return undefined;
  return eachDay(start, BEFORE_MONTH.lastIndex, { year: numberOf(match[4]), month }, [match[1], match[2]]);
};

const clock: Read = (text, start) => {
  const match = matchAt(CLOCK, text, start);
  if (!match) return undefined;
  const { 1: hours, 2: minutes, 3: letter, 4: late } = match;
  const [hour, end] = [Number(hours), CLOCK.lastIndex];
  const half = late ? "p" : letter?.toLowerCase();
  if (hour <= 24 && !minutes && text[end] === "h" && matchAt(AT_HOUR, text, start))
    return [{ start, end: end + 1, readings: [{ minutes: (hour % 24) * 60 }] }];
  if (!(hour <= 24) || !(minutes ?? half ?? matchAt(RANGE_END, text, end))) return undefined;
  const at = (h: number) => ({ minutes: (h % 24) * 60 + Number(minutes ?? 0) });
  // A day that ends at midnight is also said to end at 11:59 PM.
  if (minutes === "59" && (hour === 23 || (hour === 11 && half === "p")))
    return [{ start, end, readings: [at(23), { minutes: 0 }] }];
  if (half && hour <= 12) return [{ start, end, readings: [at((hour % 12) + (half === "p" ? 12 : 0))] }];
  const isExact =
    hour > 12 || hours?.startsWith("0") || minutes === "0" || end - start > 5 || matchAt(UNTIL_LATE, text, end);
  return [{ start, end, readings: isExact ? [at(hour)] : [at(hour), at(hour + 12)] }];
};

/** Digits after these belong to an amount, an identifier or a time's offset from UTC. */
const NOT_BEFORE = /(?<=[$€£#]|[a-zA-SU-Z]|\dT[\d:.]{5,15}[+-](?:\d\d:)?)/y;

/** The dates and times that a text writes with digits, in order. A year alone is a number. */
export function findMoments(text: string): WrittenMoment[] {
  const found: WrittenMoment[] = [];
  DIGITS.lastIndex = 0;
  for (let match = DIGITS.exec(text); match; match = DIGITS.exec(text)) {
    const { index } = match;
    if (matchesAt(NOT_BEFORE, text, index)) continue;
    const moments = inDigits(text, index) ?? clock(text, index) ?? dayFirst(text, index) ?? monthFirst(text, index);
    if (!moments?.[0]) continue;
    for (const moment of moments) found.push(moment);
    DIGITS.lastIndex = moments[0].end;
  }
  return found;
}

/** "noon", "midnight" and the bare hours of "until 9" and "3-5", which support a time that is written in full. */
export function findLooseTimes(text: string): WrittenMoment[] {
  return [...text.matchAll(LOOSE_TIME)].map(({ 0: written, 1: noon, 2: last, 3: hour = last, index }) => ({
    start: index,
    end: index + written.length,
    readings: (hour ? [Number(hour), Number(hour) + 12] : [noon ? 12 : 0]).map((at) => ({ minutes: (at % 24) * 60 })),
  }));
}

/** The date in UTC of some milliseconds since the epoch. */
export function dateAt(ms: number): Moment {
  const at = new Date(ms);
  return { year: at.getUTCFullYear(), month: at.getUTCMonth() + 1, day: at.getUTCDate() };
}

/** Whether `known` bears out `said`: it has the day and month that are said, and no other year. */
export function bearsOut(known: Moment, said: Moment): boolean {
  if (said.minutes !== undefined || known.minutes !== undefined) return said.minutes === known.minutes;
  const sameYear = said.year === undefined || known.year === undefined || said.year === known.year;
  return sameYear && said.month === known.month && (said.day === undefined || said.day === known.day);
}
