import { stripVTControlCharacters } from "node:util";

const widthOf = (cell: string) => (cell.includes("\x1b") ? stripVTControlCharacters(cell) : cell).length;

/** Lines of aligned columns. Cells may be coloured. Columns from `firstNumeric` on align right. */
export function table(rows: readonly (readonly string[])[], firstNumeric = Infinity): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  const pad = (cell: string, column: number) => {
    const room = " ".repeat((widths[column] ?? 0) - widthOf(cell));
    return column >= firstNumeric ? room + cell : cell + room;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** Sections of lines, with a blank line between them. Empty ones are left out. */
export function joinSections(sections: readonly (readonly string[])[]): string {
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}
