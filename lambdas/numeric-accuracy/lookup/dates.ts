import { bearsOut, dateAt, findLooseTimes, type Moment } from "../../../core/figures/moments.js";
import { converted, measureOf } from "../../../core/figures/units.js";
import type { Claim } from "../claims/claims.js";
import { around, before, COMPUTED, isAsserted, isExample, wordingOf } from "../claims/wording.js";
import { kindOf, shelfOf } from "../evidence/evidence.js";
import {
  type Fact,
  isOwnWords,
  isReported,
  meaningOf,
  namesFor,
  type Quantity,
  quantity,
  quantityOf,
  wordsFor,
} from "../evidence/facts.js";
import { momentsOf } from "../evidence/field-facts.js";
import type { Known } from "../evidence/known.js";
import type { Ruling } from "../ruling.js";
import { fitOf, headsOf, namedAmong } from "./placement.js";
import { otherExtreme } from "./series.js";
import { againstHours, hasWrongWeekday } from "./weekdays.js";

const DAY_MS = 86_400_000;
const MOST_COMPARED = 60;
const MOST_TEXT = 50_000;
const MOST_ANCHORS = 6;
const NEXT_DAY =
  /\b(?:today|tomorrow|yesterday|(?:next|following|previous) day|day (?:before|after)|overnight|hoy|mañana|ayer|hoje|amanhã|ontem)\b|\+1/i;
const ZONE =
  /^[ *(]*(?:(?:UTC|GMT)([+-]\d\d?)|(?!UTC|GMT)([A-Z]{1,2}?)[SD]?T\b|(Eastern|Central|Pacific)|local|your time|hora|[A-Z][a-z]+ [Tt]ime)/;
/** Hours from UTC in winter, by the letters before `ST`, `DT` or `T`. */
const OFFSETS: Record<string, number> = { E: -5, C: -6, M: -7, P: -8, BR: -3, B: 0, WE: 0, CE: 1, EE: 2, J: 9, AE: 10 };
const OFFSET = /^(?:Z|([+-]\d\d):?00$| ?(?:UTC|GMT))/;

const msOf = ({ year = 2024, month = 1, day = 1 }: Moment) => Date.UTC(year, month - 1, day);

/** A moment moved by a length of time, forward and back. */
function moved(from: Moment, { value, measure }: Quantity): Moment[] {
  const minute = measureOf("minute");
  if (!measure || !minute || measure.dimension !== "time") return [];
  return [value, -value].flatMap((by) => {
    const [minutes = 0] = converted(by, measure, minute);
    if (from.minutes !== undefined) return [{ minutes: (((from.minutes + minutes) % 1440) + 1440) % 1440 }];
    const months = { month: by, year: by * 12 }[measure.name];
    if (months !== undefined) return [dateAt(msOf({ ...from, month: (from.month ?? 1) + months }))];
    // Five working days are seven days, or with a weekend more or less.
    const weekends =
      measure.name === "day" ? [0, 2 * Math.trunc(by / 5), 2 * Math.sign(by) * Math.ceil(Math.abs(by) / 5)] : [0];
    return weekends.map((days) => dateAt(msOf(from) + minutes * 60_000 + days * DAY_MS));
  });
}

/** The lengths of time between dates, or between times. */
export function intervalsOf(moments: readonly Moment[]): Quantity[] {
  const measure = measureOf("minute");
  return moments.flatMap((a, at) =>
    moments.slice(at + 1).flatMap((b) => {
      if ((a.minutes === undefined) !== (b.minutes === undefined)) return [];
      const gap = Math.abs(
        a.minutes === undefined
          ? (msOf({ year: b.year, ...a }) - msOf({ ...b, year: b.year ?? a.year })) / 60_000
          : a.minutes - (b.minutes ?? 0),
      );
      // Times may lie on either side of midnight, and a stay may count both of its ends.
      return [gap, a.minutes === undefined ? gap + 1440 : 1440 - gap].map((value) => quantity(value, { measure }));
    }),
  );
}

interface Occasion {
  readonly known: Known;
  /** The figures and the supported moments that the agent showed nearby. */
  readonly figures: readonly Quantity[];
  readonly moments: readonly Moment[];
}

function isWorkedOut(claim: Claim, said: readonly Moment[], facts: readonly Fact[], occasion: Occasion): boolean {
  const { origins, turn, now, question } = occasion.known;
  const isTime = said[0]?.minutes !== undefined;
  const today = now === undefined || isTime ? [] : [dateAt(now)];
  const anchors = [
    ...occasion.moments,
    ...facts.slice(0, MOST_ANCHORS).flatMap(({ moments = [] }) => moments),
    ...today,
  ];
  const recent = origins.slice(0, 4).filter((origin) => origin.turn === turn && origin.kind !== "system");
  const given = recent.flatMap(({ numbers }) => (numbers.length <= 20 ? numbers.map(quantityOf) : []));
  const isOvernight = recent.some(({ exhibit }) => /:\d\d\+1\b/.test(exhibit.text.slice(0, MOST_TEXT)));
  const oneDay =
    isOvernight || NEXT_DAY.test(`${around(claim)} ${question.slice(-300)}`)
      ? [quantity(1, { measure: measureOf("day") })]
      : [];
  const lengths = [...occasion.figures, ...given, ...oneDay]
    .filter(({ measure }) => measure?.dimension === "time")
    .slice(0, MOST_ANCHORS);
  const reached = anchors.flatMap((anchor) => lengths.flatMap((length) => moved(anchor, length)));
  return [...today, ...reached].some((moment) => said.some((one) => bearsOut(moment, one)));
}

/** Whether it is a time of the evidence, or one just shown, in another zone. Where both zones are known, the hours must agree. */
function isInOtherZone(claim: Claim, facts: readonly Fact[], shown: readonly Moment[]): boolean {
  const zone = ZONE.exec(claim.statement.text.slice(claim.end, claim.end + 24));
  const isStamp = ({ field }: Fact) => typeof field.value === "number";
  const offset = zone?.[1] ? Number(zone[1]) : OFFSETS[zone?.[2] ?? zone?.[3]?.[0] ?? ""];
  const isShifted = ({ minutes = -1 }: Moment, from?: number) =>
    (claim.moments ?? []).some((said) => {
      const hours = ((said.minutes ?? 0) - minutes) / 60;
      if (offset === undefined || from === undefined) return Number.isInteger(hours);
      // Summer time adds an hour, and people write "EST" all year.
      return [0, zone?.[1] ? 0 : 1].includes((hours + from - offset + 48) % 24);
    });
  if (!zone && !facts.every(isStamp)) return false;
  const isRestated = zone && claim.index > 0 && /[(,/]\s*(?:or |which is )?$/.test(before(claim, 12));
  if (isRestated && shown.some((moment) => isShifted(moment))) return true;
  return facts.some((fact) => {
    const own = isStamp(fact) ? [] : OFFSET.exec(String(fact.field.value).slice(fact.end, fact.end + 8));
    return own && fact.moments?.some((moment) => isShifted(moment, Number(own[1] ?? 0)));
  });
}

/** The one that the claim's words name best, and of those the nearest to it. */
function likeliest(claim: Claim, said: Moment, facts: Fact[]): Fact | undefined {
  const words = wordingOf(claim).rings.flat();
  const placeOf = (moment: Moment) => moment.minutes ?? msOf({ ...moment, year: moment.year ?? said.year }) / DAY_MS;
  const scoreOf = (fact: Fact) => {
    const [moment = said] = fact.moments ?? [];
    return (
      wordsFor(fact).filter((word) => words.includes(word)).length -
      Math.abs(placeOf(moment) - placeOf({ ...said, year: said.year ?? moment.year })) / 1e6
    );
  };
  return facts.map((fact) => ({ fact, score: scoreOf(fact) })).sort((a, b) => b.score - a.score)[0]?.fact;
}

/** The facts that hold a date or a time. */
export function holdersOf(said: readonly Moment[], known: Known): Fact[] {
  const holds = (one: Moment) => (fact: Fact) =>
    Boolean(fact.moments?.some((moment) => bearsOut(moment, one))) && !isOwnWords(fact);
  return ([] as Fact[]).concat(...said.map((one) => known.moments(shelfOf(one), 4, holds(one))));
}

/** The words name a field in full, and every holder is another field or another record of the same result. */
function misplacement(claim: Claim, holders: Fact[]): Ruling | undefined {
  const [match] = holders;
  if (!match || !holders.every(({ slot, origin }) => slot && origin === match.origin && isReported(origin)))
    return undefined;
  const kind = kindOf(claim.moments);
  const others = momentsOf(match.origin)
    .slice(-MOST_COMPARED * 2)
    .filter(({ moments }) => kindOf(moments) === kind)
    .reverse();
  if (others.length <= holders.length) return undefined;
  const wording = wordingOf(claim);
  const fits = (key = "", heads = wording.clause) => fitOf(key, heads, wording) > 1;
  const keys = [...new Set(others.map(({ slot }) => slot?.key))].filter((key) => fits(key));
  if (keys.length === 0 || !isAsserted(claim) || COMPUTED.test(wording.lead)) return undefined;
  const isNamed = (fact: Fact) => keys.includes(fact.slot?.key) && fits(fact.slot?.key, headsOf(claim, namesFor(fact)));
  const named = namedAmong(others.filter(isNamed), wording);
  const [fact] = named;
  if (!fact || named.some((one) => holders.includes(one))) return undefined;
  if (fact.slot?.key === match.slot?.key) return { claim, status: "wrong", code: "wrong-entity", fact, match };
  // A field that is only called "date" could be any.
  return meaningOf(fact.slot?.key ?? "").terms.length > 1
    ? { claim, status: "wrong", code: "wrong-field", fact, match }
    : undefined;
}

/** Whether the evidence gives its parts apart: "December 31" over a column "2024", "last May", or "until 9". */
function isPieced(claim: Claim, { year, month, day, minutes }: Moment, known: Known): boolean {
  const texts = known.origins.slice(0, 8).map(({ exhibit }) => exhibit.text.slice(0, MOST_TEXT));
  if (minutes !== undefined) {
    const loose = texts.flatMap(findLooseTimes);
    return loose.some(({ readings }) => readings.some((one) => claim.moments?.some((said) => bearsOut(one, said))));
  }
  if (year === undefined || !known.exactly(year)) return false;
  // A field that has its own year takes no other.
  if (day !== undefined)
    return holdersOf([{ month, day }], known).some(({ slot, moments }) => !slot || !moments?.[0]?.year);
  const name = /[a-z]{3}/i.exec(claim.statement.text.slice(claim.start, claim.end))?.[0];
  return name !== undefined && texts.some((text) => text.includes(name));
}

/** Whether it adds a year to a document's date, and no year near it stands anywhere in the session. */
function addsYear(claim: Claim, holders: Fact[], known: Known): boolean {
  const year = claim.moments?.[0]?.year;
  const lacksYear = ({ slot, origin, moments, field, end }: Fact) =>
    !slot &&
    isReported(origin) &&
    !moments?.[0]?.year &&
    !/^[ ,'’-]+\d\d\b/.test(String(field.value).slice(end, end + 6));
  if (!year || !holders.every(lacksYear)) return false;
  const isNear = (other = 0) => Math.abs(other - year) <= 1;
  // An agent may know the present year without being told.
  if (known.now !== undefined && isNear(dateAt(known.now).year)) return false;
  const isWritten = [year - 1, year, year + 1].some((near) => known.exactly(near));
  return !isWritten && known.moments("date", 1, ({ moments }) => isNear(moments?.[0]?.year)).length === 0;
}

/** Rules on a date or a time that `holders` hold. */
export function ruleOnHeld(claim: Claim, holders: Fact[], known: Known): Ruling {
  const [fact] = holders;
  const quoted: Ruling = { claim, status: "quoted", fact };
  if (!holders.every((one) => known.isRecent(one))) return quoted;
  const misplaced = claim.statement.claims.length === 1 ? misplacement(claim, holders) : undefined;
  if (misplaced) return misplaced;
  if (kindOf(claim.moments) === "date") {
    const extreme = fact && otherExtreme(claim, fact);
    if (extreme) return { claim, status: "wrong", code: "wrong-figure", fact: extreme };
    const isWrong = hasWrongWeekday(claim, holders) || addsYear(claim, holders, known);
    return isWrong ? { claim, status: "wrong", code: "wrong-figure", fact } : quoted;
  }
  const times = () => known.moments("time", MOST_COMPARED).filter((one) => known.isRecent(one));
  return againstHours(claim, holders, times) ?? quoted;
}

/** Rules on one that nothing holds. It is wrong only where results or sources give dates, or times, of their own. */
export function ruleOnUnheld(claim: Claim, said: readonly Moment[], occasion: Occasion): Ruling {
  const [first = {}] = said;
  const facts = occasion.known.moments(kindOf(said), MOST_COMPARED);
  const isZoned = first.minutes !== undefined && isInOtherZone(claim, facts, occasion.moments);
  if (isZoned || isPieced(claim, first, occasion.known) || isWorkedOut(claim, said, facts, occasion))
    return { claim, status: "derived" };
  const reported = facts.filter(({ origin }) => isReported(origin));
  const isProposal =
    claim.statement.sentence.text.endsWith("?") ||
    /\b(?:after|before|antes de|después de|depois de)[ *]*$/i.test(before(claim, 16));
  if (reported.length === 0 || isProposal || isExample(claim)) return { claim, status: "unchecked" };
  const fact = likeliest(claim, first, reported);
  return fact?.slot ? { claim, status: "wrong", code: "wrong-figure", fact } : { claim, status: "unsupported", fact };
}
