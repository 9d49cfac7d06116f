import type { Figure } from "../../../core/figures/figure.js";
import { findFigures } from "../../../core/figures/find.js";
import { type Group, groupBy } from "../../../core/values/group.js";
import { isObject } from "../../../core/values/json.js";
import type { Claim } from "../claims/claims.js";
import { before, wordingOf } from "../claims/wording.js";
import { isIn, nounAfter, stemsIn } from "../claims/words.js";
import {
  type Count,
  type Fact,
  meaningOf,
  namesFor,
  type Origin,
  type Quantity,
  quantity,
  quantityOf,
} from "../evidence/facts.js";
import type { Known } from "../evidence/known.js";
import { namesIn } from "../evidence/records.js";
import { type Cell, MOST_FACTS } from "../evidence/rows.js";
import { isAlike } from "../lookup/match.js";
import { PRINCIPAL, ringOf, type Stated } from "../lookup/placement.js";
import type { Pool } from "./derive.js";

/** A figure that the agent showed and that was not found wrong. */
export interface Shown {
  readonly claim: Claim;
  readonly figure: Figure;
  /** The fact that it quotes. */
  readonly fact?: Fact;
}

/** A figure with all that it may have been worked out from. Each list leads away from it. */
export interface Setting extends Stated {
  readonly earlier: Shown[];
  readonly later: Shown[];
  /** What the latest turns showed. */
  past(): Shown[];
  /** Ranked when first needed. */
  cells: Cell[] | undefined;
}

export const LONGEST_RUN = 12;
const RECENT_MESSAGES = 3;
const TARIFF_REACH = 100;

const countOf = (value: number): Quantity => quantity(value, { isCount: true });

export const isCount = ({ unit, measure, scale, precision, value }: Figure): boolean =>
  unit === "plain" && !measure && scale === 1 && precision === 1 && Math.abs(value) < 100;

export const asOperand = (figure: Figure): Quantity => (isCount(figure) ? countOf(figure.value) : figure);

function saidIn({ exhibit }: Origin): Count[] {
  const text = exhibit.text.slice(-2000);
  return findFigures(text).map((figure) => ({ quantity: asOperand(figure), noun: nounAfter(text, figure.end) }));
}

/** How many items its outermost lists have, if they have no amounts of their own: a fare is paid for each passenger. */
function lengthsIn({ exhibit, kind }: Origin): Count[] {
  const value = kind === "arguments" ? exhibit.call?.arguments : exhibit.call?.result;
  const lists = Object.values(isObject(value) ? value : {}).filter(Array.isArray);
  return lists
    .filter(
      (list) => list.length > 1 && isObject(list[0]) && !Object.keys(list[0]).some((key) => PRINCIPAL.includes(key)),
    )
    .map(({ length }) => ({ quantity: countOf(length), noun: undefined }));
}

function countsIn(origin: Origin): Count[] {
  origin.counts ??= origin.kind === "user" ? saidIn(origin) : lengthsIn(origin);
  return origin.counts;
}

export const userMessages = ({ origins }: Known) => origins.filter(({ kind }) => kind === "user");
export const saidByUser = (known: Known) => userMessages(known).slice(0, RECENT_MESSAGES).flatMap(countsIn);

const PERIODS: [RegExp, number[]][] = [
  [/\b(?:year|annual|anual|año|ano\b|month|mes|mês|mensa?u?al)/i, [12, 4]],
  [/\b(?:week|semana)/i, [7, 52]],
  [/\b(?:half|split|each of you|twice|double|mitad|metade)/i, [2]],
];

/** What an amount may be multiplied by: what its words imply, the user's numbers and the lengths of lists. */
export function countsFor({ claim, figure, known }: Setting): Quantity[] {
  const { lead, trail } = wordingOf(claim);
  const said = figure.unit === "money" ? `${lead} ${trail}` : "";
  const periods = PERIODS.find(([words]) => words.test(said))?.[1] ?? [];
  const lengths = new Set<number>();
  for (const origin of known.origins) {
    if (origin.exhibit.call) for (const { quantity } of countsIn(origin)) lengths.add(quantity.value);
  }
  const given = saidByUser(known).map(({ quantity }) => quantity);
  return periods.map(countOf).concat(given.slice(0, 10), [...lengths].slice(0, 3).map(countOf));
}

const labelOf = ({ claim, fact }: Shown) => fact?.slot?.key ?? stemsIn(wordingOf(claim).lead).at(-1) ?? "";

/** What the text shows around a figure. */
export function shownPool(figure: Figure, earlier: Shown[], later: Shown[], counts: Quantity[]): Pool {
  // A total adds up the figures before or after it, or those among them that are in one column.
  const lists = [earlier, later].flatMap((all) => {
    const side = all.filter((one) => one.figure.unit === figure.unit && isAlike(figure, one.figure));
    if (side.length < 3) return [side];
    const columns = [
      ...groupBy(side, labelOf).values(),
      side.filter(({ fact }) => !fact),
      ...[-1, 1].map((step) => side.filter((one, at) => side[at + step]?.claim.statement !== one.claim.statement)),
    ];
    return [side, side.slice(1), ...columns.filter(({ length }) => length > 1 && length < side.length), side.slice(2)];
  });
  const nearest = [...earlier.slice(0, 3), ...later.slice(0, 2), ...earlier.slice(3), ...later.slice(2)];
  return {
    operands: [...nearest.map((one) => asOperand(one.figure)), ...counts],
    groups: [],
    lists: lists.map((list) => list.slice(0, LONGEST_RUN).map((one) => one.figure)),
  };
}

const TOTAL = /^[\s*_|]*(?!new )(?:[a-z]+ )?total(?! new)(?: [a-z]+)?[\s*_|:]*$/i;
/** A line that is not simply added to the others. */
const ADJUSTS =
  /total|discount|descuento|desconto|credit|paid|refund|card|balance|\bless|\boff\b|origin|current|new|old|each|\bper\b|[-−]\s?[$€£]?\d+\.|[-−][$€£]|\d ?[x×]|[x×] ?\d/i;

/** The amounts of the list that a line "Total: …" closes, if each of its items has one and is simply added. */
export function listedParts(claim: Claim, earlier: Shown[]): Figure[] | undefined {
  if (earlier.length < 2 || !TOTAL.test(before(claim))) return undefined;
  let line = claim.statement.previous;
  for (const { claim: part, figure } of earlier) {
    const isItem = part.statement === line && line.sentence.block.kind === "item" && line.claims.length === 1;
    if (!isItem || figure.unit !== "money" || ADJUSTS.test(part.statement.sentence.text)) return undefined;
    line = part.statement.previous;
  }
  return line?.sentence.block.kind === "item" ? undefined : earlier.map(({ figure }) => figure);
}

/** The columns of a result's short lists. */
function columnsOf(origin: Origin): Group<Fact>[] {
  if (origin.columns) return origin.columns;
  origin.columns = [];
  const listed = origin.numbers.slice(0, MOST_FACTS).filter(({ slot }) => slot?.record.parent);
  for (const list of groupBy(listed, ({ slot }) => slot?.record.parent).values()) {
    for (const column of groupBy(list, ({ slot }) => slot?.key).values())
      if (column.length > 1 && column.length <= LONGEST_RUN) origin.columns.push(column);
  }
  return origin.columns;
}

/** The parts that the evidence groups, such as the legs of a trip. Those that the claim's words name come first. */
export function groupedPool({ claim, figure, known }: Setting, counts: Quantity[]): Pool {
  const wording = wordingOf(claim);
  // The columns of a list share their records.
  const named = new Map<unknown, boolean>();
  const isNamed = (fact: Fact) => {
    const record = fact.slot?.record;
    if (!named.has(record))
      named.set(
        record,
        namesFor(fact).some((name) => name.isLabel && ringOf(name, wording) < 4),
      );
    return named.get(record);
  };
  const scoreOf = (list: Group<Fact>) =>
    list.filter(isNamed).length / list.length +
    meaningOf(list[0].slot?.key ?? "").terms.filter((term) => wording.nearest(term) >= 0).length / 4;
  const ranked = known.reported
    .flatMap(columnsOf)
    .slice(0, MOST_FACTS)
    .filter(([first]) => figure.unit === "percent" || isAlike(figure, quantityOf(first)))
    .map((list) => ({ list, score: scoreOf(list) }))
    .sort((a, b) => b.score - a.score);
  return {
    operands: counts.filter(({ isCount }) => isCount),
    groups: ranked.slice(0, 40).map(({ list }) => list.map(quantityOf)),
  };
}

/** The latest quoted amounts, each with what other results give for the same thing: a new price and the one paid. */
export function counterpartPool({ earlier, known }: Setting, counts: Quantity[]): Pool {
  const quoted = earlier.flatMap(({ fact, figure }) => (fact?.slot && !isCount(figure) ? [fact] : [])).slice(0, 3);
  const pairs = quoted.flatMap((fact) => {
    const labels = new Set(namesFor(fact).flatMap(({ written, isLabel }) => (isLabel ? [written] : [])));
    const isSame = ({ slot }: Fact) =>
      slot?.key === fact.slot?.key && namesIn(slot?.record.value).some(({ written }) => labels.has(written));
    const others = known.reported.flatMap((origin) =>
      origin === fact.origin ? [] : origin.numbers.slice(0, MOST_FACTS).filter(isSame),
    );
    return others.slice(0, 2).map((other) => [quantityOf(fact), quantityOf(other)] as const);
  });
  const changes = pairs.map(([now, then]) => quantity(now.value - then.value, now));
  return { operands: pairs[0] ? [...pairs[0], ...changes, ...counts] : [], groups: [changes] };
}

/** Whether it is a quantity of its sentence times a field that is set for that thing, or that its clause names in full. */
export function isPricedByUnit({ claim, figure, known, earlier, later }: Setting): boolean {
  if (figure.unit !== "money") return false;
  const { clause } = wordingOf(claim);
  return [...earlier, ...later].some(({ claim: { statement, end }, figure: { unit, value } }) => {
    if (statement !== claim.statement || unit !== "plain" || value <= 1) return false;
    const noun = nounAfter(statement.text, end);
    const isNamed = ({ slot }: Fact) => {
      const { terms } = meaningOf(slot?.key ?? "");
      return (
        terms.some((term) => noun?.startsWith(term)) || (terms.length > 1 && terms.every((one) => isIn(clause, one)))
      );
    };
    const each = Number((figure.value / value).toPrecision(12));
    return known.exactly(each, (fact) => isAlike(figure, quantityOf(fact)) && isNamed(fact)) !== undefined;
  });
}

/** Whether it is a count times an amount that the system prompt sets for what its clause names: a fee for each bag. */
export function isTariffed({ claim, figure, known }: Setting, counts: Quantity[]): boolean {
  const { clause } = wordingOf(claim);
  const isFactor = (fact: Fact) => counts.some(({ isCount, value }) => isCount && value * fact.size === figure.value);
  const isNamed = ({ field, start, end }: Fact) => {
    const beside = String(field.value).slice(Math.max(0, start - TARIFF_REACH), end + TARIFF_REACH / 2);
    return stemsIn(beside).some((stem) => clause.includes(stem));
  };
  const stated = known.origins.find(({ kind }) => kind === "system")?.numbers.slice(0, MOST_FACTS) ?? [];
  return stated.some((fact) => isFactor(fact) && quantityOf(fact).unit === "money" && isNamed(fact));
}
