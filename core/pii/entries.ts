import { matchAt } from "../text/regexp.js";
import { mayBeHeadings } from "./hints.js";

/** A value in a text, with the key or the column's heading that it stands under. */
export interface LabelledValue {
  key: string;
  start: number;
  end: number;
}

const SIGN = /[:=>]/g;
const KEY_BEFORE = /(?<=([A-Za-zÀ-ÿ][\wÀ-ÿ .-]{1,40})[\\"'*]{0,6} ?)/y;
/** In quotes at any depth of escaping, or else up to what ends a field. */
const VALUE_AFTER = /[:=>]>?\**[ \t]{0,8}(?:(\\{0,15}["'])(.{1,200}?)\1|([^\s"'{[<|;&][^\r\n"<|;&]{0,200}))/dy;

/** The values of `key: value`, `key=value` and `<key>value` whose keys are wanted. */
export function pairsIn(text: string, isWanted: (key: string) => boolean): LabelledValue[] {
  const entries: LabelledValue[] = [];
  for (SIGN.lastIndex = 0; SIGN.test(text); ) {
    const at = SIGN.lastIndex - 1;
    const key = matchAt(KEY_BEFORE, text, at)?.[1];
    if (key === undefined || !isWanted(key) || text[at - key.length - 1] === "/") continue;
    const { 2: quoted, 3: bare } = matchAt(VALUE_AFTER, text, at)?.indices ?? [];
    const range = quoted ?? bare;
    if (range) entries.push({ key, start: range[0], end: range[1] });
  }
  return entries;
}

/** For each separator, a cell: in quotes, or up to the next separator. Aligned columns have two spaces between them. */
const CELLS: [separator: string, cell: RegExp][] = [
  ["|", /(?:^|\|)([^|]*)/g],
  ["\t", /(?:^|\t)([^\t]*)/g],
  [";", /(?:^|;)( *\\*"[^"]*"|[^;]*)/g],
  [",", /(?:^|,)( *\\*"[^"]*"|[^,]*)/g],
  ["  ", /(\S+(?: \S+)*)/g],
];
/** A line of words and separators that does not end as a sentence does. */
const HEADINGS = /^[ \t|",*]*[A-Za-zÀ-ÿ#][\wÀ-ÿ .#'/()*",;|\t\\-]{2,2000}(?<![.,;])\r?$/;
/** In JSON a table starts after its string's quote. */
const JSON_BEFORE = /^.*":\s?\\*"/;
const RULE = /^[\s|:+=-]+$/;
const PADDING = /^[\s\\"'*`]*/;
const LONGEST_HEADING = 40;
const LONGEST_LINE = 10_000;

function cellsOf(line: string, cell: RegExp): { text: string; start: number }[] {
  return Array.from(line.matchAll(cell), ({ 0: whole, 1: padded = "", index }) => {
    const lead = PADDING.exec(padded)?.[0].length ?? 0;
    const text = padded.slice(lead).trimEnd();
    return { text: text.replace(/\\*["'*`]{1,3}[}\]]{0,4}$/, ""), start: index + whole.length - padded.length + lead };
  });
}

interface Table {
  separator: string;
  cell: RegExp;
  /** A column that is not wanted has none. */
  keys: (string | undefined)[];
}

function tableUnder(line: string, isWanted: (key: string) => boolean): Table | undefined {
  const headings = line.includes('":') ? line.replace(JSON_BEFORE, "") : line;
  if (!HEADINGS.test(headings)) return undefined;
  const [separator, cell] = CELLS.find(([mark]) => headings.includes(mark)) ?? [];
  if (!separator || !cell) return undefined;
  const names = cellsOf(headings, cell).map(({ text }) => text);
  if (names.length < 2 || names.some((name) => name.length > LONGEST_HEADING)) return undefined;
  const keys = names.map((name) => (isWanted(name) ? name : undefined));
  return keys.some(Boolean) ? { separator, cell, keys } : undefined;
}

/** The wanted cells of a line, or nothing if it is no row of the table. */
function rowOf({ separator, cell, keys }: Table, line: string, offset: number): LabelledValue[] | undefined {
  if (RULE.test(line)) return [];
  const cells = cellsOf(line, cell);
  // A data frame prints its index as a first column with no heading.
  if (separator === "  " && cells.length === keys.length + 1) cells.shift();
  if (cells.length < keys.length) return undefined;
  return cells.flatMap(({ text, start }, column) => {
    const key = keys[column];
    return key && text ? { key, start: offset + start, end: offset + start + text.length } : [];
  });
}

/** The cells under wanted headings, in tables anywhere in a text: CSV, TSV, Markdown, and what SQL clients print. */
export function labelledCellsIn(text: string, isWanted: (key: string) => boolean): LabelledValue[] {
  const entries: LabelledValue[] = [];
  let table: Table | undefined;
  for (let start = 0, end = text.indexOf("\n"); end >= 0 && start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    const line = text.slice(start, Math.min(end, start + LONGEST_LINE));
    const row = table && rowOf(table, line, start);
    if (row) entries.push(...row);
    else table = end < text.length && mayBeHeadings(text, start, end) ? tableUnder(line, isWanted) : undefined;
  }
  return entries;
}

/** Whether a text ends with a table's row of headings, the last of which says nothing about the cell that comes next. */
export function endsWithHeadings(text: string): boolean {
  return text.endsWith("\n") && /\w"?[,;\t]"?\w[\w ]{0,30}"?\r?\n$/.test(text.slice(-LONGEST_HEADING));
}
