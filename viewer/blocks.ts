export type Range = [start: number, end: number];

type Block = { kind: "prose"; range: Range } | { kind: "code"; range: Range } | { kind: "table"; rows: Range[][] };

const FENCED = /^```.*\r?\n[\s\S]*?^```[ \t]*(?:\r?\n|$)/;
/** A row, a rule of dashes, and the rows that follow. */
const TABLE = /^(?=.*\|).+\r?\n(?=.*\|)(?=.*-)[ \t|:-]+(?:\r?\n(?=.*\|).+)+(?:\r?\n)?/;
const LAID_OUT = new RegExp(`(${FENCED.source})|${TABLE.source}`, "gm");
const CELL = /(?:\\.|[^|])+/g;

function rowsOf(table: string, offset: number): Range[][] {
  const lines = [...table.matchAll(/\S(?:.*\S)?/g)].toSpliced(1, 1);
  return lines.map(({ 0: line, index: lineStart }) =>
    Array.from(line.matchAll(CELL), ({ 0: cell, index }): Range => {
      const start = offset + lineStart + index;
      return [start, start + cell.length];
    }),
  );
}

/** Parts a message into prose and the two things in Markdown that must line up. Ranges keep marks in their places. */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let from = 0;
  for (const { 0: block, 1: fenced, index } of text.matchAll(LAID_OUT)) {
    blocks.push({ kind: "prose", range: [from, index] });
    from = index + block.length;
    blocks.push(fenced ? { kind: "code", range: [index, from] } : { kind: "table", rows: rowsOf(block, index) });
  }
  return [...blocks, { kind: "prose", range: [from, text.length] }];
}
