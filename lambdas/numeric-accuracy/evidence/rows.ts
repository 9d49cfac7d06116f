import { append } from "../../../core/values/group.js";
import { stemsIn } from "../claims/words.js";
import { type Fact, meaningOf, type Origin, ownNamesFor } from "./facts.js";
import { stemsOf } from "./records.js";

/** The numbers of a record, or in plain text a label and the numbers after it. A statement that lost its layout keeps those. */
export interface Row {
  readonly facts: Fact[];
  /** The stems of its label or its names. */
  readonly words: readonly string[];
  /** The rows of its list or table. */
  readonly table: Row[];
  /** In plain text, the years that stand over its columns. */
  readonly years?: readonly string[];
}

export const MOST_FACTS = 400;
const LABEL_REACH = 80;
const BETWEEN_CELLS = /^[^a-zA-ZÀ-ÿ.;:]{0,40}$/;
/** Two years with no more than a day and a month between them head columns. */
const LONGEST_HEAD = 24;

const isYear = ({ size, start, end }: Fact) => end - start === 4 && size >= 1990 && size < 2050;

function labelAround(text: string, from: number, { start, end }: Fact): readonly string[] {
  const lead = text.slice(Math.max(from, start - LABEL_REACH), start).replace(/[\s$(]+$/, "");
  return stemsIn(`${lead.split(/\n|\. /).at(-1)} ${text.slice(end, end + 24).split(/[\n.,\d]/, 1)[0]}`);
}

function inText(text: string, facts: Fact[]): Row[] {
  const rows: Row[] = [];
  let [table, heads, years]: [Row[], Fact[], string[]] = [[], [], []];
  let end = 0;
  for (const fact of facts) {
    if (isYear(fact)) {
      heads = fact.start - (heads.at(-1)?.end ?? 0) < LONGEST_HEAD ? [...heads.slice(-5), fact] : [fact];
      if (heads.length > 1) [table, years] = [[], heads.map(({ size }) => String(size))];
    } else if (end > 0 && BETWEEN_CELLS.test(text.slice(end, fact.start)) && (heads.at(-1)?.end ?? 0) < end) {
      rows.at(-1)?.facts.push(fact);
      end = fact.end;
    } else {
      const row = { facts: [fact], words: labelAround(text, end, fact), table, years };
      rows.push(row);
      table.push(row);
      end = fact.end;
    }
  }
  return rows;
}

/** The rows of a result, a source or a message. */
export function rowsOf(origin: Origin): Row[] {
  if (origin.rows) return origin.rows;
  origin.rows = rowsAmong(origin.numbers);
  for (const row of origin.rows) for (const fact of row.facts) fact.row = row;
  return origin.rows;
}

function rowsAmong(numbers: Fact[]): Row[] {
  const records = new Map<unknown, Row>();
  const tables = new Map<unknown, Row[]>();
  const texts = new Map<Fact["field"], Fact[]>();
  for (const fact of numbers.slice(0, MOST_FACTS)) {
    const record = fact.slot?.record;
    if (!record) append(texts, fact.field, fact);
    else if (records.has(record)) records.get(record)?.facts.push(fact);
    else {
      const table = tables.get(record.parent ?? record) ?? [];
      const row = { facts: [fact], words: stemsOf(ownNamesFor(fact)), table };
      table.push(row);
      tables.set(record.parent ?? record, table);
      records.set(record, row);
    }
  }
  return [...records.values(), ...[...texts].flatMap(([{ value }, facts]) => inText(String(value), facts))];
}

/** A number in its row, with how well some words describe it. */
export interface Cell {
  readonly fact: Fact;
  readonly row: Row;
  readonly column: number;
  score: number;
}

/** The words that a row has. A label in text may have lost its spaces or have another ending, and `SG&A` gives its initials. */
function namedBy(row: Row, words: ReadonlyMap<string, number>): string[] {
  if (row.facts[0]?.slot && !Array.isArray(row.facts[0].slot.record.value))
    return row.words.filter((word, at) => words.has(word) && row.words.indexOf(word) === at);
  const [label, initials] = [` ${row.words.join(" ")} `, row.words.map((word) => word[0]).join("")];
  return [...words.keys()].filter((word) => {
    if (word.includes("&")) return initials.includes(word.replace("&", ""));
    return label.includes(word.length > 5 ? word : /^\D{3}/.test(word) ? ` ${word}` : ` ${word} `);
  });
}

function headOf({ fact, row, column }: Omit<Cell, "score">): readonly string[] {
  if (fact.slot) return meaningOf(fact.slot.key).terms;
  return row.years?.length === row.facts.length ? row.years.slice(column, column + 1) : [];
}

export function rowOf(fact: Fact): Row | undefined {
  rowsOf(fact.origin);
  return fact.row;
}

/** The one year that heads a cell's column. */
export function yearOf(fact: Fact, row: Row): number | undefined {
  const years = headOf({ fact, row, column: row.facts.indexOf(fact) }).filter((word) =>
    /^(?:fy)?(?:19|20)\d\d$/.test(word),
  );
  return years.length === 1 ? Number(years[0]?.slice(-4)) : undefined;
}

/** The cells of the rows, those that the weighted words describe best first. A word that few cells go by counts for more. */
export function rankedCells(rows: Row[], words: ReadonlyMap<string, number>, bonusOf: (fact: Fact) => number): Cell[] {
  const isSaid = (word: string) => words.has(word);
  const counts = new Map<string, number>();
  const described: { cell: Cell; said: string[]; share: number }[] = [];
  for (const row of rows) {
    const named = namedBy(row, words);
    for (let column = 0; column < row.facts.length; column++) {
      const fact = row.facts[column] as Fact;
      const cell = { fact, row, column, score: bonusOf(fact) };
      const head = headOf(cell);
      const said = head.some(isSaid) ? named.concat(head.filter(isSaid)) : named;
      for (const word of said) counts.set(word, (counts.get(word) ?? 0) + 1);
      described.push({ cell, said, share: said.length / (row.words.length + head.length + 1) });
    }
  }
  for (const { cell, said, share } of described) {
    for (const word of said)
      cell.score += Math.log(1 + described.length / (counts.get(word) ?? 1)) * (0.5 + share) * (words.get(word) ?? 0);
  }
  return described.map(({ cell }) => cell).sort((a, b) => b.score - a.score);
}
