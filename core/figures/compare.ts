import type { Figure, Reading } from "./figure.js";

/** The least and the greatest magnitude that a figure can stand for. */
export type Range = readonly [low: number, high: number];

/** How far `over 100` and `under 100` reach, as a share, before they stop describing a value. */
const BOUND_REACH = 0.25;
/** The most that trailing zeros can hide: `about 100` is not 140. */
const ROUNDEST = 0.1;

function rangeOf({ value, precision }: Reading, hedge: Figure["hedge"]): Range {
  const size = Math.abs(value);
  let place = precision;
  const divides = (unit: number) => size > 0 && Math.round(size / precision) % Math.round(unit / precision) === 0;
  // `$890,000,000` is as round as `$890M`, but a bare `$200` claims every digit.
  if (hedge || (precision === 1 && size >= 1e6)) while (place < size && divides(place * 10)) place *= 10;
  if (hedge && divides(place * 5)) place *= 5;
  const rounding = Math.max(precision / 2, Math.min(place / 2, size * (hedge ? ROUNDEST : ROUNDEST / 10)));
  const slack = rounding + size * 1e-12;
  if (hedge === "over") return [size - precision / 2, size + Math.max(place, size * BOUND_REACH)];
  if (hedge === "under") return [size - Math.max(slack, size * BOUND_REACH), size + precision / 2];
  return [size - slack, size + slack];
}

/** The magnitudes that round to the figure: one range for each way to read it. */
export function rangesOf(figure: Figure): Range[] {
  const range = rangeOf(figure, figure.hedge);
  return figure.alternative ? [range, rangeOf(figure.alternative, figure.hedge)] : [range];
}

export function isWithin(ranges: readonly Range[], value: number): boolean {
  const size = Math.abs(value);
  return ranges.some((range) => size >= range[0] && size <= range[1]);
}

/**
 * Whether the figure is `value` rounded to the digits shown, at the figure's scale: `85%` states 85.19 and `$1.2B`
 * states 1,234,000,000. A figure with no sign states a magnitude, as in "fell 3%".
 */
export function states(figure: Figure, value: number): boolean {
  if (figure.signed && figure.value * value < 0) return false;
  return isWithin(rangesOf(figure), value);
}

/** Whether two currencies can be the same one. `$` is any dollar or peso, and an unknown one is any at all. */
export function sameCurrency(a: string | undefined, b: string | undefined): boolean {
  if (!a || !b || a === b) return true;
  return (a === "$" || b === "$") && !/EUR|GBP|INR|CHF|¥/.test(a + b);
}

/** `24 days` is not `24 months`. A number with no unit of time may have any. */
function sameDuration(a: string | undefined, b: string | undefined): boolean {
  return !a || !b || a === b;
}

/** Whether a figure repeats one found in another text. A percentage may repeat a bare fraction: `85%` and `0.85`. */
export function restates(figure: Figure, source: Figure): boolean {
  const clash = figure.unit !== source.unit && figure.unit !== "plain" && source.unit !== "plain";
  if (clash || !sameCurrency(figure.currency, source.currency) || !sameDuration(figure.duration, source.duration))
    return false;
  const fraction = figure.unit === "percent" && source.unit === "plain" && source.precision < 1;
  return [source, source.alternative].some((reading) => {
    if (!reading) return false;
    // Prose gives a direction in words, so a source with no sign agrees with either.
    const value = source.signed ? reading.value : Math.abs(reading.value) * (figure.value < 0 ? -1 : 1);
    return states(figure, value) || (fraction && states(figure, value * 100));
  });
}
