import type { Holder } from "../../../core/evidence/fields.js";
import type { Range } from "../../../core/text/ranges.js";

/** A stretch of a text that is the value of a named field. */
export interface Cell extends Range {
  readonly key: string;
  readonly record: Holder;
}

const LABELLED = /^[\s*•-]*([a-zA-ZÀ-ÿ][^:\n.]{0,40}):[\s*]+(?=\S{0,4}\d)(.{1,32})$/;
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

/** The fields of the tables (Markdown, tabs or commas) and the `Label: value` lines of a text, in order. */
export function cellsIn(text: string): Cell[] {
  const cells: Cell[] = [];
  let table: Table | undefined;
  let labelled: Holder & { value: string[] } = { value: [] };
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
    if (line.length > LONGEST_LABELLED) continue;
    const [, key, value] = LABELLED.exec(line.trimEnd()) ?? [];
    if (key && value) cells.push({ start: start + line.lastIndexOf(value), end, key, record: labelled });
    else if (line.trim() === "") labelled = { value: [] };
    else labelled.value.push(line.slice(line.indexOf(":") + 1).trim());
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
