import type { Figure } from "../../../core/figures/figure.js";
import { converted } from "../../../core/figures/units.js";
import { sum } from "../../../core/values/sum.js";
import type { Quantity } from "../evidence/facts.js";
import { isAlike } from "../lookup/match.js";
import { mean, Search } from "./search.js";

/** Numbers that a figure may have been worked out from, the likeliest first. */
export interface Pool {
  readonly operands: readonly Quantity[];
  /** Parts that belong together, such as a column of a list. Their total and their mean are operands too. */
  readonly groups: readonly (readonly Quantity[])[];
  /** Figures in a row, of which a total takes in the first few. */
  readonly lists?: readonly (readonly Quantity[])[];
}

const MOST_OPERANDS = 24;
/** Each method may use this share of a search's luck. */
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

const distinct = (values: number[]) => [...new Set(values)].filter((value) => value !== 0).slice(0, MOST_OPERANDS);

function termsOf(figure: Figure, { operands, groups, lists = [] }: Pool, scale: number): Terms {
  const sized = ({ value, scale: own, measure }: Quantity) =>
    (measure && figure.measure && converted(value, measure, figure.measure)[0]) || (own > 1 ? value / scale : value);
  const isMeasured =
    figure.measure !== undefined && operands.some(({ measure }) => measure?.dimension === figure.measure?.dimension);
  // With an exchange rate at hand, an amount may be in any currency.
  const hasRate = operands.some(({ unit, value }) => unit === "plain" && !Number.isInteger(value) && value < 200);
  const kind = hasRate ? { ...figure, currency: undefined } : figure;
  const isAmount = (one: Quantity) =>
    one.unit !== "percent" &&
    (figure.unit === "percent" || (isAlike(kind, one) && (!isMeasured || one.measure !== undefined)));
  const parts = groups
    .map((group) => group.filter((one) => isAmount(one) || figure.unit === "percent").map(sized))
    .filter(({ length }) => length > 1);
  const columns = lists.map((list) => list.map((one) => Math.abs(sized(one))));
  for (let length = 2; columns.some((column) => column.length >= length); length++) {
    for (const column of columns) if (column.length >= length) parts.push(column.slice(0, length));
  }
  const isShare = ({ unit, value }: Quantity) => unit === "percent" || (unit === "plain" && value > 0 && value < 1);
  const shares = operands.filter(isShare).map(({ unit, value }) => Math.abs(value) / (unit === "percent" ? 100 : 1));
  // A field may hold a percentage without saying so.
  const rates = operands
    .slice(0, 4)
    .flatMap(({ unit, value, isBare }) =>
      unit === "plain" && isBare && value < 30 && !Number.isInteger(value) ? [value / 100] : [],
    );
  const counts = operands
    .filter((one) => one.unit === "plain" && one.value > 1 && one.scale === 1)
    .map(({ value }) => value);
  return {
    amounts: distinct(operands.filter(isAmount).map(sized)).filter((value) => value !== figure.value),
    totals: distinct(parts.map(sum)),
    means: distinct(parts.map(mean)),
    factors: distinct([
      ...counts.slice(0, 2),
      ...shares.slice(0, 3).flatMap((share) => [share, 1 + share, 1 - share]),
      ...counts.slice(2, 6),
      ...rates,
    ]),
    percentages: distinct(
      operands
        .filter(
          ({ unit, value, isBare }) => unit === "percent" || (unit === "plain" && isBare && Math.abs(value) <= 100),
        )
        .map(sized),
    ),
  };
}

/** Visits each pair once, those of the likeliest values first. */
function eachPair(values: number[], search: Search, visit: (a: number, b: number) => void): void {
  for (let far = 1; far < values.length && !search.isOver; far++) {
    for (let near = 0; near < far; near++) visit(values[near] as number, values[far] as number);
  }
}

type Method = (terms: Terms, search: Search, figure: Figure) => void;

const totals: Method = (terms, search) => {
  for (const total of terms.totals) search.offer(total);
};

const means: Method = (terms, search) => {
  for (const mean of terms.means) search.offer(mean);
};

const sums: Method = ({ amounts, totals, percentages }, search, { unit }) => {
  if (unit === "percent") for (const percentage of percentages) search.offer(100 - percentage);
  eachPair(unit === "percent" ? percentages : [...amounts, ...totals], search, (a, b) => {
    search.offer(a - b);
    search.offer(a + b);
    search.offer((a + b) / 2);
  });
};

const products: Method = ({ amounts, totals, factors }, search, { unit }) => {
  for (const amount of unit === "percent" ? [] : [...amounts, ...totals]) {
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
const twoSteps: Method = ({ amounts, totals, factors }, search, { unit }) => {
  if (unit === "percent") return;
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
  return ({ amounts, totals, factors }, search, { unit }) => {
    const values = unit === "percent" ? [] : [...totals.slice(0, 3), ...amounts.slice(0, 6)];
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

const SIMPLE = [totals, sharesOfTotals, sums, means, products, ratios];
const COMPOUND = [twoSteps, billsOf(2, false), billsOf(1), billsOf(2), billsOf(3)];

/** Whether arithmetic on one of the pools gives the figure, with at most `luck` as the chance of a stray hit. */
export function isDerived(figure: Figure, pools: (() => Pool)[], luck: number, depth: "simple" | "compound"): boolean {
  const read: { terms: Terms; scales: number[] }[] = [];
  const search = new Search(figure, luck);
  const finds = (method: Method, { terms, scales }: (typeof read)[number]) => {
    search.scales = scales;
    search.renew(SHARE);
    method(terms, search, figure);
    return search.isFound;
  };
  for (const poolOf of pools) {
    const pool = poolOf();
    const headed = pool.operands.find(({ scales }) => scales)?.scales?.() ?? [];
    const scale =
      headed.find((one) => one > 1) ??
      (figure.scale > 1 ? figure.scale : (pool.operands.find((one) => one.scale > 1)?.scale ?? 1));
    const scales = figure.unit === "percent" ? [1] : [...new Set([1, scale, ...headed])];
    const next = { terms: termsOf(figure, pool, scale), scales };
    if (SIMPLE.some((method) => finds(method, next))) return true;
    read.push(next);
  }
  return depth === "compound" && read.some((one) => COMPOUND.some((method) => finds(method, one)));
}
