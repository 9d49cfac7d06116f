import type { Holder } from "../../../core/evidence/fields.js";
import type { Range } from "../../../core/text/ranges.js";

/** A stretch of a text that is the value of a named field. */
export interface Cell extends Range {
  readonly key: string;
  readonly record: Holder;
}

const LABELLED = /^[\s*•-]*([a-zA-ZÀ-ÿ][^:\n.]{0,40}):[\s*]+(.+)$/;
const IS_VALUE = /^(?=\S{0,4}\d).{1,32}$/;
const RULE = /^[-|: \t]+$/;
const HEAD_ROWS = 4;
const LONGEST_LABELLED = 100;
const LONGEST_ROW = 2000;

/** The cells of a line, empty ones included. A comma with a space after it is prose. */
function split(line: string): string[] | undefined {
  if (line.length > LONGEST_ROW) return undefined;
  if (line.includes("|")) return line.split("|");
  if (line.includes("\t")) return line.split("\t");
  if (
    !line.includes(",") ||
    /, |(?:^|[$ (])\d{1,3},\d{3}\b(?!,\w)|[$ ]\d{1,3},\d{3}\b/.test(line.replace(/"[^"]*"/g, ""))
  )
    return undefined;
  return line.includes('"') ? line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/) : line.split(",");
}

interface Table extends Holder {
  readonly value: string[][];
  heads: string[];
}

function addRow(table: Table, row: string[], from: number, cells: Cell[]): void {
  const record = { value: row, key: table.value.push(row) - 1, parent: table };
  if (record.key < HEAD_ROWS) table.heads = row.map((_, column) => headOf(table.value, column));
  let start = from;
  for (const [column, cell] of row.entries()) {
    cells.push({ start, end: start + cell.length, key: table.heads[column] ?? "", record });
    start += cell.length + 1;
  }
}

/** Lines of the form `Label: value`, as in YAML. A blank line, a title or a label that comes again starts the next record. */
class Labelled {
  private readonly list: Holder = { value: [] };
  private record: Holder & { value: string[] } = { value: [], parent: this.list };
  private readonly labels = new Set<string>();
  /** That of the record's first line. A title that lies deeper heads a part of the record. */
  private indent = 0;

  /** The line's cell, if its value is a number. Any other text names the record. */
  read(line: string, start: number): Cell | undefined {
    const [, key, value = line] = LABELLED.exec(line.trimEnd()) ?? [];
    const indent = line.search(/\S/);
    if (indent < 0 || (key ? this.labels.has(key) : this.labels.size > 0 && indent <= this.indent)) {
      this.record = { value: [], parent: this.list };
      this.labels.clear();
    }
    const { record } = this;
    if (this.labels.size + record.value.length === 0) this.indent = indent;
    if (key) this.labels.add(key);
    if (key && IS_VALUE.test(value))
      return { start: start + line.lastIndexOf(value), end: start + line.length, key, record };
    if (indent >= 0) record.value.push(value.replace(/^[\s'"]+|:?[\s'"]*$/g, ""));
    return undefined;
  }
}

/** The fields of the tables (Markdown, tabs or commas) and the `Label: value` lines of a text, in order. */
export function cellsIn(text: string): Cell[] {
  const cells: Cell[] = [];
  let table: Table | undefined;
  const labelled = new Labelled();
  let end = -1;
  for (const line of text.split("\n")) {
    const start = end + 1;
    end = start + line.length;
    const row = split(line);
    if (row && RULE.test(line)) continue;
    if (row && table?.value[0]?.length === row.length) {
      addRow(table, row, start, cells);
      continue;
    }
    table = row && /[a-z|]/i.test(line) ? { value: [row], heads: [] } : undefined;
    const cell = line.length <= LONGEST_LABELLED && labelled.read(line, start);
    if (cell) cells.push(cell);
  }
  return cells;
}

const isHead = (cell: unknown) =>
  typeof cell === "string" && (!/\d/.test(cell) || /\b(?:19|20)\d\d\b(?![-.,]\d\d\b)|[$€£'’]000/.test(cell));

/** The head of a column. In a financial statement it takes several rows, which hold years and no amounts. */
export function headOf(rows: readonly unknown[], column: number): string {
  const heads: string[] = [];
  for (const row of rows.slice(0, HEAD_ROWS)) {
    if (!Array.isArray(row) || typeof row[column] !== "string" || (heads.length > 0 && !row.slice(1).every(isHead)))
      break;
    heads.push(row[column].trim());
  }
  return heads.join(" ").trim();
}
