import { dsvFormat } from "d3-dsv";
import { fileError, InputError } from "../errors.js";
import { documentsOfText } from "../input/documents.js";
import { textChunks } from "../input/text-chunks.js";

/** One row of a labels file, or why there is none at that place. */
export type LabelRecord = { place: string } & ({ value: unknown } | { problem: string });

const DELIMITERS = [",", ";", "\t"];
const REQUIRED_COLUMNS = ["case_id", "dimension", "human", "judge", "judge_model"];
const DECIMAL_COMMA = /^(-?\d+),(\d{1,2})$/;

const columnName = (title: string) =>
  title
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
const isHeader = (cells: readonly string[]) => cells.map(columnName).includes("dimension");

function checkHeader(columns: readonly string[], place: string): void {
  const missing = REQUIRED_COLUMNS.filter((name) => !columns.includes(name));
  if (missing.length > 0) throw new InputError(`${place}: the header lacks ${missing.join(", ")}`);
  const repeated = REQUIRED_COLUMNS.find((name) => columns.indexOf(name) !== columns.lastIndexOf(name));
  if (repeated) throw new InputError(`${place}: the header has ${repeated} twice`);
}

function recordOf(cells: readonly string[], columns: readonly string[], place: string): LabelRecord {
  if (cells.slice(columns.length).some(Boolean)) {
    return { place, problem: `the row has ${cells.length} fields, and the header ${columns.length}` };
  }
  const value = Object.fromEntries(columns.map((name, at) => [name, cells[at] ?? ""]));
  for (const name of ["human", "judge"]) value[name] = value[name]?.replace(DECIMAL_COMMA, "$1.$2") ?? "";
  return { place, value };
}

/** A spreadsheet's export. Its delimiter is the one that makes a header; lines above that are a title. */
function recordsOfTable(text: string, file: string): LabelRecord[] {
  const tables = DELIMITERS.map((delimiter) => dsvFormat(delimiter).parseRows(text));
  const records: LabelRecord[] = [];
  let columns: string[] | undefined;
  let line = 1;
  for (const row of tables.find((rows) => rows.some(isHeader)) ?? []) {
    const place = `${file}:${line}`;
    line += row.join("").split("\n").length;
    const cells = row.map((cell) => cell.trim());
    if (isHeader(cells)) {
      columns = cells.map(columnName);
      checkHeader(columns, place);
    } else if (columns && cells.some(Boolean)) records.push(recordOf(cells, columns, place));
  }
  if (columns) return records;
  throw new InputError(`${file}: expected JSON Lines, or CSV with the columns ${REQUIRED_COLUMNS.join(", ")}`);
}

async function recordsOfJson(text: string, file: string): Promise<LabelRecord[]> {
  return [...(await documentsOfText(text, 1))].flatMap((document): LabelRecord[] => {
    const place = `${file}:${document.line}`;
    if ("problem" in document) return [{ place, problem: document.problem }];
    if (!Array.isArray(document.value)) return [{ place, value: document.value }];
    return document.value.map((value, index) => ({ place: `${place} (row ${index + 1})`, value }));
  });
}

/** The rows of a file of JSON or CSV, told apart by its content. */
export async function readLabelRecords(file: string): Promise<LabelRecord[]> {
  let text = "";
  try {
    for await (const chunk of textChunks(file)) text += chunk;
  } catch (error) {
    throw fileError(file, error);
  }
  if (text.trim() === "") return [];
  return /^\s*[[{]/.test(text) ? recordsOfJson(text, file) : recordsOfTable(text, file);
}
