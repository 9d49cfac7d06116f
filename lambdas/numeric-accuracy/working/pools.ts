import type { Figure } from "../../../core/figures/figure.js";
import { findFigures } from "../../../core/figures/find.js";
import { type Group, groupBy } from "../../../core/values/group.js";
import { isObject } from "../../../core/values/json.js";
import type { Claim } from "../claims/claims.js";
import { around, before, COMPUTED, isComparison, isGrandTotal, wordingOf } from "../claims/wording.js";
import { nounAfter, stemsIn } from "../claims/words.js";
import {
  type Count,
  type Fact,
  meaningOf,
  namesFor,
  type Origin,
  type Quantity,
  quantity,
  quantityOf,
  wordsFor,
} from "../evidence/facts.js";
import type { Known } from "../evidence/known.js";
import { namesIn } from "../evidence/records.js";
import { type Cell, MOST_FACTS, rankedCells, rowsOf } from "../evidence/rows.js";
import { digitsOf, isAlike } from "../lookup/match.js";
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

const LONGEST_RUN = 12;
const RECENT_MESSAGES = 3;
const TARIFF_REACH = 100;

const countOf = (value: number): Quantity => quantity(value, { isCount: true });

export const isCount = ({ unit, measure, scale, precision, value }: Figure): boolean =>
  unit === "plain" && !measure && scale === 1 && precision === 1 && Math.abs(value) < 100;

const asOperand = (figure: Figure): Quantity => (isCount(figure) ? countOf(figure.value) : figure);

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

const userMessages = ({ origins }: Known) => origins.filter(({ kind }) => kind === "user");
const saidByUser = (known: Known) => userMessages(known).slice(0, RECENT_MESSAGES).flatMap(countsIn);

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

/** The numbers of the latest results, or else of the user's messages, by how well the claim and the question describe them. */
export function cellsFor(setting: Setting): Cell[] {
  setting.cells ??= rankCells(setting);
  return setting.cells;
}

function rankCells({ claim, figure, earlier, later, known }: Setting): Cell[] {
  const { reported, question } = known;
  const said = `${around(claim)} ${question}`;
  // A document holds almost any number, so a short figure is worked out from its sentences only where the words say so.
  const mayUseProse = digitsOf(figure) > 3 || reported.length === 0 || COMPUTED.test(said);
  const rows = (reported.length > 0 ? reported : userMessages(known))
    .flatMap(rowsOf)
    .filter(({ facts }) => mayUseProse || facts[0]?.slot || facts.length > 1)
    .slice(0, MOST_FACTS / 2);
  const quoted = [...earlier, ...later].flatMap(({ fact }) => fact ?? []);
  const [clause = [], ...outer] = wordingOf(claim).rings;
  const own = clause.concat(said.toLowerCase().match(/\b[a-z]{1,3}&[a-z]\b|(?<=fy)\d{4}/g) ?? []);
  const others = stemsIn(question).concat(...outer, ...quoted.slice(0, 2).map(wordsFor));
  const weighted = (weight: number) => (word: string) => [word, /\d/.test(word) ? weight / 1.5 : weight] as const;
  const words = new Map([...others.map(weighted(0.4)), ...own.map(weighted(0.6))]);
  return rankedCells(rows, words, (fact) => (quoted.includes(fact) ? 3 : 0) + (fact.slot ? 1 : 0));
}

/** Each price of a list times the quantity that the user gave for it ("3 mugs"), or else the one beside it. */
function timesCounts(column: Cell[], said: Count[]): Quantity[] {
  const asked = ({ row }: Cell) => said.find(({ noun }) => noun && row.words.includes(noun))?.quantity.value;
  const beside = ({ fact, row }: Cell) => row.facts.find((one) => one !== fact && quantityOf(one).isCount)?.size;
  const countFor = column.some(asked) ? asked : beside;
  return column.flatMap((cell) => {
    const { value, unit, scale, currency, isCount } = quantityOf(cell.fact);
    const count = isCount ? undefined : countFor(cell);
    return count ? [quantity(value * count, { unit, scale, currency })] : [];
  });
}

const PART_OF_BILL = /total|tax|vat|ship|deliver|fee|discount|paid|rate|night|month|env[ií]o|frete|desc[uo]/i;
const isRound = (value: number) => value % 10 === 0;

/**
 * Sums of round amounts give nearly every round amount. Where a list has several, one goes into a round figure by itself
 * only if the words single it out. A figure that is simply "the total" treats every amount so, but for a bill's charges.
 */
export function withoutCrowd({ claim, figure }: Setting, cells: Cell[]): Cell[] {
  if (figure.unit !== "money" || figure.scale !== 1 || !isRound(figure.value)) return cells;
  const isTotal = isGrandTotal(claim);
  const isListed = ({ fact, row }: Cell) => fact.slot !== undefined && row.table.length > 1;
  const crowd = cells.filter(
    (cell) => isRound(cell.fact.size) && (isListed(cell) || (isTotal && !PART_OF_BILL.test(cell.fact.slot?.key ?? ""))),
  );
  if (crowd.length < 3 || isComparison(claim)) return cells;
  const least = Math.min(...crowd.map(({ score }) => score));
  // An item's quantity goes with its price.
  const isOfCrowd = (cell: Cell) => crowd.some((one) => one === cell || (one.row === cell.row && isListed(one)));
  return cells.filter((cell) => cell.score > least || !isOfCrowd(cell));
}

const MULTIPLIES = /rate|per|[^s]s$/i;

/** Beside an amount of money, a round field is one too and multiplies nothing, unless its key is a plural or a rate. */
function operandOf({ fact }: Cell, figure: Figure): Quantity {
  const own = quantityOf(fact);
  const isOpen = own.unit === "plain" && !own.measure && !own.isCount && fact.slot && !MULTIPLIES.test(fact.slot.key);
  return figure.unit === "money" && isOpen && isRound(own.value) ? quantity(own.value, { ...own, unit: "money" }) : own;
}

/** The cells that the words point at first, with the columns and rows that they are in. */
export function evidencePool(setting: Setting, counts: Quantity[]): Pool {
  const { earlier, later, known } = setting;
  const cells = cellsFor(setting);
  const quantities = (some: Cell[]) => some.map(({ fact }) => quantityOf(fact));
  const best = cells.slice(0, 40).filter(({ fact }) => !quantityOf(fact).isLabel);
  const said = saidByUser(known).filter(({ quantity }) => quantity.isCount);
  const inProse = quantities(cells.filter(({ fact }) => !fact.slot)).filter(({ unit }) => unit === "money");
  const groups = best.slice(0, 6).flatMap(({ fact, row }) => {
    const beside = row.facts.map(quantityOf);
    if (!fact.slot) return [beside, inProse.length <= LONGEST_RUN ? inProse : []];
    const column = cells.filter((one) => one.row.table === row.table && one.fact.slot?.key === fact.slot?.key);
    const named = column.filter(({ score }) => score > (column[0]?.score ?? 0) - 0.5);
    const spent = quantities(column).filter(({ value }) => value < 0);
    return [timesCounts(named, said), timesCounts(column, said), quantities(named), beside, quantities(column), spent];
  });
  const shown = [...earlier, ...later]
    .slice(0, 4)
    .flatMap(({ figure }) => (figure.unit === "money" ? [] : asOperand(figure)));
  const single = withoutCrowd(setting, best).map((cell) => operandOf(cell, setting.figure));
  return { operands: [...single.slice(0, 4), ...shown, ...counts, ...single.slice(4, 24)], groups };
}
