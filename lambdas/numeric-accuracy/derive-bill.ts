import type { Search } from "./arithmetic.js";
import type { Claim } from "./claims.js";
import type { Fact, Row } from "./facts.js";
import { type FactIndex, replacementOf } from "./ledger.js";
import type { Mention } from "./names.js";
import { isReport, termsUsed } from "./scope.js";
import { fitsUnit } from "./support.js";
import { QUANTITIES } from "./vocabulary.js";
import { termOf, type Word } from "./words.js";

const [PRICE, TAX, DISCOUNT, RATE] = ["price", "tax", "discount", "rate"].map(termOf);
const CHARGES = new Set(["shipping", "fee", "tax", "discount"].map(termOf));
const LATEST_ORIGINS = 8;
const MOST_LINES = 60;
const MOST_ADJUSTMENTS = 4;

const has = ({ field }: Fact, term = "") => field.terms.includes(term);
const isCurrent = (fact: Fact) => isReport(fact) && !replacementOf(fact);
const isCharge = ({ field }: Fact) => field.terms.some((term) => CHARGES.has(term));
const isPerUnit = ({ field }: Fact) => field.terms.some((term) => QUANTITIES.test(term));
const isPrice = (fact: Fact) => (has(fact, PRICE) || (has(fact, RATE) && isPerUnit(fact))) && !isCharge(fact);
const pricesOf = ({ facts }: Row) => facts.slice(0, MOST_LINES).filter((fact) => isPrice(fact) && isCurrent(fact));
const priceOf = (row: Row) => pricesOf(row)[0];

/**
 * Offers what an order comes to: quantity times price over the items that the sentence or the user names, or over a
 * whole list, with the tax, discounts and charges that the tools reported. `given` are the user's numbers.
 */
export function offerBills(search: Search, claim: Claim, ledger: FactIndex, question: Word[], given: Fact[]): void {
  const rows = ledger.origins.slice(-LATEST_ORIGINS).flatMap((origin) => origin.rows.slice(0, MOST_LINES));
  // "With the cash, that is…" adds an amount that stands beside the list.
  const isAdded = (fact: Fact) =>
    fact.row.facts.length < MOST_LINES &&
    !fact.row.siblings &&
    !priceOf(fact.row) &&
    termsUsed(fact.field, claim.statement.words.slice(0, MOST_LINES)).length > 0;
  const adjustments = rows
    .flatMap((row) => row.facts.slice(0, MOST_LINES))
    .filter((fact) => isCurrent(fact) && fact.form !== "prose" && fact.value !== 0 && (isCharge(fact) || isAdded(fact)))
    .slice(-MOST_ADJUSTMENTS);
  const named = (mentions: Mention[]) =>
    mentions.flatMap(({ names }) => names[0]?.rows.slice(-MOST_LINES).findLast(priceOf) ?? []);
  const inSentence = named(claim.neighbours);
  const lists = new Set(rows.flatMap((row) => (priceOf(row) ? [row.siblings ?? [row]] : [])));
  const orders = inSentence.length > 0 ? [inSentence] : [named(ledger.names.mentionsIn(question)), ...lists];
  for (const row of inSentence) {
    // A gain on a holding: the price less the cost, for each share.
    const [price, cost] = pricesOf(row);
    if (price && cost) search.offer((price.value - cost.value) * quantityOf(row, claim, given));
  }
  for (const order of orders) {
    if (search.over) return;
    let subtotal = 0;
    for (const row of new Set(order.slice(0, MOST_LINES))) {
      const price = priceOf(row);
      if (price && fitsUnit(claim.figure, price)) subtotal += price.value * quantityOf(row, claim, given);
    }
    if (subtotal > 0) for (const total of adjusted(subtotal, adjustments)) search.offer(total);
  }
}

/** The count that the sentence gives for the item, else the one in its record, else the user's. */
function quantityOf(row: Row, { statement }: Claim, given: Fact[]): number {
  const stems = row.names.flatMap((name) => name.stems);
  const counted = statement.claims
    .slice(0, MOST_LINES)
    .find(({ figure, trail }) => figure.unit === "plain" && stems.includes(trail[0]?.stem ?? ""))?.figure;
  const asked = given.find(({ unit, field }) => unit === "plain" && stems.includes(field.required[0] ?? ""));
  return (
    (counted ?? row.facts.find((fact) => isPerUnit(fact) && !isPrice(fact) && Number.isInteger(fact.value)) ?? asked)
      ?.value ?? 1
  );
}

/** The subtotal after each choice of adjustments. Discounts come first, and a charge may or may not be taxed. */
function adjusted(subtotal: number, adjustments: Fact[]): number[] {
  const stage = (fact: Fact) => (has(fact, DISCOUNT) ? 0 : has(fact, TAX) ? 2 : 1);
  let totals = [{ taxable: subtotal, untaxed: 0 }];
  for (const fact of adjustments.toSorted((a, b) => stage(a) - stage(b))) {
    const size = Math.abs(fact.value);
    const isShare = fact.unit === "percent" || has(fact, RATE) || (size < 1 && stage(fact) !== 1);
    const share = fact.unit === "percent" || size >= 1 ? size / 100 : size;
    totals = totals.flatMap(({ taxable, untaxed }) => {
      const change = (isShare ? taxable * share : size) * (has(fact, DISCOUNT) ? -1 : 1);
      const apart = stage(fact) === 1 ? [{ taxable, untaxed: untaxed + change }] : [];
      return [{ taxable: taxable + change, untaxed }, ...apart, { taxable, untaxed }];
    });
  }
  return totals.map(({ taxable, untaxed }) => taxable + untaxed);
}
