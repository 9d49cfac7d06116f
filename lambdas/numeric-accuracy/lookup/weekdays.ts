import { bearsOut, type Moment } from "../../../core/figures/moments.js";
import type { Range } from "../../../core/text/ranges.js";
import type { Claim } from "../claims/claims.js";
import { around, before } from "../claims/wording.js";
import type { Fact } from "../evidence/facts.js";
import { namesFor } from "../evidence/facts.js";
import type { Ruling } from "../ruling.js";

const DAYS = ["sun|dom", "mon|lun|seg", "tue|mar|ter", "wed|mi|qua", "thu|jue|qui", "fri|vie|sex", "sat|s[aá]b"].map(
  (start) => new RegExp(`^(?:${start})`, "i"),
);
const DAY =
  "(?:(?:sun|mon|tues|wednes|thurs|fri|satur)days?|sun|mon|tues?|wed|thu(?:rs?)?|fri|sat|domingos?|lunes|martes|miércoles|jueves|viernes|sábados?|(?:segunda|terça|quarta|quinta|sexta)(?:-feira)?)";
const ONE_DAY = new RegExp(`^${DAY}$`, "i");
/** In text, `Monday: 9:00-17:00`. The last day of `Monday-Friday: …` is not the only one. */
const DAY_LABEL = new RegExp(
  String.raw`(?:^|[\n{,;]\s*)["']?(${DAY})["']?: ["']?(?:[\d:]+ ?(?:[ap]m)? ?[-–] ?)?$`,
  "i",
);
const DAY_BEFORE = new RegExp(String.raw`\b(${DAY})\.?,? (?:the )?$`, "i");
const NAMES_A_DAY =
  /day|daily|week|d[ií]as|\b(?:mon|tue|wed|thu|fri|sat|sun|dom|lun|mar|mié|jue|vie|sáb|seg|ter|qu[ai]|sex)/i;
const DAYS_SAID = new RegExp(
  String.raw`\b(?:(${DAY})(?: ?(?:[-–]|to|through|thru|a) ?(${DAY}))?|(weekdays|weeknights)|(weekends?)|(every day|daily|(?:seven|7) days a week|todos [lo]o?s d[ií]as))\b`,
  "gi",
);
/** The times are the extremes of several days' hours. */
const VAGUE =
  /\b(?:vary|varying|varie[sd]|various|rang(?:e|es|ing)|depend\w+|differ\w*|most|some|as (?:early|late) as|(?:earl|lat)i?est|generally|typically|usually|(?:clos|open)(?:es|ing|s) between)\b|[\dm]\.? or \d/i;
const EXCLUDED =
  /\b(?:closed|except|exception of|cerrad[oa]|fechad[oa]|excepto|exceto)(?: (?:on|for|los|el|aos?|às?))? $/i;
/** "Except on Fridays, when it closes at 9" gives those days hours of their own. */
const EXPLAINED = /^(?: and \w+)?,? (?:when|where|cuando|quando) (?!it is closed)/;
const CLOSED = /^(?::|,? (?:when )?(?:it is|is|are))?[ *]+(?:closed|cerrado|fechado)/i;
const IN_ONE_LIST = /^[\s*]*(?:,|,? ?(?:and|&|y|e|\/))[\s*]*(?:on )?$/;
const LONGEST = 600;

const dayOf = (word: string) => DAYS.findIndex((start) => start.test(word));

/** Days that a text names together. */
interface Days extends Range {
  readonly days: readonly number[];
  /** "Weekdays" and "weekends" are true enough if one of their days has the time. */
  readonly isLoose: boolean;
  readonly isClosed: boolean;
}

function daysOf([, first, last, weekdays, weekend]: RegExpMatchArray): number[] {
  if (!first) return weekdays ? [1, 2, 3, 4, 5] : weekend ? [6, 0] : [0, 1, 2, 3, 4, 5, 6];
  const length = ((dayOf(last ?? first) - dayOf(first) + 7) % 7) + 1;
  return Array.from({ length }, (_, at) => (dayOf(first) + at) % 7);
}

function daysIn(text: string, from: number, to: number): Days[] {
  const found: Days[] = [];
  for (const match of text.slice(from, to).matchAll(DAYS_SAID)) {
    const [start, end] = [from + match.index, from + match.index + match[0].length];
    const last = found.at(-1);
    const isExcluded =
      EXCLUDED.test(text.slice(Math.max(0, start - 20), start)) && !EXPLAINED.test(text.slice(end, end + 40));
    const isClosed = isExcluded || CLOSED.test(text.slice(end, end + 24));
    if (last && IN_ONE_LIST.test(text.slice(last.end, start)) && !isClosed)
      found[found.length - 1] = { ...last, end, days: [...last.days, ...daysOf(match)] };
    else found.push({ start, end, days: daysOf(match), isLoose: Boolean(match[3] ?? match[4]), isClosed });
  }
  return found;
}

const ATTACHED = /^\.?,? \(?(?:(on|during|los|el|aos?|n[ao]s?) |(?:from|for|de) )?(?:the )?$/;
const LEADS = /^:?[ *]+(?:(?:from|at|de|das) )?\d/;

/** The days that a time is said of: those that follow its range, or else those that lead up to it. */
function daysFor({ statement: { sentence, claims, text }, start, index }: Claim, named: Days[]): Days | undefined {
  const open = named.filter((one) => !one.isClosed && one.start < sentence.end);
  const timeBefore = (days: Days) => claims.findLast(({ moments, end }) => moments && end <= days.start);
  const follows = (days: Days) => {
    const time = timeBefore(days);
    const joint = time && ATTACHED.exec(text.slice(time.end, days.start));
    return joint && (joint[1] !== undefined || !LEADS.test(text.slice(days.end, days.end + 12)));
  };
  const [previous, next] = [open.findLast(({ end }) => end <= start), open.find((one) => one.start > start)];
  // In "from 7 to 3, and until 9 on Friday" the first two times are not Friday's.
  const last = next && follows(next) ? timeBefore(next) : undefined;
  if (last && last.index - index <= 1 && !/[,;(]|\bwith\b/.test(text.slice(start, last.start))) return next;
  const isOfOtherDays = /^[^,;]{0,24} on [a-z]/.test(
    text.slice(start, Math.min(next?.start ?? sentence.end, start + 40)),
  );
  return previous && !follows(previous) && !isOfOtherDays ? previous : undefined;
}

function weekdayOf(fact: Fact): number {
  const keys = [...(fact.slot?.key.split(".") ?? []), ...namesFor(fact).map(({ written }) => written)];
  const { value } = fact.field;
  const label = fact.slot
    ? undefined
    : DAY_LABEL.exec(String(value).slice(Math.max(0, fact.start - 32), fact.start))?.[1];
  const key = label ?? keys.find((one) => ONE_DAY.test(one));
  return key ? dayOf(key) : -1;
}

/** Whether a date is given with another day of the week than the one that it falls on. */
export function hasWrongWeekday(claim: Claim, holders: Fact[]): boolean {
  const weekday = claim.moments?.[0]?.day && DAY_BEFORE.exec(before(claim, 24))?.[1];
  if (!weekday) return false;
  const isOtherDay = ({ year, month = 1, day }: Moment) =>
    year && new Date(Date.UTC(year, month - 1, day)).getUTCDay() !== dayOf(weekday);
  return holders.every(({ moments = [] }) => moments.every(isOtherDay));
}

/** Rules against a time that is said of a day whose hours do not have it, or of one that a week's hours leave out. */
export function againstHours(claim: Claim, holders: Fact[], times: () => Fact[]): Ruling | undefined {
  const said = claim.moments ?? [];
  if (!NAMES_A_DAY.test(claim.statement.sentence.text) || !holders.some((fact) => weekdayOf(fact) >= 0))
    return undefined;
  const { sentence, text, claims } = claim.statement;
  if (sentence.text.length > LONGEST || VAGUE.test(around(claim))) return undefined;
  const named = daysIn(text, sentence.start, Math.min(text.length, sentence.end + LONGEST / 3));
  const own = daysFor(claim, named);
  if (!own) return undefined;
  // A day that a narrower group names has hours of its own.
  const days = own.days.filter(
    (day) => !named.some((one) => one.days.length < own.days.length && one.days.includes(day)),
  );
  const known = times().filter((fact) => weekdayOf(fact) >= 0);
  const hours = days.map((day) => known.filter((fact) => weekdayOf(fact) === day));
  const isHeld = (facts: Fact[]) =>
    facts.some(({ moments = [] }) => moments.some((moment) => said.some((one) => bearsOut(moment, one))));
  if (own.isLoose && hours.some(isHeld)) return undefined;
  const isOpen = (facts: Fact[]) => facts.some(({ moments }) => moments?.[0]?.minutes);
  const isWeek = new Set(known.map(weekdayOf)).size > 3;
  const wrong = hours.find((facts) => !isHeld(facts) && (isOpen(facts) || (isWeek && !own.isLoose)));
  const isOpening = claims[claim.index + 1]?.moments && claim.index % 2 === 0;
  return wrong && { claim, status: "wrong", code: "wrong-field", fact: wrong.at(isOpening ? -1 : 0) };
}
