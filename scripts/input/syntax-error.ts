import { type ParseError, printParseErrorCode, visit } from "jsonc-parser";

/** The line and cause of the first fault in a JSON text; `JSON.parse` often gives no position. */
export function locateSyntaxError(text: string, firstLine: number): { line: number; problem: string } | undefined {
  let found: { line: number; problem: string } | undefined;
  const onError = (code: ParseError["error"], offset: number, _length: number, line: number, column: number) => {
    const cause = printParseErrorCode(code).replace(/(?<=.)(?=[A-Z])/g, " ");
    const problem = `not valid JSON at column ${column + 1} (${cause.toLowerCase()})`;
    found = { line: firstLine + line, problem: offset >= text.trimEnd().length ? "the JSON is cut off" : problem };
    throw found;
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // The first fault ends the walk, and so does nesting too deep for it.
  }
  return found;
}
