import type { Holder } from "../../../core/evidence/fields.js";
import { groupBy } from "../../../core/values/group.js";
import { isObject } from "../../../core/values/json.js";
import { sum } from "../../../core/values/sum.js";
import { before, isAsserted } from "../claims/wording.js";
import { nounAfter, spaced, stemsIn } from "../claims/words.js";
import { type Fact, factOf, meaningOf, type Origin, quantityOf } from "../evidence/facts.js";
import { MOST_FACTS } from "../evidence/rows.js";
import type { Ruling } from "../ruling.js";
import type { Stated } from "./placement.js";

/** A small count is nearly always some unrelated value too, so it is judged by the list that it counts. */

const COUNTS_ALL = /\b(?:(ha(?:ve|s)|contains|tienes?|tem)|are|found|hay|há)(?: a total of)?[ *]+$/i;
/** With no more than this after it, the noun is not narrowed: "3 orders that are pending" counts only some. */
const UNNARROWED =
  /^[ *]+[a-zà-ÿ]+[ *]*(?:[.!:]|in (?:total|all)\b|on file\b|(?:in|on) (?:your|this|the) [a-z]+[.:]|$)/;

interface List extends Holder {
  readonly value: unknown[];
  readonly origin: Origin;
}

/** The lists of a result that go by the noun: by their key, or for the result itself, by its tool. */
function listsOf(origin: Origin, noun: string): List[] {
  const lists = new Set<Holder>();
  for (const { parent } of origin.fields.slice(0, MOST_FACTS))
    for (let holder = parent; holder; holder = holder.parent) if (Array.isArray(holder.value)) lists.add(holder);
  const nameOf = ({ key = origin.exhibit.call?.name ?? "" }: Holder) => stemsIn(spaced(String(key))).at(-1);
  return [...lists].filter((list) => nameOf(list) === noun).map((list) => ({ ...list, origin }) as List);
}

/** Whether just so many items have one value in some field, or nothing in them could tell. */
function hasGroupOf(size: number, items: unknown[]): boolean {
  const records = items.slice(0, MOST_FACTS).filter(isObject);
  const entries = groupBy(records.flatMap(Object.entries), ([key, value]) => `${key}:${value}`);
  return records.length < items.length || [...entries.values()].some(({ length }) => length === size);
}

/** Rules against "You have 5 orders" where the one list of orders in this turn's results has another length. */
export function againstList({ claim, figure, known }: Stated): Ruling | undefined {
  const { text, sentence } = claim.statement;
  const verb = figure.hedge || figure.value < 2 ? null : COUNTS_ALL.exec(before(claim, 32));
  const noun = verb && UNNARROWED.test(text.slice(claim.end, sentence.end)) && nounAfter(text, claim.end);
  const [list, other] = noun ? known.reported.flatMap((origin) => listsOf(origin, noun)) : [];
  if (
    !noun ||
    !list ||
    other ||
    list.origin.numbers.length > MOST_FACTS ||
    list.origin.turn !== known.turn ||
    !isAsserted(claim)
  )
    return undefined;
  const { origin, value: items, key, parent } = list;
  // The result may give a total of its own, or a quantity for each item.
  const isTally = ({ slot }: Fact) =>
    meaningOf(slot?.key ?? "").terms.some((term) => term === noun || term === "total");
  const tallies = origin.numbers.filter((fact) => isTally(fact) || quantityOf(fact).isCount);
  const inItems = tallies.filter(({ slot }) => slot?.record.parent?.value === items).map(({ size }) => size);
  const counts = [items.length, sum(inItems), ...tallies.map(({ size }) => size)];
  if (counts.includes(figure.value)) return undefined;
  const mayBeSome = !verb?.[1] || /\d/.test(known.question) || hasGroupOf(figure.value, items);
  if (figure.value < items.length && mayBeSome) return undefined;
  const field = { exhibit: origin.exhibit, value: items.length, key, parent, isEcho: false };
  const slot = { key: `the number of ${noun}s`, record: list };
  return {
    claim,
    status: "wrong",
    code: "wrong-figure",
    fact: factOf(origin, field, slot, { start: 0, end: 0 }, items.length),
  };
}
