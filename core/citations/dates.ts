import { findMoments } from "../figures/moments.js";
import { interleaved, type Range } from "../text/ranges.js";
import { memoByObject } from "../values/memo.js";
import { isFiller } from "./vocabulary.js";
import { Words } from "./words.js";

/** A year, or a date by its month, that no cited source has, although they have others. */
export interface AbsentDate extends Range {
  readonly part: "year" | "month";
}

export const YEAR = /^(?:19|20)\d\d$/;
const MONTHS = Array.from({ length: 12 }, (_, at) => at + 1);

/** The dates of a statement, such as "5 May" and "May 2020", whose month is absent from its sources. */
export function absentMonthsIn(statement: string, sources: readonly Words[]): AbsentDate[] {
  const isHeld = (month?: number) => month === undefined || sources.some((source) => source.hasMonth(month));
  const absent = findMoments(statement).filter(({ readings }) => !readings.some(({ month }) => isHeld(month)));
  return absent.length > 0 && MONTHS.some(isHeld)
    ? absent.map(({ start, end }) => ({ start, end, part: "month" }))
    : [];
}

/** Bounds the work for a source that is full of dates. */
const MOST_DATES = 200;
/** A date belongs to the words within this many of it. */
const REACH = 10;
const FEWEST_SHARED = 3;

const datesIn = memoByObject((source: Words): Record<AbsentDate["part"], number[]> => {
  const placesOf = (fits: (at: number) => unknown) => [...source.list.keys()].filter(fits).slice(0, MOST_DATES);
  return { year: placesOf((at) => YEAR.test(source.stemAt(at))), month: placesOf((at) => source.monthAt(at)) };
});

/** Whether a source gives a year or month of its own where it speaks of the same thing as the statement. */
function hasRival(part: AbsentDate["part"], statement: Words, source: Words): boolean {
  return datesIn(source)[part].some((at) => {
    const around = source.list.slice(Math.max(0, at - REACH), at + REACH + 1);
    const shared = around.filter(({ plain, stem }) => !isFiller(plain) && statement.has(stem));
    return !statement.has(source.stemAt(at)) && new Set(shared.map(({ stem }) => stem)).size >= FEWEST_SHARED;
  });
}

const PARTS = ["year", "month"] as const;
const WELL_SUPPORTED = 0.5;

/**
 * A page often leaves its own date unsaid, as in "she signed on Monday". So an absent date is wrong only if a source has
 * another in its place, or if the statement has little `support` as a whole.
 */
export function wrongAmong(
  dates: AbsentDate[],
  statement: string,
  sources: readonly Words[],
  support = 0,
): AbsentDate[] {
  if (dates.length === 0) return dates;
  const words = new Words(statement);
  const isWrong = (part: AbsentDate["part"]) =>
    support < WELL_SUPPORTED || sources.some((source) => hasRival(part, words, source));
  const [years = [], months = []] = PARTS.map((part) => {
    const absent = dates.filter((date) => date.part === part);
    return absent.length > 0 && isWrong(part) ? absent : [];
  });
  return interleaved(months, years);
}
