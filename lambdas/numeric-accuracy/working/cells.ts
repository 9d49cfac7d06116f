import type { Figure } from "../../../core/figures/figure.js";
import { around, COMPUTED, isComparison, isGrandTotal, wordingOf } from "../claims/wording.js";
import { stemsIn } from "../claims/words.js";
import { type Count, type Quantity, quantity, quantityOf, wordsFor } from "../evidence/facts.js";
import { type Cell, MOST_FACTS, rankedCells, rowsOf } from "../evidence/rows.js";
import { digitsOf } from "../lookup/match.js";
import type { Pool } from "./derive.js";

import { asOperand, LONGEST_RUN, type Setting, saidByUser, userMessages } from "./pools.js";

/** The numbers of the latest results, or else of the user's messages, by how well the claim and the question describe them. */
export function cellsFor(setting: Setting): Cell[] {
  setting.cells ??= rankCells(setting);
  return setting.cells;
}

function rankCells({ claim, figure, earlier, later, known }: Setting): Cell[] {
  const { reported, question } = known;
  const said = `${around(claim)} ${question}`;
  // A document holds almost any number, so a short figure is worked out from its sentences only where the words say so.
  const mayUseProse = digitsOf(figure) > 3 || reported.length === 0 || COMPUTED.test(said);
  const rows = (reported.length > 0 ? reported : userMessages(known))
    .flatMap(rowsOf)
    .filter(({ facts }) => mayUseProse || facts[0]?.slot || facts.length > 1)
    .slice(0, MOST_FACTS / 2);
  const quoted = [...earlier, ...later].flatMap(({ fact }) => fact ?? []);
  const [clause = [], ...outer] = wordingOf(claim).rings;
  const own = clause.concat(said.toLowerCase().match(/\b[a-z]{1,3}&[a-z]\b|(?<=fy)\d{4}/g) ?? []);
  const others = stemsIn(question).concat(...outer, ...quoted.slice(0, 2).map(wordsFor));
  const weighted = (weight: number) => (word: string) => [word, /\d/.test(word) ? weight / 1.5 : weight] as const;
  const words = new Map([...others.map(weighted(0.4)), ...own.map(weighted(0.6))]);
  return rankedCells(rows, words, (fact) => (quoted.includes(fact) ? 3 : 0) + (fact.slot ? 1 : 0));
}

/** Each price of a list times the quantity that the user gave for it ("3 mugs"), or else the one beside it. */
function timesCounts(column: Cell[], said: Count[]): Quantity[] {
  const asked = ({ row }: Cell) => said.find(({ noun }) => noun && row.words.includes(noun))?.quantity.value;
  const beside = ({ fact, row }: Cell) => row.facts.find((one) => one !== fact && quantityOf(one).isCount)?.size;
  const countFor = column.some(asked) ? asked : beside;
  return column.flatMap((cell) => {
    const { value, unit, scale, currency, isCount } = quantityOf(cell.fact);
    const count = isCount ? undefined : countFor(cell);
    return count ? [quantity(value * count, { unit, scale, currency })] : [];
  });
}

const PART_OF_BILL = /total|tax|vat|ship|deliver|fee|discount|paid|rate|night|month|env[ií]o|frete|desc[uo]/i;
const isRound = (value: number) => value % 10 === 0;

/**
 * Sums of round amounts give nearly every round amount. Where a list has several, one goes into a round figure by itself
 * only if the words single it out. A figure that is simply "the total" treats every amount so, but for a bill's charges.
 */
export function withoutCrowd({ claim, figure }: Setting, cells: Cell[]): Cell[] {
  if (figure.unit !== "money" || figure.scale !== 1 || !isRound(figure.value)) return cells;
  const isTotal = isGrandTotal(claim);
  const isListed = ({ fact, row }: Cell) => fact.slot !== undefined && row.table.length > 1;
  const crowd = cells.filter(
    (cell) => isRound(cell.fact.size) && (isListed(cell) || (isTotal && !PART_OF_BILL.test(cell.fact.slot?.key ?? ""))),
  );
  if (crowd.length < 3 || isComparison(claim)) return cells;
  const least = Math.min(...crowd.map(({ score }) => score));
  // An item's quantity goes with its price.
  const crowded = new Set(crowd.map((cell) => (isListed(cell) ? cell.row : cell)));
  return cells.filter((cell) => cell.score > least || !(crowded.has(cell) || crowded.has(cell.row)));
}

const MULTIPLIES = /rate|per|[^s]s$/i;

/** Beside an amount of money, a round field is one too and multiplies nothing, unless its key is a plural or a rate. */
function operandOf({ fact }: Cell, figure: Figure): Quantity {
  const own = quantityOf(fact);
  const isOpen = own.unit === "plain" && !own.measure && !own.isCount && fact.slot && !MULTIPLIES.test(fact.slot.key);
  return figure.unit === "money" && isOpen && isRound(own.value) ? quantity(own.value, { ...own, unit: "money" }) : own;
}

/** The cells that the words point at first, with the columns and rows that they are in. */
export function evidencePool(setting: Setting, counts: Quantity[]): Pool {
  const { earlier, later, known } = setting;
  const cells = cellsFor(setting);
  const quantities = (some: Cell[]) => some.map(({ fact }) => quantityOf(fact));
  const best = cells.slice(0, 40).filter(({ fact }) => !quantityOf(fact).isLabel);
  const said = saidByUser(known).filter(({ quantity }) => quantity.isCount);
  const inProse = quantities(cells.filter(({ fact }) => !fact.slot)).filter(({ unit }) => unit === "money");
  const groups = best.slice(0, 6).flatMap(({ fact, row }) => {
    const beside = row.facts.map(quantityOf);
    if (!fact.slot) return [beside, inProse.length <= LONGEST_RUN ? inProse : []];
    const column = cells.filter((one) => one.row.table === row.table && one.fact.slot?.key === fact.slot?.key);
    const named = column.filter(({ score }) => score > (column[0]?.score ?? 0) - 0.5);
    const spent = quantities(column).filter(({ value }) => value < 0);
    return [timesCounts(named, said), timesCounts(column, said), quantities(named), beside, quantities(column), spent];
  });
  const shown = [...earlier, ...later]
    .slice(0, 4)
    .flatMap(({ figure }) => (figure.unit === "money" ? [] : asOperand(figure)));
  const single = withoutCrowd(setting, best).map((cell) => operandOf(cell, setting.figure));
  return { operands: [...single.slice(0, 4), ...shown, ...counts, ...single.slice(4, 24)], groups };
}
