import { scaleOf } from "../../core/figures/affixes.js";
import { type Figure, findNumbers } from "../../core/figures/find.js";
import type { Fact, Origin, Row } from "./facts.js";
import type { FactIndex } from "./ledger.js";
import { isYear, wordsOf } from "./words.js";

const SCALE_NOTE =
  /(?<![\d.] ?)\b(thousand|million|billion|miles(?= de)|millones|milhares|milhões|bilhões)|(?:[$€£]|\b(?:USD|EUR|RMB) ?)['’]?(m|mn|bn|k)\b|(?<!\d)['’$€£]000/gi;
const MOST_HEADINGS = 4;

/** Remembers notes such as "in thousands", "$m" and "€'000". */
export function noteScales(origin: Origin, text: string): void {
  for (const [, word, letter] of text.matchAll(SCALE_NOTE)) origin.scales.add(scaleOf(word ?? letter ?? "k"));
}

/** Adds a number that was found in text, under each way to read it. */
export function addFigure(
  ledger: FactIndex,
  figure: Figure,
  place: Pick<Fact, "row" | "field" | "written" | "form"> & Partial<Fact>,
): void {
  const { value, unit, currency, duration, signed, scale, alternative } = figure;
  const fact = { value, unit, currency, duration, directed: signed, scaled: scale !== 1, ...place };
  ledger.add(fact);
  // With nothing to tell, `1,234` is a thousand and more; `1.234` may be either.
  if (alternative && Math.abs(alternative.value) > Math.abs(value)) {
    ledger.add({ ...fact, value: alternative.value, incidental: true });
  }
}

/** The number that a cell or a JSON string is, with at most a short unit beside it. Accountants bracket a negative. */
export function numberOfCell(cell: string): Figure | undefined {
  if (cell.length > 40 || !/\d/.test(cell)) return undefined;
  const bracketed = /^[$€£\s]*\([$€£\s]*[\d.,]+\s*%?\)\s*%?$/.test(cell);
  const text = bracketed ? cell.replace(/[()]/g, "") : cell.replace(/([$€£])\s+/, "$1");
  const [figure, other] = findNumbers(text);
  if (!figure || other || /[\p{L}#]/u.test(text.slice(0, figure.start)) || text.length - figure.end > 8)
    return undefined;
  if (!bracketed) return figure;
  const alternative = figure.alternative && { ...figure.alternative, value: -figure.alternative.value };
  return { ...figure, value: -figure.value, alternative, claim: true };
}

/** Reads a grid whose leading lines without amounts are its headings, and whose text cells name their line. */
export function readTable(ledger: FactIndex, origin: Origin, grid: string[][], parent?: Row): void {
  const lines = grid.map((cells) => cells.map((cell) => cell.replace(/\*\*/g, "").trim()));
  const siblings: Row[] = [];
  let headings: string[] = [];
  let [headingLines, inBody] = [0, false];
  for (const cells of lines) {
    for (const cell of cells) noteScales(origin, cell);
    const numbers = cells.map((cell, column) => {
      const number = numberOfCell(cell);
      const isKey = column === 0 && cells.length > 1 && (isYear(cell) || /^(?:id|#|no\.?)$/i.test(headings[0] ?? ""));
      return isKey ? undefined : number;
    });
    const hasAmounts = numbers.some((number) => number?.claim);
    if (!hasAmounts && cells.slice(1).some(Boolean) && (!inBody || cells.some(isYear))) {
      if (inBody) [headings, headingLines, inBody] = [[], 0, false];
      if (headingLines++ < MOST_HEADINGS)
        headings = cells.map((cell, column) => `${headings[column] ?? ""} ${cell}`.trim());
    }
    inBody ||= hasAmounts;
    // A footnote's mark is no part of a name.
    const labels = cells.filter((cell, column) => cell && !numbers[column]).map((cell) => cell.replace(/\(\d\)$/, ""));
    const row = ledger.row(origin, hasAmounts ? labels : [], parent, hasAmounts ? siblings : undefined);
    if (row.topic.length === 0) row.topic = wordsOf(labels[0] ?? "").map((word) => word.stem);
    cells.forEach((cell, column) => {
      const number = numbers[column];
      // A line that leaves out the corner cell has its headings one place to the left.
      const heading = headings[column - Math.max(0, cells.length - headings.length)] || `column ${column + 1}`;
      const field = ledger.keyed(heading);
      const inLabel = number ? [] : findNumbers(cell);
      if (number) addFigure(ledger, number, { row, field, written: cell, form: "cell", incidental: !hasAmounts });
      for (const figure of inLabel) {
        const written = cell.slice(figure.start, figure.end);
        addFigure(ledger, figure, { row, field: ledger.keyed(""), written, form: "prose", incidental: true });
      }
    });
  }
}
