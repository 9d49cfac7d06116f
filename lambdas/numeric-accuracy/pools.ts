import type { Figure } from "../../core/figures/figure.js";
import { groupBy } from "../../core/values/group.js";
import { memoByObject } from "../../core/values/memo.js";
import type { Claim } from "./claims.js";
import type { Pool } from "./derive.js";
import { type Fact, meaningOf, type Origin, type Quantity, quantityOf } from "./facts.js";
import { isAlike } from "./match.js";
import { namesFor, ringOf } from "./placement.js";
import { namesIn } from "./records.js";
import { type Cell, MOST_FACTS, type Row, rowsOf } from "./rows.js";
import { before, wordingOf } from "./wording.js";
import { stemsIn } from "./words.js";

/** A figure that the agent showed and that was not found wrong. */
export interface Shown {
  readonly claim: Claim;
  readonly figure: Figure;
  /** The fact that it quotes. */
  readonly fact?: Fact;
}

const LONGEST_RUN = 12;
const TARIFF_REACH = 100;

export const countOf = (value: number): Quantity => ({ value, unit: "plain", scale: 1, isCount: true });

export const isCount = ({ unit, measure, scale, precision, value }: Figure): boolean =>
  unit === "plain" && !measure && scale === 1 && precision === 1 && Math.abs(value) < 100;

export const asOperand = (figure: Figure): Quantity => (isCount(figure) ? countOf(figure.value) : figure);

const labelOf = ({ claim, fact }: Shown) => fact?.slot?.key ?? stemsIn(wordingOf(claim).lead).at(-1) ?? "";

/** What the text shows around a figure. `earlier` and `later` lead away from it. */
export function shownPool(figure: Figure, earlier: Shown[], later: Shown[], counts: Quantity[]): Pool {
  const alike = (shown: Shown[]) =>
    shown.filter((one) => one.figure.unit === figure.unit && isAlike(figure, one.figure));
  // A total adds up the figures before or after it, or those among them that are in one column.
  const lists = [alike(earlier), alike(later)].flatMap((side) => {
    const columns = [
      ...groupBy(side, labelOf).values(),
      side.filter(({ fact }) => !fact),
      ...[-1, 1].map((step) => side.filter((one, at) => side[at + step]?.claim.statement !== one.claim.statement)),
    ];
    return [side, side.slice(1), ...columns.filter(({ length }) => length > 1 && length < side.length), side.slice(2)];
  });
  const nearest = [...earlier.slice(0, 3), ...later.slice(0, 2), ...earlier.slice(3), ...later.slice(2)];
  return {
    operands: [...nearest.map((one) => asOperand(one.figure)), ...counts],
    groups: [],
    lists: lists.map((list) => list.slice(0, LONGEST_RUN).map((one) => one.figure)),
  };
}

const TOTAL = /^[\s*_|]*(?:[a-z]+ )?total(?: [a-z]+)?[\s*_|:]*$/i;
/** A line that is not simply added to the others. */
const ADJUSTS =
  /total|discount|descuento|desconto|credit|paid|refund|card|balance|\bless|\boff\b|origin|current|new|old|each|\bper\b|[-−]\s?[$€£]?\d+\.|[-−][$€£]|\d ?[x×]|[x×] ?\d/i;

/** The amounts of the list that a line "Total: …" closes, if each of its items has one and is simply added. */
export function listedParts(claim: Claim, earlier: Shown[]): Figure[] | undefined {
  if (!TOTAL.test(before(claim)) || /\bnew\b/i.test(before(claim))) return undefined;
  const parts: Figure[] = [];
  let line = claim.statement.previous;
  for (; line?.sentence.block.kind === "item"; line = line.previous) {
    const part = earlier[parts.length];
    if (
      line.claims.length !== 1 ||
      part?.claim.statement !== line ||
      part.figure.unit !== "money" ||
      ADJUSTS.test(line.sentence.text)
    )
      return undefined;
    parts.push(part.figure);
  }
  return parts.length > 1 && earlier.length === parts.length ? parts : undefined;
}

/** Each price of a list times the quantity that the conversation gives for it ("3 mugs"), or else the one beside it. */
function timesCounts(column: Cell[], ordered: ReadonlyMap<string, number>): Quantity[] {
  const asked = ({ fact }: Cell) =>
    namesIn(fact.slot?.record.value)
      .map(({ stems }) => ordered.get(stems.at(-1) ?? ""))
      .find(Boolean);
  const beside = ({ fact, row }: Cell) => row.facts.find((one) => one !== fact && quantityOf(one).isCount)?.size;
  const countFor = column.some(asked) ? asked : beside;
  return column.flatMap((cell) => {
    const { value, unit, scale, currency, isCount } = quantityOf(cell.fact);
    const count = isCount ? undefined : countFor(cell);
    return count ? [{ value: value * count, unit, scale, currency }] : [];
  });
}

/** The columns of a result's short lists, whole and by the name that their records start with. */
const shortListsOf = memoByObject((origin: Origin): Fact[][] => {
  const tables = new Set(rowsOf(origin).map(({ table }) => table));
  const columnsOf = (table: Row[]) =>
    table.length > 1 && table.length <= LONGEST_RUN && table[0]?.facts[0]?.slot
      ? [
          ...groupBy(
            table.flatMap(({ facts }) => facts),
            ({ slot }) => slot?.key,
          ).values(),
        ]
      : [];
  const kinds = (column: Fact[]) =>
    column.length > 2 ? [...groupBy(column, (fact) => namesFor(fact)[0]?.written).values()] : [];
  return [...tables]
    .flatMap(columnsOf)
    .flatMap((column) => [column, ...kinds(column)])
    .filter(({ length }) => length > 1);
});

/** The parts that the evidence groups, such as the legs of a trip. Those that the claim's words name come first. */
export function groupedPool(claim: Claim, origins: Origin[], counts: Quantity[]): Pool {
  const wording = wordingOf(claim);
  const isNamed = (fact: Fact) =>
    namesIn(fact.slot?.record.value).some((name) => name.isLabel && ringOf(name, wording) < 4);
  const scoreOf = (list: Fact[]) =>
    list.filter(isNamed).length / list.length +
    meaningOf(list[0]?.slot?.key ?? "").terms.filter((term) => wording.nearest.has(term)).length / 4;
  const ranked = origins
    .flatMap(shortListsOf)
    .slice(0, MOST_FACTS)
    .map((list) => ({ list, score: scoreOf(list) }))
    .sort((a, b) => b.score - a.score);
  return {
    operands: counts.filter(({ isCount }) => isCount),
    groups: ranked.slice(0, 40).map(({ list }) => list.map(quantityOf)),
  };
}

/** Whether it is a count times an amount that the system prompt sets for what its clause names, such as a fee for each bag. */
export function isTariffed(claim: Claim, figure: Figure, origins: Origin[], counts: Quantity[]): boolean {
  const [clause = []] = wordingOf(claim).rings;
  const isFactor = (fact: Fact) => counts.some(({ isCount, value }) => isCount && value * fact.size === figure.value);
  const isNamed = ({ field, start, end }: Fact) =>
    stemsIn(String(field.value).slice(Math.max(0, start - TARIFF_REACH), end + TARIFF_REACH / 2)).some((stem) =>
      clause.includes(stem),
    );
  const stated = origins.find(({ kind }) => kind === "system")?.numbers.slice(0, MOST_FACTS) ?? [];
  return (
    figure.unit === "money" &&
    stated.some((fact) => isFactor(fact) && quantityOf(fact).unit === "money" && isNamed(fact))
  );
}

/** How many items the lists of the latest calls have: a fare is paid for each passenger. */
export function lengthsIn(origins: Origin[]): Quantity[] {
  const lengths = new Set<number>();
  for (const { fields } of origins) {
    for (const { parent } of fields.slice(0, MOST_FACTS)) {
      const list = parent?.parent;
      if (typeof list?.key === "string" && Array.isArray(list.value) && !list.parent?.parent)
        lengths.add(list.value.length);
    }
  }
  return [...lengths]
    .filter((length) => length > 1)
    .slice(0, 3)
    .map(countOf);
}

/** The numbers of the evidence that the words point at first, with the columns and rows that they are in. */
export function evidencePool(cells: Cell[], counts: Quantity[], ordered: ReadonlyMap<string, number>): Pool {
  const quantities = (some: Cell[]) => some.map(({ fact }) => quantityOf(fact));
  const best = cells
    .slice(0, 40)
    .filter(({ fact }) => !quantityOf(fact).isLabel)
    .slice(0, 24);
  const groups = best.slice(0, 6).flatMap(({ fact, row }) => {
    const beside = row.facts.map(quantityOf);
    if (!fact.slot) return [beside];
    const column = cells.filter((one) => one.row.table === row.table && one.fact.slot?.key === fact.slot?.key);
    const named = column.filter(({ score }) => score > (column[0]?.score ?? 0) - 0.5);
    const spent = quantities(column).filter(({ value }) => value < 0);
    return [
      timesCounts(named, ordered),
      timesCounts(column, ordered),
      quantities(named),
      beside,
      quantities(column),
      spent,
    ];
  });
  return { operands: [...quantities(best.slice(0, 4)), ...counts, ...quantities(best.slice(4))], groups };
}
