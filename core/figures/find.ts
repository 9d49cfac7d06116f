import { interleaved, type Range } from "../text/ranges.js";
import { matchesOf } from "../text/regexp.js";
import { affixesOf } from "./affixes.js";
import type { Figure, Reading } from "./figure.js";
import { findMoments, type WrittenMoment } from "./moments.js";
import { endOfGroups, isInCode, isInWord, isLabel, linksIn } from "./non-claims.js";
import { findSpelled } from "./number-words.js";
import { readerOf } from "./numerals.js";
import { measureAt } from "./units.js";

export type { Figure } from "./figure.js";

// A plain space groups digits only before a decimal comma or a euro sign: `3 100-watt bulbs` holds two numbers.
// A pattern that opens with a look-behind is scanned for eight times as slowly, so the point comes first.
export const DIGITS =
  /\d{1,3}(?: \d{3}){1,4}(?:,\d\d?(?!\d)|(?= ?€))|(?:\.(?<=[\s$(]\.))?\d+(?:[.,]\d+|['’\u00a0\u202f]\d{3}(?!\d))*/g;
const LONGEST = 40;
const RANGE = /^ ?(?:[-–]|to|a) ?$/;

/** The numeric claims of a text, in order. Dates, times, years, list numbers, markers and identifiers are none. */
export function findFigures(text: string): Figure[] {
  return findNumbers(text).filter((figure) => figure.claim);
}

/** The claims, and also the numbers that name something. Read evidence with this: `30-day` supports `30 days`. */
export const findNumbers = (text: string): Figure[] => numbersBeside(text, findMoments(text), true);

/** The numbers of a text whose dates and times have been found. `withYears` takes the year of "May 5, 2024" as one. */
export function numbersBeside(text: string, moments: WrittenMoment[], withYears = false): Figure[] {
  const figures = findInDigits(text, moments, withYears);
  const spelled = findSpelledNumbers(text);
  const all = spelled.length > 0 ? figures.concat(spelled).sort((a, b) => a.start - b.start) : figures;
  all.forEach((last, index) => {
    const first = all[index - 1];
    if (first && last.start - first.end <= 4 && RANGE.test(text.slice(first.end, last.start))) shareUnit(first, last);
  });
  return all;
}

function findInDigits(text: string, moments: WrittenMoment[], withYears: boolean): Figure[] {
  const written = matchesOf(DIGITS, text);
  if (written.length === 0) return [];
  const figures: Figure[] = [];
  const readingsIn = readerOf(text);
  const skipped = interleaved<Range>(linksIn(text), moments);
  let next = 0;
  let taken = 0;
  for (const { 0: digits, index } of written) {
    while ((skipped[next]?.end ?? Infinity) <= index) next++;
    if (index >= taken) taken = endOfGroups(text, index);
    if (index < taken || digits.length > LONGEST || isInCode(text, index)) continue;
    const range = skipped[next];
    if (range && range.start <= index && !(withYears && /^\d{4}$/.test(digits) && "readings" in range)) continue;
    const figure = figureAt(text, index, index + digits.length, readingsIn(digits), false);
    if (figure && !isInWord(text, figure)) figures.push(figure);
  }
  return figures;
}

/** The numbers that a text writes in words. */
export function findSpelledNumbers(text: string): Figure[] {
  const figures = findSpelled(text).map(({ start, end, value }) =>
    figureAt(text, start, end, [{ value, precision: 1 }], true),
  );
  return figures.filter((figure): figure is Figure => figure !== undefined && !isInWord(text, figure));
}

const PART = "half|third|quarter|fifth";
const ONE_OF = "an?(?= (?:hour|day|week|month|year|[mb]illion))";
const FRACTION = new RegExp(
  String.raw`\b(?:(half) an?|(\w+) and a half|${ONE_OF}|(?:(\w+)[- ](?=[tqf]))?(${PART})s?(?= of))\b`,
  "gi",
);
/** `FRACTION` is tried at every word, and most texts have none. */
const FRACTION_WORD = new RegExp(`${PART}|${ONE_OF}`, "i");
const PARTS: Record<string, number> = { half: 2, third: 3, quarter: 4, fifth: 5 };

/** "half an hour", "a week", "two and a half" and "two-thirds of", which support a figure in digits. */
export function findFractions(text: string): Figure[] {
  if (!FRACTION_WORD.test(text)) return [];
  const wholeOf = (word = "") => findSpelled(word)[0]?.value ?? (Number(word) || 1);
  return matchesOf(FRACTION, text).flatMap(({ 0: all, 1: half, 2: whole, 3: top, 4: part, index }) => {
    const value = part
      ? (100 * wholeOf(top)) / (PARTS[part.toLowerCase()] ?? 1)
      : half
        ? 0.5
        : wholeOf(whole) + (whole ? 0.5 : 0);
    const figure = figureAt(text, index, index + all.length, [{ value, precision: 1 }], true);
    return figure ? [part ? { ...figure, unit: "percent" as const } : figure] : [];
  });
}

/** The figure whose digits stand from `from` to `to`, with what is written around them. */
export function figureAt(
  text: string,
  from: number,
  to: number,
  readings: Reading[],
  spelled: boolean,
): Figure | undefined {
  const [likelier, other] = readings;
  if (!likelier) return undefined;
  const { start, end, unit, scale, currency, signed, negative, hedge } = affixesOf(text, from, to);
  const measure = unit === "plain" ? measureAt(text, end)?.measure : undefined;
  const factor = negative ? -scale : scale;
  const { value, precision } = times(likelier, factor);
  const claim = unit !== "plain" || scale !== 1 || signed || !isLabel(text, from, to);
  const alternative = other && times(other, factor);
  const duration = measure?.dimension === "time" ? measure.name : undefined;
  return {
    start,
    end,
    value,
    precision,
    unit,
    scale,
    currency,
    duration,
    measure,
    signed,
    spelled,
    hedge,
    alternative,
    claim,
  };
}

function times({ value, precision }: Reading, factor: number): Reading {
  // 1.1 * 1e9 is not 1100000000 in binary floating point.
  const scaled = Math.abs(factor) === 1 ? value * factor : Number((value * factor).toPrecision(15));
  return { value: scaled, precision: precision * Math.abs(factor) };
}

/** `5-10%` and `$1.2 to $1.5 billion` write the unit or the scale once for both ends. */
function shareUnit(first: Figure, last: Figure): void {
  const alike = first.value * last.scale < last.value * 10 * first.scale;
  // "rose 12% to $4.2 billion" is no range.
  if (!first.claim || !alike || (first.unit !== "plain" && first.unit !== last.unit)) return;
  if (first.scale === 1 && last.scale !== 1) Object.assign(first, times(first, last.scale), { scale: last.scale });
  if (first.unit !== "plain" || first.measure) return;
  Object.assign(first, { unit: last.unit, currency: last.currency, measure: last.measure });
}
