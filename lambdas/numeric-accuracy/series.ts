import { bearsOut, findMoments, type Moment } from "../../core/figures/moments.js";
import { type Claim, isYear } from "./claims.js";
import type { Fact } from "./facts.js";
import { remembered } from "./words.js";

const MOST_NUMBERS = 8000;
const JOINS = /^[^,;\d]{0,24} (?:in|on|en|em|el)[ *]+$/;
const LEADS = /^(?::|,? at|, (?:it )?was|, with)[ *]+$/;

const dateIn = remembered((cell): Moment | null => {
  if (/^(?:19|20)\d\d$/.test(cell)) return { year: Number(cell) };
  return /^\d{4}-\d\d/.test(cell) ? (findMoments(cell)[0]?.readings[0] ?? null) : null;
});

/** The date of a fact's row, if its first value is one. */
const dateOf = ({ slot }: Fact) => dateIn(String(Object.values(slot?.record.value ?? {})[0]).trim());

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

/** The values that the series which holds `match` has for the claim's date. */
export function valuesAtDate(claim: Claim, match: Fact): Fact[] {
  const said = dateBeside(claim);
  if (!said || !dateOf(match) || match.origin.numbers.length > MOST_NUMBERS) return [];
  return match.origin.numbers.filter((fact) => {
    const date =
      fact.slot?.key === match.slot?.key && fact.slot?.record.parent === match.slot?.record.parent && dateOf(fact);
    return date && (said.month === undefined ? date.year === said.year : bearsOut(date, said));
  });
}
