import { sum } from "../../../core/values/sum.js";
import { around, isAsserted, isGrandTotal } from "../claims/wording.js";
import { isIn, stemsIn } from "../claims/words.js";
import { besideIt, type Fact, meaningOf, quantityOf } from "../evidence/facts.js";
import { MOST_FACTS } from "../evidence/rows.js";
import type { Stated } from "../lookup/placement.js";
import type { Ruling } from "../ruling.js";

/** Any part of a bill can be worked out from it, so a sum that is called its total must have all of its charges. */

const CHARGE = /^(?:tax|vat|shipping|delivery|fee|handling|envio|iva|impuesto|frete|imposto)$/;
const INCLUDES = /\b(?:with|including|inclu[iy]\w+|con|com)\b/i;
/** The sum is not what is to be paid. */
const OTHER_SUM = /\b(?:refund|return|exchang|cancel|before|exclud|without|plus|free|reembols|devol|antes|sin|sem)/i;
const MOST_CHARGES = 4;
const REACH = 600;

const termsOf = ({ slot }: Fact) => meaningOf(slot?.key ?? "").terms;

function isCharge(fact: Fact): boolean {
  const isNamed = termsOf(fact).some((term) => CHARGE.test(term)) && !/rate|day|time/i.test(fact.slot?.key ?? "");
  const { value, unit, measure, isLabel } = quantityOf(fact);
  return isNamed && !fact.slot?.record.parent && value > 0 && unit !== "percent" && !measure && !isLabel;
}

/** What the items of a bill cost together. */
function subtotalOf(facts: Fact[]): number {
  const stated = facts.find(({ slot }) => slot && !slot.record.parent && /^sub_?total$/i.test(slot.key));
  if (stated) return stated.size;
  const prices = facts.filter((fact) => fact.slot?.record.parent && /price|amount|pre[cç]i?o/i.test(fact.slot.key));
  return sum(prices.map((price) => price.size * (besideIt(price).find((one) => quantityOf(one).isCount)?.size ?? 1)));
}

/** Rules against a total that is a bill's items with only some of its charges, if the text does not speak of the others. */
export function againstTotal({ claim, figure, known }: Stated): Ruling | undefined {
  if (figure.unit !== "money" || !isGrandTotal(claim)) return undefined;
  const text = claim.statement.text.slice(Math.max(0, claim.start - REACH), claim.end + REACH);
  if (OTHER_SUM.test(`${text} ${known.question}`) || !isAsserted(claim)) return undefined;
  const words = INCLUDES.test(around(claim)) ? stemsIn(text.replace(around(claim), "")) : stemsIn(text);
  for (const { numbers } of known.current) {
    const facts = numbers.slice(0, MOST_FACTS);
    const charges = facts.filter(isCharge).slice(0, MOST_CHARGES);
    const subsets: Fact[][] = [[]];
    for (const charge of charges) subsets.push(...subsets.map((some) => [...some, charge]));
    const added = charges.length > 0 ? figure.value - subtotalOf(facts) : Number.NaN;
    const included = subsets.find((some) => Math.abs(sum(some.map(({ size }) => size)) - added) < 0.005);
    const fact =
      included && charges.find((one) => !included.includes(one) && !termsOf(one).some((term) => isIn(words, term)));
    if (fact) return { claim, status: "wrong", code: "wrong-figure", fact, note: "the total leaves it out" };
  }
  return undefined;
}
