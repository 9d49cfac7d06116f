import type { Figure } from "../../core/figures/find.js";
import { isYearlyRate, type Operand, operandOf, Search, sumOf } from "./arithmetic.js";
import type { Claim } from "./claims.js";
import type { Fact, Field, Row } from "./facts.js";
import { type FactIndex, replacementOf } from "./ledger.js";
import { type Scope, termsUsed } from "./scope.js";
import { type Operation, QUANTITIES } from "./vocabulary.js";
import { file, termOf, type Word } from "./words.js";

const MOST_RELEVANT = 5;
const MOST_PER_TOPIC = 60;
const WIDEST = 24;
const LONGEST_COLUMN = 10_000;
const LATEST_ORIGINS = 8;

interface Clues {
  ledger: FactIndex;
  question: Word[];
  operations: ReadonlySet<Operation>;
  /** Numbers from the answer and the user that a value may be multiplied by. */
  quantities: Operand[];
}

/** Whether arithmetic on rows and columns gives the claim, trying first those that it or the question speaks of. */
export function followsFromEvidence(
  claim: Claim,
  scope: Scope,
  { ledger, question, operations, quantities: written }: Clues,
): boolean {
  const search = new Search(claim, operations);
  const words = [...claim.statement.words.slice(0, 100), ...question].filter((word) => word.content);
  // Some two numbers of any document make a given percentage, so the words must speak of arithmetic.
  const isUsable = ({ facts }: Row) =>
    claim.figure.unit !== "percent" || operations.size > 0 || facts[0]?.form !== "prose";
  const group = [...new Set(scope.facts.map((fact) => fact.row))].filter(isUsable);
  const relevant = [...new Set([...scope.facts.slice(-WIDEST).map((fact) => fact.row), ...rowsAbout(words, ledger)])]
    .filter(isUsable)
    .slice(0, 2 * MOST_RELEVANT);
  const recent = ledger.origins
    .slice(-LATEST_ORIGINS)
    .reverse()
    .flatMap((origin) => origin.rows.slice(0, MOST_PER_TOPIC))
    .filter(isUsable);
  const mentioned = claim.neighbours.flatMap(({ names }) => names.flatMap((name) => name.rows.slice(-1)));
  const tables = tablesOf([...relevant, ...recent]);
  const isAsked = (field: Field) => termsUsed(field, words).length > 0;
  // The length of a list such as `passengers`.
  const sizes = recent.flatMap(({ facts: [size] }) =>
    size?.unit === "count" && size.incidental && isFactor(size) ? [size] : [],
  );
  const quantities = [...written, ...sizes.slice(0, 2).map((size) => operandOf(size, claim.figure))];
  fromGroup(search, group, claim.figure);
  fromRows(search, relevant, words, claim.figure, quantities);
  fromColumns(search, [[...new Set(mentioned)], ...tables], claim.figure, isAsked, quantities);
  fromColumns(search, [[...new Set(mentioned)], ...tables], claim.figure, isPrice, quantities);
  fromRows(search, recent, words, claim.figure, quantities);
  fromColumns(search, tables, claim.figure, () => true, []);
  return search.found;
}

/** The rows whose label or sentence the words cover best. */
function rowsAbout(words: Word[], ledger: FactIndex): Row[] {
  const hits = new Map<Row, number>();
  for (const stem of new Set(words.map((word) => word.stem))) {
    if (/^\d+$/.test(stem) && !ledger.names.has(stem)) continue;
    for (const row of ledger.rowsByTopic.get(stem)?.slice(-MOST_PER_TOPIC) ?? [])
      hits.set(row, (hits.get(row) ?? 0) + 1);
  }
  const score = ([row, count]: [Row, number]) => (count * count) / (row.topic.length + 1);
  return [...hits]
    .sort((a, b) => score(b) - score(a))
    .slice(0, MOST_RELEVANT)
    .map(([row]) => row);
}

function amountsOf(row: Row): Fact[] {
  return row.facts
    .slice(0, WIDEST)
    .filter((fact) => !fact.incidental && !replacementOf(fact) && row.origin.kind !== "arguments");
}

/** What the rows with one name, such as a category, add up to, and their share of the list that they are in. */
function fromGroup(search: Search, group: Row[], figure: Figure): void {
  const list = group[0]?.siblings;
  if (!list || group.length < 2) return;
  const whole = columnsOf(list);
  for (const [field, { facts }] of columnsOf(group)) {
    search.total(facts.map((fact) => operandOf(fact, figure)));
    const part = sumOf(facts);
    const alike = whole.get(field)?.facts.filter(({ value }) => value * part > 0) ?? [];
    if (figure.unit === "percent") search.offer((part / sumOf(alike)) * 100);
  }
}

/** Arithmetic within each row, then between it and the rows before it. */
function fromRows(search: Search, rows: Row[], words: Word[], figure: Figure, quantities: Operand[]): void {
  const operand = (fact: Fact) => operandOf(fact, figure);
  const named = new Map<Field, boolean>();
  const isNamed = ({ field }: Fact) =>
    named.get(field) ?? named.set(field, termsUsed(field, words).length > 0).get(field);
  for (const [index, row] of rows.entries()) {
    if (search.over) return;
    const facts = amountsOf(row);
    const line = facts.map(operand);
    for (const part of [facts.filter(isNamed).map(operand), line]) {
      search.total(part);
      search.pairs(part);
    }
    search.runs(line);
    for (const fact of facts) {
      const factors = facts.filter((other) => other !== fact && isFactor(other)).map(operand);
      if (figure.unit === "money") for (const by of [...factors, ...quantities]) search.scale(operand(fact), by);
      for (const given of quantities)
        if (given.unit === "money" && !isFactor(fact)) search.compare(operand(fact), given);
    }
    for (const other of rows.slice(Math.max(0, index - 2 * MOST_RELEVANT), index)) {
      for (const b of amountsOf(other)) {
        for (const a of facts) {
          if (
            a.field === b.field ||
            (a.unit === b.unit && a.unit !== "plain" && (a.form !== "cell" || a.row.origin !== b.row.origin))
          )
            search.compare(operand(a), operand(b));
          else if (figure.unit === "money" && isFactor(a) !== isFactor(b))
            search.scale(operand(isFactor(a) ? b : a), operand(isFactor(a) ? a : b));
        }
      }
    }
  }
}

function isFactor(fact: Fact): boolean {
  return (
    fact.unit === "percent" ||
    isYearlyRate(fact) ||
    fact.field.terms.some((term) => QUANTITIES.test(term) || term === termOf("rate"))
  );
}

function isPrice({ terms }: Field): boolean {
  return terms.includes(termOf("price")) || terms.includes("amount");
}

/** The tables and lists that the rows are in. The results of one tool are a table too. */
function tablesOf(rows: Row[]): Row[][] {
  const tables = new Map<unknown, Row[]>();
  for (const row of new Set(rows)) {
    if (row.siblings && row.siblings.length > 1) tables.set(row.siblings, row.siblings);
    else file(tables, row.origin.call?.name, row);
  }
  return [...tables.values()];
}

/** Arithmetic down columns. A column's total may be multiplied by one of `quantities`, or each of two lines by its own. */
function fromColumns(
  search: Search,
  tables: Row[][],
  figure: Figure,
  isWanted: (field: Field) => boolean,
  quantities: Operand[],
): void {
  for (const table of tables) {
    if (search.over) return;
    for (const [field, { facts, weighted }] of columnsOf(table)) {
      if (!isWanted(field) || facts.length < 2) continue;
      const line = facts.map((fact) => operandOf(fact, figure));
      search.total(line);
      if (weighted !== undefined && figure.unit !== "percent") search.offer(weighted, line[0]?.factors);
      const sum = { ...(line[0] as Operand), value: sumOf(line) };
      if (figure.unit === "percent")
        for (const part of line.slice(0, WIDEST)) search.offer((part.value / sum.value) * 100);
      for (const by of figure.unit === "money" ? quantities : []) {
        search.scale({ ...sum, value: weighted ?? sum.value }, by);
        const [a, b, third] = line;
        if (a && b && !third) for (const other of quantities) search.offer(a.value * by.value + b.value * other.value);
      }
      // What was spent, apart from what came in.
      const outgoing = line.filter(({ value }) => value < 0);
      if (outgoing.length < line.length)
        for (const part of [outgoing, line.filter(({ value }) => value > 0)]) search.total(part);
      const sorted = line.toSorted((a, b) => a.value - b.value);
      for (const ends of [line, sorted]) search.compare(ends[0] as Operand, ends.at(-1) as Operand);
      search.pairs(line.slice(0, WIDEST));
      search.runs(line.slice(0, WIDEST));
    }
  }
}

/** Each field's facts, and their sum when each is multiplied by its row's quantity. */
function columnsOf(table: Row[]): Map<Field, { facts: Fact[]; weighted?: number }> {
  const columns = new Map<Field, { facts: Fact[]; weighted?: number }>();
  for (const row of table.slice(0, LONGEST_COLUMN)) {
    const facts = amountsOf(row);
    const quantity = facts.find((fact) => fact.unit !== "percent" && isFactor(fact));
    for (const fact of facts) {
      const column = columns.get(fact.field) ?? { facts: [] };
      columns.set(fact.field, column);
      column.facts.push(fact);
      if (quantity && quantity !== fact) column.weighted = (column.weighted ?? 0) + fact.value * quantity.value;
    }
  }
  return columns;
}
