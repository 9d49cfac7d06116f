import type { Figure } from "../../../core/figures/figure.js";
import { converted } from "../../../core/figures/units.js";
import { sum } from "../../../core/values/sum.js";
import { around, isComparison } from "../claims/wording.js";
import { type Quantity, scalesOf } from "../evidence/facts.js";
import { isAlike } from "../lookup/match.js";
import type { Stated } from "../lookup/placement.js";
import { Search } from "./search.js";

/** Numbers that a figure may have been worked out from, the likeliest first. */
export interface Pool {
  readonly operands: readonly Quantity[];
  /** Parts that belong together, such as a column of a list. Their total and their mean are operands too. */
  readonly groups: readonly (readonly Quantity[])[];
  /** Figures in a row, of which a total takes in the first few. */
  readonly lists?: readonly (readonly Quantity[])[];
}

const MOST_OPERANDS = 24;
/** Each method may use this share of a search's luck, and a difference that the words ask for twice as much. */
const SHARE = 1 / 6;

/** A pool's numbers by the part that they can play. */
interface Terms {
  /** Those of the kind that the figure is, or is a ratio of. */
  readonly amounts: number[];
  readonly totals: number[];
  readonly means: number[];
  /** Counts, and each percentage as a share, a rise and a reduction. */
  readonly factors: number[];
  readonly percentages: number[];
}

interface Part {
  readonly total: number;
  readonly count: number;
}

/** The first few values that differ, without zero. */
function distinct(values: number[]): number[] {
  const kept: number[] = [];
  for (const value of values) if (value !== 0 && !kept.includes(value) && kept.push(value) === MOST_OPERANDS) break;
  return kept;
}

function factorsIn(operands: readonly Quantity[]): number[] {
  const [counts, shares, rates]: [number[], number[], number[]] = [[], [], []];
  operands.forEach(({ unit, value, scale, isBare }, at) => {
    const share = unit === "percent" ? Math.abs(value) / 100 : unit === "plain" && value > 0 && value < 1 ? value : 0;
    if (share) shares.push(share, 1 + share, 1 - share);
    if (unit !== "plain") return;
    if (value > 1 && scale === 1) counts.push(value);
    // A field may hold a percentage without saying so.
    if (at < 4 && isBare && value < 30 && !Number.isInteger(value)) rates.push(value / 100);
  });
  return distinct(counts.slice(0, 2).concat(shares.slice(0, 9), counts.slice(2, 6), rates));
}

/** The total of the first two values of each list, then of the first three, and so on, with how many went into it. */
function runningTotals(lists: number[][]): Part[] {
  const parts: Part[] = [];
  for (const list of lists) {
    let total = 0;
    list.forEach((value, at) => {
      total += value;
      if (at > 0) parts.push({ total, count: at + 1 });
    });
  }
  return parts.sort((a, b) => a.count - b.count);
}

function termsOf(figure: Figure, { operands, groups, lists = [] }: Pool, scale: number): Terms {
  const sized = ({ value, scale: own, measure }: Quantity) =>
    (measure && figure.measure && converted(value, measure, figure.measure)[0]) || (own > 1 ? value / scale : value);
  const isPercent = figure.unit === "percent";
  const isMeasured = figure.measure && operands.some(({ measure }) => measure?.dimension === figure.measure?.dimension);
  // With an exchange rate at hand, an amount may be in any currency.
  const hasRate = operands.some(({ unit, value }) => unit === "plain" && !Number.isInteger(value) && value < 200);
  const kind = hasRate ? { ...figure, currency: undefined } : figure;
  const isAmount = (one: Quantity) =>
    one.unit !== "percent" && (isPercent || (isAlike(kind, one) && (!isMeasured || one.measure)));
  const isPercentage = ({ unit, value, isBare }: Quantity) =>
    unit === "percent" || (unit === "plain" && isBare && Math.abs(value) <= 100);
  const parts = groups
    .map((group) => (isPercent ? group : group.filter(isAmount)))
    .filter(({ length }) => length > 1)
    .map((group) => ({ total: sum(group.map(sized)), count: group.length }))
    .concat(runningTotals(lists.map((list) => list.map((one) => Math.abs(sized(one))))));
  return {
    amounts: distinct(operands.filter(isAmount).map(sized)).filter((value) => value !== figure.value),
    totals: distinct(parts.map(({ total }) => total)),
    means: distinct(parts.map(({ total, count }) => total / count)),
    factors: isPercent ? [] : factorsIn(operands),
    percentages: isPercent ? distinct(operands.filter(isPercentage).map(sized)) : [],
  };
}

/** Visits each pair once, those of the likeliest values first. */
function eachPair(values: number[], search: Search, visit: (a: number, b: number) => void): void {
  for (let far = 1; far < values.length && !search.isOver; far++) {
    for (let near = 0; near < far && !search.isOver; near++) visit(values[near] as number, values[far] as number);
  }
}

type Method = (terms: Terms, search: Search, figure: Figure) => void;

const totals: Method = (terms, search) => {
  for (const total of terms.totals) search.offer(total);
};

const means: Method = ({ amounts, means, percentages }, search, { unit }) => {
  for (const mean of means) search.offer(mean);
  eachPair(unit === "percent" ? percentages : amounts, search, (a, b) => search.offer((a + b) / 2));
};

const differences: Method = ({ amounts, totals }, search, { unit }) => {
  if (unit !== "percent") eachPair([...amounts, ...totals], search, (a, b) => search.offer(a - b));
};

const sums: Method = ({ amounts, totals, percentages }, search, { unit }) => {
  for (const percentage of percentages) search.offer(100 - percentage);
  eachPair(unit === "percent" ? percentages : [...amounts, ...totals], search, (a, b) => {
    search.offer(a - b);
    search.offer(a + b);
  });
};

const products: Method = ({ amounts, totals, factors }, search) => {
  for (const amount of [...amounts, ...totals]) {
    if (search.isOver) return;
    for (const factor of factors) {
      search.offer(amount * factor);
      if (factor > 1) search.offer(amount / factor);
    }
  }
  // The whole of which the nearest amount is a share.
  for (const factor of factors.slice(0, 3)) if (factor < 1) search.offer((amounts[0] ?? 0) / factor);
};

const ratios: Method = ({ amounts, totals }, search, { unit, precision }) => {
  if (unit === "money" && precision >= 1) return;
  const whole = unit === "percent" ? 100 : 1;
  eachPair([...amounts.slice(0, 12), ...totals], search, (a, b) => {
    search.offer((a / b) * whole);
    search.offer((b / a) * whole);
    if (unit !== "percent") return;
    search.offer((a / b - 1) * 100);
    search.offer((b / a - 1) * 100);
  });
};

const sharesOfTotals: Method = ({ amounts, totals }, search, { unit }) => {
  for (const total of unit === "percent" ? totals.slice(0, 6).sort((a, b) => Math.abs(b) - Math.abs(a)) : []) {
    for (const part of [...totals.slice(0, 4), ...amounts.slice(0, 4)]) search.offer((part / total) * 100);
  }
};

/** Two steps: a sum or a difference, which is then multiplied or added to. */
const twoSteps: Method = ({ amounts, totals, factors }, search) => {
  const values = [...amounts.slice(0, 10), ...totals.slice(0, 6)];
  const finish = (result: number) => {
    for (const factor of factors) search.offer(result * factor);
    for (const other of values) {
      search.offer(result + other);
      search.offer(result - other);
    }
  };
  eachPair(values, search, (a, b) => {
    finish(a + b);
    finish(Math.abs(a - b));
  });
};

/** A bill: an amount times one or more counts and rates, with a charge added or taken off. */
function billsOf(steps: number, hasCharge = true): Method {
  return ({ amounts, totals, factors }, search) => {
    const values = [...totals.slice(0, 3), ...amounts.slice(0, 6)];
    const multiply = (result: number, from: number, left: number) => {
      for (let at = from; left > 0 && at < factors.length && !search.isOver; at++)
        multiply(result * (factors[at] as number), at + 1, left - 1);
      if (left > 0) return;
      search.offer(result);
      for (const other of hasCharge ? values : []) {
        search.offer(result + other);
        search.offer(result - other);
      }
    };
    for (const amount of values) multiply(amount, 0, steps);
  };
}

const PERIODS_A_YEAR: [RegExp, number][] = [
  [/\b(?:(?:a|per|each) month|monthly|mensual|mensal|al mes|ao mês)/i, 12],
  [/\b(?:(?:a|per|each) quarter|quarterly|trimestral)/i, 4],
  [/\b(?:(?:a|per|each) week|weekly|semanal)/i, 52],
  [/\b(?:(?:a|per|each) day|daily|di[aá]ri[oa])/i, 365],
];

/** A yearly rate for a shorter period, or that period's for a year, simple or compounded. */
function ratesOver(periods: number): Method {
  return ({ percentages }, search) => {
    for (const rate of percentages.slice(0, 4)) {
      for (const times of [1 / periods, periods]) {
        search.offer(rate * times);
        search.offer(((1 + rate / 100) ** times - 1) * 100);
      }
    }
  };
}

const SIMPLE = [totals, sharesOfTotals, sums, products, ratios];
const COMPOUND = [twoSteps, billsOf(2, false), billsOf(1), billsOf(2), billsOf(3)];

const AVERAGE = /averag|avg|\b(?:mean|median|typical|per|each)\b|promedio|m[eé]di[ao]/i;

/** A search through one pool after another, with at most `luck` as the chance of a stray hit in all of them. */
export class Derivation {
  private readonly figure: Figure;
  private readonly search: Search;
  /** The single operations, led by those that the words speak of. */
  private readonly simple = [...SIMPLE];
  private readonly pools: { terms: Terms; scales: number[] }[] = [];

  constructor({ claim, figure, known }: Stated, luck: number) {
    this.figure = figure;
    this.search = new Search(figure, luck);
    if (isComparison(claim)) this.simple.unshift(differences);
    for (const [words, periods] of figure.unit === "percent" ? PERIODS_A_YEAR : [])
      if (words.test(`${around(claim)} ${known.question}`)) this.simple.unshift(ratesOver(periods));
    // Accounts average two years' amounts without saying so.
    if (figure.scale > 1 || AVERAGE.test(`${around(claim)} ${known.question}`)) this.simple.unshift(means);
  }

  /** Whether one operation on the pool gives the figure. */
  inOneStep(pool: Pool): boolean {
    const { figure } = this;
    const open = pool.operands.find(({ origin }) => origin);
    const headed = open ? scalesOf(open) : [];
    const scale =
      headed.find((one) => one > 1) ??
      (figure.scale > 1 ? figure.scale : (pool.operands.find((one) => one.scale > 1)?.scale ?? 1));
    const scales = figure.unit === "percent" ? [1] : [...new Set([1, scale, ...headed])];
    const terms = termsOf(figure, pool, scale);
    this.pools.push({ terms, scales });
    return this.finds(this.simple, terms, scales);
  }

  /** Whether several operations on one of the pools that were tried give it. */
  inSeveralSteps(): boolean {
    if (this.figure.unit === "percent") return false;
    return this.pools.some(({ terms, scales }) => this.finds(COMPOUND, terms, scales));
  }

  private finds(methods: Method[], terms: Terms, scales: number[]): boolean {
    const { search, figure } = this;
    search.scales = scales;
    return methods.some((method) => {
      search.renew(method === differences ? SHARE * 2 : SHARE);
      method(terms, search, figure);
      return search.isFound;
    });
  }
}
