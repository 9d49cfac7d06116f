import { type Range, rangesOf, sameCurrency } from "../../../core/figures/compare.js";
import type { Figure } from "../../../core/figures/figure.js";
import { converted, unitsLike } from "../../../core/figures/units.js";
import type { Evidence } from "../evidence/evidence.js";
import { type Fact, isOwnWords, type Quantity, quantityOf } from "../evidence/facts.js";
import type { Sizes } from "../evidence/shelves.js";

const MOST_MATCHES = 24;
/** "1 hour" rounds 45 minutes, but is no conversion of it. */
const CONVERSION_ERROR = 0.05;

/** How many digits a figure shows, not counting zeros at either end. */
export function digitsOf({ value, precision }: Figure): number {
  return String(Math.round(Math.abs(value) / precision)).replace(/0+$/, "").length;
}

/** The magnitudes that a figure can stand for. The decimals of a long one may have been cut off and not rounded. */
export function rangesFor(figure: Figure): Range[] {
  const mayBeCut =
    figure.precision < figure.scale && (figure.unit !== "money" || figure.scale > 1) && digitsOf(figure) > 2;
  return rangesOf(figure).map(([low, high]) => [low, mayBeCut ? high + figure.precision * 0.499 : high]);
}

/** A conversion is often rounded to its tens: 18 inches are "460 mm". */
function onceConverted({ value }: Figure, ranges: Range[]): Range[] {
  return value % 10 === 0 ? ranges.map(([low, high]) => [low * 0.99, high * 1.01]) : ranges;
}

/** Whether the two can measure the same thing. A number with no unit can measure anything. */
export function isAlike(figure: Quantity, known: Quantity): boolean {
  const measure = known.isLoose && known.measure?.dimension !== figure.measure?.dimension ? undefined : known.measure;
  if (figure.measure && measure) return figure.measure.dimension === measure.dimension;
  if (figure.unit === "plain" && !figure.measure) return true;
  if (known.isCount && figure.unit !== "plain") return false;
  if (known.unit === "plain")
    return measure ? measure.name === "lb" && figure.currency === "GBP" : sameCurrency(figure.currency, known.currency);
  if (figure.measure) return figure.measure.name === "lb" && known.currency === "GBP";
  return figure.unit === known.unit && sameCurrency(figure.currency, known.currency);
}

/** What a known value may be multiplied by to give the figure: a heading's scale, one that nobody wrote, a fraction's 100. */
function factorsOf(figure: Figure, known: Quantity): number[] {
  if (figure.unit === "percent")
    return known.unit === "plain" &&
      Math.abs(known.value) <= 10 &&
      (known.value === 1 || !Number.isInteger(known.value))
      ? [100]
      : [];
  if (known.unit === "percent") return [0.01];
  // Working often leaves the scale out: "8,940 - 3,612".
  if (known.scale > 1) return figure.scale === 1 && digitsOf(figure) >= 3 ? [1 / known.scale] : [];
  if (known.scale < 1) return figure.unit === "plain" ? [1 / known.scale] : [];
  // A row may be in cents and say so only in its label.
  if (figure.scale < 1 && known.isBare && digitsOf(figure) >= 3) return [figure.scale];
  const scales = known.scales?.() ?? [];
  // "In USD millions, it is 5,466.31" moves to another scale and does not write it.
  if (figure.scale === 1 && digitsOf(figure) >= 3 && scales.some((scale) => scale > 1)) return [...scales, 1e-3, 1e3];
  if (scales.length > 0 || figure.scale <= 1 || !known.isBare) return scales;
  return digitsOf(figure) > 1 ? [figure.scale, 1e3, 1e6] : [figure.scale];
}

/** Whether the figure is the known value, rounded to the digits shown, in any unit and at any scale that it may have. */
export function agrees(figure: Figure, known: Quantity, ranges = rangesFor(figure)): boolean {
  if (!isAlike(figure, known) || (known.isLabel && (figure.unit !== "plain" || figure.scale !== 1) && !known.isBare))
    return false;
  // "4 stars" does not round 4.5.
  if (
    figure.unit === "plain" &&
    !figure.measure &&
    !figure.hedge &&
    known.value < 10 &&
    known.value % 1 === 0.5 &&
    figure.precision === 1
  )
    return false;
  const isStated = (value: number, within = ranges) =>
    within.some(([low, high]) => Math.abs(value) >= low && Math.abs(value) <= high);
  const { measure } = figure;
  if (measure && known.measure && measure !== known.measure && measure.dimension === known.measure.dimension) {
    const isClose = (value: number) =>
      figure.hedge ||
      measure.dimension === "temperature" ||
      Math.abs(Math.abs(value / figure.value) - 1) <= CONVERSION_ERROR;
    return converted(known.value, known.measure, measure).some(
      (value) => isStated(value, onceConverted(figure, ranges)) && isClose(value),
    );
  }
  // Under "(in thousands)", a cell of 1,250,400 is not $1.25 million.
  const isHeaded =
    figure.unit === "money" && figure.scale > 1 && known.isBare && known.scales?.().some((scale) => scale > 1);
  return (
    (!isHeaded && isStated(known.value)) || factorsOf(figure, known).some((factor) => isStated(known.value * factor))
  );
}

/** The ranges in which a source's digits would lie, in each unit that the figure could have been converted from. */
function inOtherUnits({ measure, value }: Figure, ranges: Range[]): Range[] {
  if (!measure) return [];
  const sign = value < 0 ? -1 : 1;
  return unitsLike(measure)
    .filter((unit) => unit !== measure)
    .flatMap((unit) =>
      ranges.flatMap(([low, high]) => {
        const [lows, highs] = [converted(low * sign, measure, unit), converted(high * sign, measure, unit)];
        return lows.map((one, at): Range => {
          const ends = [Math.abs(one), Math.abs(highs[at] ?? one)];
          return [one * (highs[at] ?? one) < 0 ? 0 : Math.min(...ends), Math.max(...ends)];
        });
      }),
    );
}

/** The latest fact that has the figure's very digits and holds its value. */
export function latestMatchOf(figure: Figure, evidence: Evidence, turn: number): Fact | undefined {
  const size = Math.abs(figure.value);
  return evidence.numbers.within(
    [size, size],
    turn,
    1,
    (fact) => agrees(figure, quantityOf(fact)) && !isOwnWords(fact),
  )[0];
}

/** The facts that hold the figure's value, whatever they are about. The cheaper searches come first. */
export function matchesOf(figure: Figure, evidence: Evidence, turn: number): Fact[] {
  const ranges = rangesFor(figure);
  const holds = (fact: Fact) => agrees(figure, quantityOf(fact), ranges) && !isOwnWords(fact);
  const search = (sizes: Sizes, within: Range[]) =>
    within.flatMap((range) => sizes.within(range, turn, MOST_MATCHES, holds));
  const exact = search(evidence.numbers, ranges);
  if (exact.length > 0) return exact;
  const others = inOtherUnits(figure, onceConverted(figure, ranges));
  const inDigits = search(evidence.numbers, others);
  const isSayable = digitsOf(figure) <= 3 && Number.isInteger(figure.value * 2);
  return inDigits.length > 0 || !isSayable ? inDigits : search(evidence.inWords(), [...ranges, ...others]);
}
