import { type Range, rangesOf, sameCurrency } from "../../core/figures/compare.js";
import type { Figure } from "../../core/figures/find.js";
import type { Claim } from "./claims.js";
import type { Fact } from "./facts.js";
import { factorsOf } from "./support.js";
import type { Operation } from "./vocabulary.js";

export interface Operand {
  value: number;
  unit: Fact["unit"];
  currency?: string;
  /** Orders it in time against another, so that a rise can be told from a fall. */
  period?: number;
  /** What a result of the same kind may be multiplied by: the scale of its table. */
  factors: number[];
}

export function sumOf(line: readonly { value: number }[]): number {
  return line.reduce((total, { value }) => total + value, 0);
}

export function isYearlyRate({ field }: Fact): boolean {
  return /^(?:apy|apr|yield|interest rat)$/.test(field.required.join(" "));
}

export function operandOf(fact: Fact, figure: Figure): Operand {
  const factors = figure.unit === "percent" ? [1] : factorsOf(figure, fact);
  // Below 1, a yearly rate may as well be a fraction.
  const unit = isYearlyRate(fact) && fact.value >= 1 ? "percent" : fact.unit;
  return { value: fact.value, unit, currency: fact.currency, period: fact.field.period, factors };
}

/** Results within this share of the figure show how crowded its neighbourhood is. */
const NEIGHBOURHOOD = 0.25;
/** The search ends when a match would be this likely by luck. */
const MOST_LUCK = 0.06;
const FREE_MISSES = 2;
const MOST_TRIES = 20_000;
const LONGEST_RUN = 12;

/**
 * Looks for arithmetic that gives a figure. Enough tries would give any number, so callers offer the likeliest operands
 * first, and the search stops once it has produced too many values near the figure for a match to mean anything.
 */
export class Search {
  found = false;
  private tries = 0;
  private readonly misses = new Set<number>();
  private readonly allowedMisses: number;
  private readonly ranges: Range[];
  private readonly size: number;
  private readonly unit: Fact["unit"];

  constructor(
    private readonly claim: Claim,
    private readonly operations: ReadonlySet<Operation>,
  ) {
    this.ranges = rangesOf(claim.figure);
    this.size = Math.abs(claim.figure.value);
    this.unit = claim.figure.unit;
    const [low, high] = this.ranges[0] ?? [0, 0];
    this.allowedMisses = Math.max(FREE_MISSES, (MOST_LUCK * 2 * NEIGHBOURHOOD * this.size) / (high - low));
  }

  get over(): boolean {
    return this.found || this.tries > MOST_TRIES || this.misses.size > this.allowedMisses;
  }

  /** Whether the words ask for the operation, or for none in particular. */
  private wants(operation: Operation): boolean {
    return this.operations.size === 0 || this.operations.has(operation);
  }

  offer(value: number, factors: readonly number[] = [1]): void {
    if (this.over) return;
    this.tries++;
    for (const factor of factors) {
      const size = Math.abs(value * factor);
      for (const [low, high] of this.ranges) this.found ||= size >= low && size <= high;
      if (Math.abs(size - this.size) <= this.size * NEIGHBOURHOOD) this.misses.add(size);
    }
  }

  private keepsUnit({ unit }: Operand): boolean {
    return unit === this.unit || unit === "plain" || this.unit === "plain";
  }

  /** Only a rate turns one currency into another. */
  private keepsCurrency({ currency }: Operand): boolean {
    return sameCurrency(this.claim.figure.currency, currency);
  }

  /** The sum, mean, difference, ratio and change of two values of one kind. */
  compare(a: Operand, b: Operand): void {
    this.tries++;
    if ((a.unit !== b.unit && a.unit !== "plain" && b.unit !== "plain") || !this.keepsCurrency(a)) return;
    const [from, to] =
      (a.period ?? Number.POSITIVE_INFINITY) <= (b.period ?? Number.POSITIVE_INFINITY) ? [a, b] : [b, a];
    const { direction } = this.claim;
    const dated = from.period !== to.period && from.value > 0 && to.value > 0;
    const rightWay = !dated || !direction || (to.value - from.value) * direction >= 0;
    if (this.keepsUnit(a) && this.keepsUnit(b) && (this.unit !== "percent" || Math.max(a.value, b.value) <= 100)) {
      const mixed = a.value * b.value < 0;
      if (this.wants("difference") && rightWay) this.offer(a.value - b.value, a.factors);
      if (this.wants("sum") || (mixed && this.wants("difference"))) this.offer(a.value + b.value, a.factors);
      if (this.operations.has("mean")) this.offer((a.value + b.value) / 2, a.factors);
    }
    if (this.unit === "money" || this.claim.figure.scale !== 1) return;
    const whole = this.unit === "percent" ? 100 : 1;
    if (this.unit === "percent" && rightWay && (this.wants("difference") || !this.operations.has("mean"))) {
      this.offer((to.value / from.value - 1) * 100);
      if (!dated || !direction) this.offer((from.value / to.value - 1) * 100);
    }
    if (this.operations.has("ratio") || (this.unit === "percent" ? !direction : this.operations.size === 0)) {
      this.offer((a.value / b.value) * whole);
      this.offer((b.value / a.value) * whole);
    }
  }

  /** An amount times or over a quantity or a rate, or with a percentage taken, added or removed. */
  scale(amount: Operand, by: Operand): void {
    this.tries++;
    if (this.unit === "percent" || amount.unit === "percent" || !this.keepsUnit(amount)) return;
    if (by.unit === "money" && (amount.unit !== "money" || this.unit !== "plain")) return;
    if (by.unit !== "money") {
      const rate = by.unit === "percent" ? by.value / 100 : by.value;
      if (rate === 1 || amount.value === 1) return;
      this.offer(amount.value * rate, amount.factors);
      if (by.unit === "percent" || rate < 1) {
        this.offer(amount.value * (1 + rate), amount.factors);
        this.offer(amount.value * (1 - rate), amount.factors);
      }
    }
    if (by.unit !== "percent") this.offer(amount.value / by.value, amount.factors);
  }

  /** The total and the mean of all the values. */
  total(line: readonly Operand[]): void {
    const [first] = line;
    if (!first || line.length < 2 || !this.keepsUnit(first) || !this.keepsCurrency(first)) return;
    this.tries += Math.min(line.length, 100);
    const sum = sumOf(line);
    if (this.wants("sum") || this.unit === "money") this.offer(sum, first.factors);
    if (this.wants("mean")) this.offer(sum / line.length, first.factors);
  }

  /** The totals and means of three or more neighbours. */
  runs(line: readonly Operand[]): void {
    for (let length = Math.min(line.length - 1, LONGEST_RUN); length > 2; length--) {
      for (let from = 0; from + length <= line.length && !this.over; from++)
        this.total(line.slice(from, from + length));
    }
  }

  pairs(line: readonly Operand[]): void {
    for (let gap = 1; gap < line.length; gap++) {
      for (let index = gap; index < line.length && !this.over; index++) {
        this.compare(line[index - gap] as Operand, line[index] as Operand);
      }
    }
  }
}
