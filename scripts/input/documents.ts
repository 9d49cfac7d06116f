import { messageOf } from "../../core/text/format.js";
import { isObject, parseJson } from "../../core/values/json.js";
import { fileError, InputError } from "../errors.js";
import { DOCUMENT_LIMIT, MIB } from "./limits.js";
import { type OnProgress, textChunks } from "./text-chunks.js";

/** A top-level JSON value with its size in characters, or why there is none at that line. */
export type Document = { line: number; value: unknown; size: number } | { line: number; problem: string };

const NOT_BLANK = /\S/;
/** Where one pretty-printed object ends and the next begins, as OpenTelemetry's console exporters write them. */
const BETWEEN_OBJECTS = /(?<=\n\})(?=\s*\{[ \r]*\n)/;

export function* documentsOfLines(lines: readonly string[], firstLine: number): Generator<Document> {
  for (const [index, text] of lines.entries()) {
    if (NOT_BLANK.test(text)) yield documentOf(text, firstLine + index);
  }
}

function documentOf(text: string, line: number): Document {
  try {
    // Files joined with `cat` keep each one's byte order mark, which `trim` removes.
    return { line, value: JSON.parse(text.trim()), size: text.length };
  } catch (error) {
    // V8's message quotes a cut piece of the text, in which the mask could not find personal data.
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const cutOff = /end of JSON/.test(messageOf(error)) || Number(position) >= text.trim().length;
    const cause = /[:,[] ?-?(?:NaN|Infinity)[,}\]]/.test(text) ? ": NaN or Infinity is not a JSON number" : "";
    const where = position === undefined ? "" : ` at column ${Number(position) + 1}`;
    return { line, problem: cutOff ? "the JSON is cut off" : `not valid JSON${where}${cause}` };
  }
}

/** A text that is not one value a line: one document, several pretty-printed ones, or lines whose first is broken. */
export async function documentsOfText(text: string, firstLine: number): Promise<Iterable<Document>> {
  const whole = documentOf(text, firstLine);
  if ("value" in whole) return [whole];
  const lines = text.split("\n");
  const sample = lines.filter((line) => NOT_BLANK.test(line)).slice(0, 100);
  if (sample.filter((line) => isObject(parseJson(line))).length * 2 >= sample.length) {
    return documentsOfLines(lines, firstLine);
  }
  const { locateSyntaxError } = await import("./syntax-error.js");
  let nextLine = firstLine;
  return text.split(BETWEEN_OBJECTS).map((piece) => {
    const line = nextLine;
    nextLine += piece.split("\n").length - 1;
    const document = documentOf(piece, line + (piece.match(/^\s*/)?.[0].split("\n").length ?? 1) - 1);
    return "value" in document ? document : (locateSyntaxError(piece, line) ?? document);
  });
}

/** Cuts a text that comes in chunks into lines, if its first line is a JSON value. Any other text is held whole. */
class LineCutter {
  pending = "";
  line = 1;
  byLine: boolean | undefined;

  /** The documents that this chunk completes, in batches. */
  *add(chunk: string): Generator<Iterable<Document>> {
    // `includes` is many times faster than `lastIndexOf` over a file that is one long line.
    const end = this.byLine === false || !chunk.includes("\n") ? -1 : chunk.lastIndexOf("\n");
    const isOpening = end >= 0 && this.byLine === undefined;
    const opening = isOpening ? firstLineOf(this.pending + chunk.slice(0, end), this.line) : undefined;
    if (opening) this.byLine = "value" in opening;
    if (end < 0 || this.byLine === false) {
      this.pending += chunk;
      return;
    }
    const lines = chunk.slice(0, end).split("\n");
    // Joined to the whole chunk, the rest of the last one would have all of it copied.
    lines[0] = this.pending + lines[0];
    if (opening) yield [opening];
    const done = opening ? opening.line - this.line + 1 : 0;
    yield documentsOfLines(lines.slice(done), this.line + done);
    this.line += lines.length;
    this.pending = chunk.slice(end + 1);
  }
}

/**
 * The JSON values of a file, in batches, whatever its name says. Lines are streamed, and a broken one does not hide the
 * rest. Throws `InputError` if the file cannot be read on.
 */
export async function* readDocuments(file: string, onProgress?: OnProgress): AsyncGenerator<Iterable<Document>> {
  const cutter = new LineCutter();
  try {
    for await (const chunk of textChunks(file, onProgress)) {
      yield* cutter.add(chunk);
      if (cutter.pending.length > DOCUMENT_LIMIT) {
        const limit = `${DOCUMENT_LIMIT / MIB} MiB`;
        throw new InputError(`${file}:${cutter.line}: over ${limit} in one JSON value; save it as JSON Lines`);
      }
    }
  } catch (error) {
    throw fileError(cutter.line > 1 ? `${file} (after line ${cutter.line - 1})` : file, error);
  }
  const { pending, line, byLine } = cutter;
  if (NOT_BLANK.test(pending)) yield byLine ? documentsOfLines([pending], line) : await documentsOfText(pending, line);
}

/** The first line that is not blank, if there is one. */
function firstLineOf(text: string, line: number): Document | undefined {
  const start = text.search(NOT_BLANK);
  if (start < 0) return undefined;
  const end = text.indexOf("\n", start);
  const blankLines = text.slice(0, start).split("\n").length - 1;
  const opening = text.slice(start, end < 0 ? undefined : end);
  // The lone bracket of a pretty-printed document is the usual case, and not worth a thrown error.
  if (opening.trim().length < 2) return { line, problem: "the JSON is cut off" };
  return documentOf(opening, line + blankLines);
}

/** Every value of a small file, such as a dataset. Throws `InputError` on the first broken line. */
export async function readValues(file: string): Promise<{ line: number; value: unknown }[]> {
  const values: { line: number; value: unknown }[] = [];
  for await (const batch of readDocuments(file)) {
    for (const document of batch) {
      if ("problem" in document) throw new InputError(`${file}:${document.line}: ${document.problem}`);
      values.push(document);
    }
  }
  return values;
}
