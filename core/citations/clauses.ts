import type { CitableStatement } from "./answer.js";

/** A semicolon, unless it stands in brackets, quotation marks or code. */
const JOINT = /[([][^()[\]]{0,300}[)\]]|"[^"]{0,400}"|“[^“”]{0,400}”|`[^`]{0,300}`|; +/g;
const FEWEST_WORDS = 3;

/** The facts that a sentence joins with semicolons. The entries of a list after a colon are one fact. */
export function joinedFactsOf(statement: CitableStatement): CitableStatement[] {
  const { text, start, markers, block } = statement;
  const first = text.indexOf("; ");
  if (first < 0 || block.kind === "table-row" || text.slice(0, first).includes(": ")) return [statement];
  const joints = [...text.matchAll(JOINT)].filter(([joint]) => joint[0] === ";");
  let [from, next] = [0, 0];
  const clauses = [...joints, undefined].map((joint) => {
    const to = joint?.index ?? text.length;
    const firstMarker = next;
    while ((markers[next]?.start ?? Infinity) < start + to) next++;
    const clause = { text: text.slice(from, to), start: start + from, end: start + to };
    from = to + (joint?.[0].length ?? 0);
    return { ...statement, ...clause, markers: markers.slice(firstMarker, next) };
  });
  const isClause = ({ text }: CitableStatement) => text.split(" ", FEWEST_WORDS).length === FEWEST_WORDS;
  // "A; B; and C" lists things.
  return clauses.every(isClause) && !/; (?:and|or|y|e|o|ou) /.test(text) ? clauses : [statement];
}
