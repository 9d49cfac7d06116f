import { latestPromptOf } from "../evidence/exhibits.js";
import type { Turn } from "../session/session.js";
import { undecodedOf } from "../session/undecoded.js";
import { escapeRegExp } from "../text/regexp.js";

/** Tells whether a turn may hold a source with some name. It is never wrong about a turn that does. */
export type Screen = (turn: Turn) => boolean;

/** Characters that stand as they are in JSON, in a printed Python object and in a URL. */
const NEVER_ESCAPED = /[\w.-]+/g;
const MAX_DEPTH = 32;

/** `shortest` is the length of what the pattern looks for. Most values of a span are too short to be worth a search. */
function holds(value: unknown, pattern: RegExp, shortest: number, depth = 0): boolean {
  if (typeof value === "string") return value.length >= shortest && pattern.test(value);
  if (typeof value === "number") return pattern.test(String(value));
  if (typeof value !== "object" || value === null) return false;
  if (depth > MAX_DEPTH) return true;
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    if (holds(member, pattern, shortest, depth + 1)) return true;
  }
  return false;
}

/** A tool that opens a page names it only in its arguments. */
function contentOf(turn: Turn): unknown {
  const calls = turn.toolCalls.map((call) => [call.resultText, call.arguments]);
  return [turn.sources, calls, turn.input, latestPromptOf(turn)];
}

/** Looks for the name in the turn's raw texts, which is many times faster than reading the documents that they list. */
export function screenFor(name: string): Screen {
  const [longest = ""] = (name.match(NEVER_ESCAPED) ?? []).toSorted((a, b) => b.length - a.length);
  // A number is an id only if it stands alone.
  const source = /^\d+$/.test(name) ? `${name}(?<!(?:\\d|\\d\\.)${name})(?!\\.?\\d)` : escapeRegExp(longest);
  const pattern = new RegExp(source, "i");
  const known = new Map<Turn, boolean>();
  return (turn) => {
    const found = known.get(turn) ?? holds(undecodedOf(turn) ?? contentOf(turn), pattern, longest.length);
    known.set(turn, found);
    return found;
  };
}
