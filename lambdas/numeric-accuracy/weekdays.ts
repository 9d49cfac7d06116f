import { bearsOut } from "../../core/figures/moments.js";
import type { Claim } from "./claims.js";
import type { Fact } from "./facts.js";
import { namesFor } from "./placement.js";
import { around, before } from "./wording.js";

const DAYS = ["sun|dom", "mon|lun|seg", "tue|mar|ter", "wed|mi|qua", "thu|jue|qui", "fri|vie|sex", "sat|s[aá]b"].map(
  (start) => new RegExp(`^(?:${start})`, "i"),
);
const DAY =
  "(?:(?:sun|mon|tues|wednes|thurs|fri|satur)days?|sun|mon|tues?|wed|thu(?:rs?)?|fri|sat|domingos?|lunes|martes|miércoles|jueves|viernes|sábados?|(?:segunda|terça|quarta|quinta|sexta)(?:-feira)?)";
const ONE_DAY = new RegExp(`^${DAY}$`, "i");
const DAY_BEFORE = new RegExp(String.raw`\b(${DAY})\.?,? (?:the )?$`, "i");
const DAYS_SAID = new RegExp(
  String.raw`\b(?:(${DAY})(?: ?(?:[-–]|to|through|thru|a) ?(${DAY}))?|(weekdays)|(weekends?)|(every day|daily|(?:seven|7) days a week|todos [lo]o?s d[ií]as))\b`,
  "gi",
);
const EXCEPTION =
  /\b(?:except|exception|extended|vary|varying|varies|most|shorter|longer|later|earlier|but|closed|excepto|exceto)\b/i;

const dayOf = (word: string) => DAYS.findIndex((start) => start.test(word));

function daysOf([, first, last, weekdays, weekend]: RegExpMatchArray): number[] {
  if (!first) return weekdays ? [1, 2, 3, 4] : weekend ? [6] : [0, 1, 2, 3, 4, 5, 6];
  const length = ((dayOf(last ?? first) - dayOf(first) + 7) % 7) + 1;
  return Array.from({ length }, (_, at) => (dayOf(first) + at) % 7);
}

/** The days that a time is said of. A sentence puts all of its days before their times, or all after. */
function daysFor(claim: Claim): number[] {
  const { sentence, claims } = claim.statement;
  if (sentence.text.length > 400 || EXCEPTION.test(around(claim))) return [];
  const said = [...sentence.text.matchAll(DAYS_SAID)].map((match) => ({
    start: sentence.start + match.index,
    days: daysOf(match),
    isAll: !!match[5],
  }));
  const named = said.some(({ isAll }) => !isAll) ? said.filter(({ isAll }) => !isAll) : said;
  const times = claims
    .filter(({ moments }) => moments?.[0]?.minutes !== undefined)
    .map(({ start }) => ({ start, days: [] }));
  const pieces = [...named, ...times].sort((a, b) => a.start - b.start);
  if (pieces[0]?.days.length === 0) pieces.reverse();
  if (pieces.at(-1)?.days.length !== 0) return [];
  let own: number[] = [];
  for (const [at, { start, days }] of pieces.entries()) {
    if (start === claim.start) break;
    if (days.length > 0) own = pieces[at - 1]?.days.length ? [...own, ...days] : days;
  }
  // A day that is named twice has hours of its own.
  return own.filter((day) => named.filter(({ days }) => days.includes(day)).length === 1);
}

function weekdayOf(fact: Fact): number {
  const keys = [...(fact.slot?.key.split(".") ?? []), ...namesFor(fact).map(({ written }) => written)];
  const key = keys.find((one) => ONE_DAY.test(one));
  return key ? dayOf(key) : -1;
}

/** The fact that contradicts the day of the week which a date is given with, or which a time is said of. */
export function wrongDay(claim: Claim, holders: Fact[], times: () => Fact[]): Fact | undefined {
  const said = claim.moments ?? [];
  if (said[0]?.minutes === undefined) {
    const weekday = said[0]?.day && DAY_BEFORE.exec(before(claim, 24))?.[1];
    const isOtherDay = ({ moments = [] }: Fact) =>
      moments.every(
        ({ year, month = 1, day }) =>
          year && weekday && new Date(Date.UTC(year, month - 1, day)).getUTCDay() !== dayOf(weekday),
      );
    return weekday && holders.every(isOtherDay) ? holders[0] : undefined;
  }
  if (!holders.some((fact) => weekdayOf(fact) >= 0)) return undefined;
  const known = times();
  for (const day of daysFor(claim)) {
    const hours = known.filter((fact) => weekdayOf(fact) === day);
    const isHeld = hours.some(({ moments = [] }) =>
      moments.some((moment) => said.some((one) => bearsOut(moment, one))),
    );
    const isOpening = claim.statement.claims[claim.index + 1]?.moments && claim.index % 2 === 0;
    if (hours.length > 0 && !isHeld) return isOpening ? hours.at(-1) : hours[0];
  }
  return undefined;
}
