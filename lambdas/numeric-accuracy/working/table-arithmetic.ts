import type { Figure } from "../../../core/figures/figure.js";
import { isObject } from "../../../core/values/json.js";
import { sum } from "../../../core/values/sum.js";
import { type Fact, quantityOf, scalesOf } from "../evidence/facts.js";
import type { Cell, Row } from "../evidence/rows.js";
import { cellsFor, withoutCrowd } from "./cells.js";
import { isCount, type Setting, type Shown } from "./pools.js";
import { mean, Search } from "./search.js";

/** Arithmetic on a table of amounts, which goes along a row or down a column and seldom across both. */

/** The chance of a stray hit. A ratio has few digits, and its working is seldom shown. */
const LUCK = { amount: 0.06, ratio: 0.3 };
const MOST_CELLS = 120;
const LIKELIEST = 8;
const DAYS = 365;

const isAmount = (fact: Fact) => !quantityOf(fact).isLabel && quantityOf(fact).isBare;

/** An amount with the others of its row. One that the text worked out stands in every column. */
interface Term {
  readonly value: number;
  readonly row: readonly number[];
  readonly column?: number;
  readonly score: number;
  /** How likely it is to be the whole that a share is taken of. */
  readonly whole: number;
  readonly table?: readonly Row[];
}

function termOf({ fact, row, column, score }: Cell): Term {
  const isFirst = row.table.find(({ facts }) => facts.length === row.facts.length && facts.every(isAmount)) === row;
  return {
    value: Math.abs(quantityOf(fact).value),
    row: row.facts.map((one) => quantityOf(one).value),
    column,
    score,
    whole: isFirst ? 3 : row.words.some((word) => /^(?:total|net)/.test(word)) ? 1.5 : 0,
    table: row.table,
  };
}

const inOneColumn = (a: Term, b: Term) => a.row !== b.row && (a.column ?? b.column) === (b.column ?? a.column);

/** The pairs of each column, the smaller first, and the likeliest pairs first. */
function pairsOf(terms: Term[], isRatio: boolean): [Term, Term][] {
  const scoreOf = (part: Term, whole: Term) =>
    part.score + whole.score + (isRatio ? whole.whole : (part.whole + whole.whole) / 3);
  const pairs = terms.flatMap((a) =>
    terms.filter((b) => a.value < b.value && inOneColumn(a, b)).map((b) => ({ a, b, score: scoreOf(a, b) })),
  );
  return pairs.sort((one, other) => other.score - one.score).map(({ a, b }) => [a, b]);
}

function alongRow({ value, row, column = 0 }: Term, unit: Figure["unit"]): number[] {
  const sizes = row.map(Math.abs);
  const others = sizes.filter((_, at) => at !== column && Math.abs(at - column) <= 2);
  if (unit === "percent") {
    const yearly = sizes.length > 2 ? ((sizes[0] ?? 0) / (sizes.at(-1) ?? 0)) ** (1 / (sizes.length - 1)) : 1;
    return [...others.map((other) => value / other - 1), yearly - 1, ...others.map((other) => value / other)];
  }
  const next = row[column + 1] ?? row[column - 1] ?? 0;
  const changes = [(row[column] ?? 0) - next, ...others.map((other) => value - other)];
  const totals = [row, [row[column] ?? 0, next], row.slice(0, 3)].flatMap((part) => [sum(part), mean(part)]);
  return [...changes, ...totals, ...(unit === "plain" ? others.map((other) => value / other) : [])];
}

/** The total and the mean of its column, where each row has as many cells. */
function downColumn({ table = [], row, column = 0 }: Term): number[] {
  const rows = table.filter(({ facts }) => facts.length === row.length && facts.every(isAmount));
  const values = rows.slice(0, 12).map(({ facts }) => quantityOf(facts[column] as Fact).value);
  return values.flatMap((_, at) => (at < 2 ? [] : [sum(values.slice(0, at + 1)), mean(values.slice(0, at + 1))]));
}

/** A share over several periods: of the whole's average, as an average, and as it changed. */
function overPeriods(part: Term, whole: Term): number[] {
  const average = ({ row, column = 0 }: Term) => Math.abs(mean(row.slice(column, column + 2)));
  const shares = part.row.map((value, at) => Math.abs(value / (whole.row[at] ?? Number.NaN)));
  const { column = 0 } = part;
  const change = (shares[column] ?? 0) - (shares[column + 1] ?? Number.NaN);
  return [part.value / average(whole), average(part) / whole.value, mean(shares), change];
}

type Method = [share: number, results: () => Iterable<number>];

function* each<T>(items: Iterable<T>, resultsOf: (item: T) => number[]): Iterable<number> {
  for (const item of items) yield* resultsOf(item);
}

function ratioMethods(pairs: [Term, Term][], { unit, value, measure }: Figure): Method[] {
  const stated = (share: number) =>
    measure ? share * DAYS : Math.abs(value) > (unit === "percent" ? 100 : 1) ? 1 / share : share;
  const ofPair = ([a, b]: [Term, Term]) => [stated(a.value / b.value), ...(b.whole > 2 ? [1 - a.value / b.value] : [])];
  return [
    [0.55, () => each(pairs, ofPair)],
    [0.2, () => each(pairs, (pair) => overPeriods(...pair).map(stated))],
  ];
}

/** Whether the figure follows from the cells of a table, the likeliest first, and from amounts that the text worked out. */
export function followsFromTable(setting: Setting): boolean {
  const { figure, earlier } = setting;
  // The fields of a JSON record are of many kinds, so only shares are taken of them.
  const isTabular = ({ slot }: Fact) => figure.unit === "percent" || !isObject(slot?.record.value);
  const amounts = withoutCrowd(setting, cellsFor(setting)).filter(
    ({ row, fact }) => row.facts.length > 1 && isAmount(fact) && isTabular(fact),
  );
  const [best] = amounts;
  if (!best) return false;
  const headed = scalesOf(quantityOf(best.fact));
  const inCells = ({ figure: { value, scale } }: Shown) => Math.abs(value) / (scale > 1 ? (headed[0] ?? scale) : 1);
  const worked = earlier.filter((one) => !one.fact && one.figure.unit !== "percent" && !isCount(one.figure));
  const shown = worked
    .slice(0, 3)
    .map(inCells)
    .map((value) => ({ value, row: [value], score: best.score + 1, whole: 0 }));
  const terms = [...shown, ...amounts.map(termOf).filter(({ whole }, at) => at < MOST_CELLS || whole > 2)];
  const isRatio = figure.unit === "percent" || (figure.unit === "plain" && figure.scale === 1 && figure.precision < 1);
  const search = new Search(figure, isRatio ? LUCK.ratio : LUCK.amount);
  search.scales =
    figure.unit === "percent" ? [100] : figure.scale > 1 && headed.length === 0 ? [figure.scale] : [1, ...headed];
  const pairs = pairsOf(terms, isRatio);
  const added = ([a, b]: [Term, Term]) => [b.value - a.value, b.value + a.value];
  const methods: Method[] = [[0.25, () => each(terms, (term) => alongRow(term, figure.unit))]];
  if (isRatio) methods.push(...ratioMethods(pairs, figure));
  if (figure.unit !== "percent")
    methods.push([0.1, () => each(terms.slice(0, LIKELIEST), downColumn)], [0.75, () => each(pairs, added)]);
  return methods.some(([share, results]) => {
    search.renew(share);
    for (const result of results()) {
      if (search.isOver) break;
      search.offer(result);
    }
    return search.isFound;
  });
}
