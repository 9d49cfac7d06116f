import type { Figure } from "../../../core/figures/figure.js";
import { sum } from "../../../core/values/sum.js";
import { digitsOf, rangesFor } from "../lookup/match.js";

/** Results within this share of a figure show how densely arithmetic fills its neighbourhood. */
const NEIGHBOURHOOD = 0.25;
const MOST_TRIES = 3000;
const FIRST_TRIES = 45;

/**
 * Enough arithmetic gives any number. A search therefore counts its near misses, and gives up when so many have fallen
 * around the figure that a hit would be luck.
 */
export class Search {
  isFound = false;
  /** What the results on offer may be multiplied by. */
  scales: readonly number[] = [1];
  private readonly misses = new Set<number>();
  private readonly size: number;
  private readonly low: number;
  private readonly high: number;
  /** How many near misses make one stray hit likely. */
  private readonly crowd: number;
  /** What the figure is a multiple of: 100 for $1,300. */
  private readonly roundness: number;
  private missed = 0;
  private limit = 0;
  private tries = 0;

  /** `luck` is the chance of a stray hit that all of its methods together may run. */
  constructor(
    figure: Figure,
    private readonly luck: number,
  ) {
    [this.low, this.high] = rangesFor(figure)[0] ?? [0, 0];
    this.size = Math.abs(figure.value);
    this.roundness = 10 ** (Math.floor(Math.log10(this.size) + 1e-9) + 1 - digitsOf(figure));
    this.crowd = (this.size * NEIGHBOURHOOD * 2) / (this.high - this.low);
  }

  get isOver(): boolean {
    return this.isFound || this.missed > this.limit || this.tries > MOST_TRIES;
  }

  /** Gives the next method a share of the luck. A figure that any result could hit gets only the first few tries. */
  renew(share: number): void {
    const allowed = this.crowd * this.luck;
    this.limit = Math.min(this.missed + allowed * share, 1 + allowed);
    this.tries = allowed * share < 1 ? MOST_TRIES - FIRST_TRIES : 0;
  }

  offer(result: number): void {
    if (this.isOver) return;
    this.tries++;
    for (const scale of this.scales) {
      const value = Math.abs(result) * scale;
      if (value >= this.low && value <= this.high) this.isFound = true;
      else if (Math.abs(value - this.size) <= this.size * NEIGHBOURHOOD) this.miss(value);
    }
  }

  /** Round operands give round results, so a miss that is as round as the figure was much nearer to a hit. */
  private miss(value: number): void {
    const key = Math.round((value / this.size) * 1e7);
    if (this.misses.has(key)) return;
    this.misses.add(key);
    this.missed += value % this.roundness === 0 ? Math.max(1, Math.sqrt(this.roundness / (this.high - this.low))) : 1;
  }
}

export const mean = (values: readonly number[]): number => sum(values) / values.length;
