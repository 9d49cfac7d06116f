import type { Turn } from "../session/session.js";
import { escapeRegExp } from "../text/regexp.js";
import type { Retrieved } from "./retrieved.js";

/** Tells whether a turn may hold a source with some name. It is never wrong about a turn that does. */
export type Screen = (turn: Turn) => boolean;

/** Characters that stand as they are in JSON, in a printed Python object and in a URL. */
const NEVER_ESCAPED = /[\w.-]+/g;

/** Looks for the name in the turn's raw texts, which is many times faster than reading the documents that they list. */
export function screenFor(name: string): Screen {
  const part = (name.match(NEVER_ESCAPED) ?? []).reduce(
    (longest, run) => (run.length > longest.length ? run : longest),
    "",
  );
  // A number is an id only if it stands alone.
  const pattern = new RegExp(
    /^\d+$/.test(name) ? `${name}(?<!(?:\\d|\\d\\.)${name})(?!\\.?\\d)` : escapeRegExp(part),
    "i",
  );
  const holds = (text: string | undefined) => text !== undefined && pattern.test(text);
  const known = new Map<Turn, boolean>();
  return (turn) => {
    const found =
      known.get(turn) ??
      (turn.sources.some((source: Retrieved) =>
        [source.id, source.parentId, source.url, source.title, source.text, ...(source.aliases ?? [])].some(holds),
      ) ||
        // A tool that opens a page names it only in its arguments.
        turn.toolCalls.some((call) => holds(call.resultText) || holds(JSON.stringify(call.arguments))) ||
        holds(turn.input) ||
        holds(turn.systemPrompt));
    known.set(turn, found);
    return found;
  };
}
