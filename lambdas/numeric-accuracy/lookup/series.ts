import { bearsOut, findMoments, type Moment } from "../../../core/figures/moments.js";
import { type Claim, isYear } from "../claims/claims.js";
import { before } from "../claims/wording.js";
import { remembered } from "../claims/words.js";
import { type Fact, quantityOf } from "../evidence/facts.js";

const MOST_NUMBERS = 8000;
const JOINS = /^[^,;\d]{0,24} (?:in|on|en|em|el)[ *]+$/;
const LEADS = /^(?::|,? at|, (?:it )?was|, with)[ *]+$/;

const dateIn = remembered((cell): Moment | null => {
  if (/^(?:19|20)\d\d$/.test(cell)) return { year: Number(cell) };
  return /^\d{4}-\d\d/.test(cell) ? (findMoments(cell)[0]?.readings[0] ?? null) : null;
});

/** The date of a fact's row, if its first value is one. */
const dateOf = ({ slot }: Fact) => dateIn(String(Object.values(slot?.record.value ?? {})[0]).trim());

/** How many months into the era a fact's row lies, or NaN. */
export const monthOf = (fact: Fact): number => (dateOf(fact)?.year ?? Number.NaN) * 12 + (dateOf(fact)?.month ?? 0);

/** The date that is written right beside a claim: "1.44 in July 2021", "July 2021: 1.44". */
function dateBeside({ statement: { text, claims }, index, start, end }: Claim): Moment | undefined {
  const [previous, next] = [claims[index - 1], claims[index + 1]];
  const beside =
    next && JOINS.test(text.slice(end, next.start))
      ? next
      : previous && LEADS.test(text.slice(previous.end, start))
        ? previous
        : undefined;
  if (beside?.figure) return isYear(beside.figure) ? { year: beside.figure.value } : undefined;
  return beside?.moments?.find(({ month }) => month !== undefined);
}

const isAt = (said: Moment) => (fact: Fact) => {
  const date = dateOf(fact);
  return date && (said.month === undefined ? date.year === said.year : bearsOut(date, said));
};

/** The values that the series which holds `match` has for the claim's date. */
export function valuesAtDate(claim: Claim, match: Fact): Fact[] {
  const said = dateBeside(claim);
  if (!said || !dateOf(match) || match.origin.numbers.length > MOST_NUMBERS) return [];
  const { key, record } = match.slot ?? {};
  return match.origin.numbers
    .filter(({ slot }) => slot?.key === key && slot?.record.parent === record?.parent)
    .filter(isAt(said));
}

const EXTREME =
  /\b(?:(highest|maximum|peak(?:ed|ing)?|m[aá]xim[oa])|lowest|low of|minimum|m[ií]nim[oa])\b(?:(?!\b(?:and|but|then|before|after|from|since|again)\b|[,;] [a-z]).){0,70} (?:in|on|en|em|el)[ *]+$/i;
const NARROWED = /\b(?:again|second|another|wave|that|in (?:19|20)\d\d,)/i;
/** "A peak" need only be one among the dates this near to it. */
const LOCAL = /\b(?:an?|then|since)\b/i;
const LOCAL_MONTHS = 3;
/** A date this close to the extreme, as a share of the series' span, may be called its peak. */
const NEAR_EXTREME = 0.1;

/** The first cell of a fact's row, whole. */
function dateFactOf(fact: Fact): Fact {
  const first = fact.origin.numbers.find(({ slot }) => slot?.record === fact.slot?.record && slot !== fact.slot);
  return first?.slot
    ? { ...first, start: first.slot.start ?? 0, end: first.slot.end ?? String(first.field.value).length }
    : fact;
}

/** The date of the extreme of a result's only series, if the claim says that it peaked, or was lowest, at another. */
export function otherExtreme(claim: Claim, { origin }: Fact): Fact | undefined {
  const words = EXTREME.exec(before(claim));
  const said = claim.moments?.find(({ month }) => month !== undefined);
  if (!words || !said || NARROWED.test(before(claim)) || origin.numbers.length > MOST_NUMBERS) return undefined;
  const series = origin.numbers.filter((fact) => dateOf(fact) && !quantityOf(fact).isLabel);
  if (series.length < 3 || series.some(({ slot }) => slot?.key !== series[0]?.slot?.key)) return undefined;
  // In a column of daily lows, every date has a low.
  if (/high|low|m[aá]x|m[ií]n|peak/i.test(series[0]?.slot?.key ?? "")) return undefined;
  const heightOf = (fact: Fact) => quantityOf(fact).value * (words[1] ? 1 : -1);
  series.sort((a, b) => heightOf(b) - heightOf(a));
  const [top, there, bottom] = [series[0], series.find(isAt(said)), series.at(-1)];
  if (!top || !there || !bottom) return undefined;
  const isNear = (fact: Fact) => Math.abs(monthOf(fact) - monthOf(there)) <= LOCAL_MONTHS;
  const best = LOCAL.test(before(claim)) ? (series.find(isNear) ?? top) : top;
  return heightOf(best) - heightOf(there) > (heightOf(top) - heightOf(bottom)) * NEAR_EXTREME
    ? dateFactOf(best)
    : undefined;
}
