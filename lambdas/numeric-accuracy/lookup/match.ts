import { isWithin, type Range, rangesOf, sameCurrency } from "../../../core/figures/compare.js";
import type { Figure } from "../../../core/figures/figure.js";
import { converted, unitsLike } from "../../../core/figures/units.js";
import { type Fact, isOwnWords, isReported, type Quantity, quantityOf, scalesOf } from "../evidence/facts.js";
import type { Known } from "../evidence/known.js";

/** "1 hour" rounds 45 minutes, but is no conversion of it. */
const CONVERSION_ERROR = 0.05;

/** How many digits a figure shows, not counting zeros at either end. */
export function digitsOf({ value, precision }: Figure): number {
  let shown = Math.round(Math.abs(value) / precision);
  while (shown > 0 && shown % 10 === 0) shown /= 10;
  return shown === 0 ? 0 : String(shown).length;
}

/** The magnitudes that a figure can stand for. The decimals of a long one may have been cut off and not rounded. */
export function rangesFor(figure: Figure): Range[] {
  const mayBeCut =
    figure.precision < figure.scale && (figure.unit !== "money" || figure.scale > 1) && digitsOf(figure) > 2;
  const ranges = rangesOf(figure);
  return mayBeCut ? ranges.map(([low, high]) => [low, high + figure.precision * 0.499]) : ranges;
}

/** A conversion is often rounded to its tens: 18 inches are "460 mm". */
function onceConverted({ value }: Figure, ranges: Range[]): Range[] {
  return value % 10 === 0 ? ranges.map(([low, high]) => [low * 0.99, high * 1.01]) : ranges;
}

/** Whether the two can measure the same thing. A number with no unit can measure anything. */
export function isAlike(figure: Quantity, other: Quantity): boolean {
  const measure = other.isLoose && other.measure?.dimension !== figure.measure?.dimension ? undefined : other.measure;
  if (figure.measure && measure) return figure.measure.dimension === measure.dimension;
  if (figure.unit === "plain" && !figure.measure) return true;
  if (other.isCount && figure.unit !== "plain") return false;
  if (other.unit === "plain")
    return measure ? measure.name === "lb" && figure.currency === "GBP" : sameCurrency(figure.currency, other.currency);
  if (figure.measure) return figure.measure.name === "lb" && other.currency === "GBP";
  return figure.unit === other.unit && sameCurrency(figure.currency, other.currency);
}

/** What a known value may be multiplied by to give the figure: a heading's scale, one that nobody wrote, a fraction's 100. */
function factorsOf(figure: Figure, other: Quantity): number[] {
  if (figure.unit === "percent")
    return other.unit === "plain" &&
      Math.abs(other.value) <= 10 &&
      (other.value === 1 || !Number.isInteger(other.value))
      ? [100]
      : [];
  if (other.unit === "percent") return [0.01];
  // Working often leaves the scale out: "8,940 - 3,612".
  if (other.scale > 1) return figure.scale === 1 && digitsOf(figure) >= 3 ? [1 / other.scale] : [];
  if (other.scale < 1) return figure.unit === "plain" ? [1 / other.scale] : [];
  // A row may be in cents and say so only in its label.
  if (figure.scale < 1 && other.isBare && digitsOf(figure) >= 3) return [figure.scale];
  const scales = scalesOf(other);
  // "In USD millions, it is 5,466.31" moves to another scale and does not write it.
  if (figure.scale === 1 && digitsOf(figure) >= 3 && scales.some((scale) => scale > 1)) return [...scales, 1e-3, 1e3];
  if (scales.length > 0 || figure.scale <= 1 || !other.isBare) return scales;
  return digitsOf(figure) > 1 ? [figure.scale, 1e3, 1e6] : [figure.scale];
}

/** Whether the figure is the known value, rounded to the digits shown, in any unit and at any scale that it may have. */
export function agrees(figure: Figure, other: Quantity): boolean {
  // A cell that looks like a year may be an amount, but the year in a question or a query is none.
  const mayBeAmount = !other.isLabel || (other.isBare && (!other.origin || isReported(other.origin)));
  if (!isAlike(figure, other) || (!mayBeAmount && (figure.unit !== "plain" || figure.scale !== 1))) return false;
  // Most figures that agree are the very value.
  if (figure.value === other.value && figure.scale === 1 && (!figure.measure || figure.measure === other.measure))
    return true;
  const { measure } = figure;
  const isCount = figure.unit === "plain" && !measure && !figure.hedge && figure.precision === 1;
  // "4 stars" does not round 4.5.
  if (isCount && other.value < 10 && other.value % 1 === 0.5) return false;
  const ranges = rangesFor(figure);
  if (measure && other.measure && measure !== other.measure && measure.dimension === other.measure.dimension)
    return converted(other.value, other.measure, measure).some((value) => isConversion(figure, ranges, value));
  // Under "(in thousands)", a cell of 1,250,400 is not $1.25 million.
  const isHeaded =
    figure.unit === "money" && figure.scale > 1 && other.isBare && scalesOf(other).some((scale) => scale > 1);
  return (
    (!isHeaded && isWithin(ranges, other.value)) ||
    factorsOf(figure, other).some((factor) => isWithin(ranges, other.value * factor))
  );
}

function isConversion(figure: Figure, ranges: Range[], value: number): boolean {
  const isLoose = figure.hedge || figure.measure?.dimension === "temperature";
  const isClose = Math.abs(Math.abs(value / figure.value) - 1) <= CONVERSION_ERROR;
  return Boolean(isLoose || isClose) && isWithin(onceConverted(figure, ranges), value);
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

/** Whether a fact holds the figure's value, whatever it is about. */
export const holds = (fact: Fact, figure: Figure): boolean => agrees(figure, quantityOf(fact)) && !isOwnWords(fact);

/** The facts that hold the figure's value. The cheaper searches come first. */
export function matchesOf(figure: Figure, known: Known): Fact[] {
  const ranges = rangesFor(figure);
  const isMatch = (fact: Fact) => holds(fact, figure);
  const exact = known.within(ranges, isMatch);
  if (exact.length > 0) return exact;
  const others = inOtherUnits(figure, onceConverted(figure, ranges));
  const inDigits = known.within(others, isMatch);
  const isSayable = digitsOf(figure) <= 3 && Number.isInteger(figure.value * 2);
  return inDigits.length > 0 || !isSayable ? inDigits : known.within([...ranges, ...others], isMatch, "in words");
}
