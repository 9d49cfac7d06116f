export type Range = [start: number, end: number];

type Block =
  | { kind: "prose"; range: Range }
  | { kind: "code"; range: Range }
  | { kind: "table"; rows: Range[][]; alignments: string[] };

/** A fence that is never closed, as in an answer that was cut off, runs to the end. */
const FENCED = /^[ \t]*(?:`{3,}[^`\n]*|~{3,}.*\r?)\n[\s\S]*?(?:^[ \t]*(?:`{3,}|~{3,})[ \t]*(?:\r?\n|$)|(?![\s\S]))/;
/** A row, a rule of dashes, and the rows that follow. */
const TABLE = /^(?=.*\|).+\r?\n(?=.*\|)(?=.*-)[ \t|:-]+(?:\r?\n(?=.*\|).+)+(?:\r?\n)?/;
const LAID_OUT = new RegExp(`(${FENCED.source})|${TABLE.source}`, "gm");
/** A cell, which is empty between two bars. */
const CELL = /(?:\\.|[^|])+|(?<=\|)(?=\|)/g;

function alignmentOf(rule: string): string {
  if (!rule.endsWith(":")) return "start";
  return rule.startsWith(":") ? "center" : "end";
}

function tableOf(table: string, offset: number): Block {
  const lines = [...table.matchAll(/\S(?:.*\S)?/g)];
  const [rule] = lines.splice(1, 1);
  const rows = lines.map(({ 0: line, index: lineStart }) =>
    Array.from(line.matchAll(CELL), ({ 0: cell, index }): Range => {
      const start = offset + lineStart + index;
      return [start, start + cell.length];
    }),
  );
  return { kind: "table", rows, alignments: (rule?.[0].match(/[:-]+/g) ?? []).map(alignmentOf) };
}

/** Parts a message into prose and the two things in Markdown that must line up. Ranges keep marks in their places. */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let from = 0;
  for (const { 0: block, 1: fenced, index } of text.matchAll(LAID_OUT)) {
    blocks.push({ kind: "prose", range: [from, index] });
    from = index + block.length;
    blocks.push(fenced ? { kind: "code", range: [index, from] } : tableOf(block, index));
  }
  return [...blocks, { kind: "prose", range: [from, text.length] }];
}
