import type { Retrieved } from "../evidence/sources.js";
import type { Location } from "../scoring/outcome.js";
import type { Turn } from "../session/session.js";
import { sentencesOf } from "../text/sentences.js";
import { isFiller, plainWordsOf, stemOf } from "./vocabulary.js";

/** The sentence of a source that shares most words with a statement, and how many it shares. */
export function closestSentence({ text = "" }: Retrieved, statement: string): { text: string; shared: number } {
  const wanted = new Set(
    plainWordsOf(statement)
      .filter((word) => !isFiller(word))
      .map(stemOf),
  );
  let closest = { text: "", shared: 0 };
  for (const sentence of sentencesOf(text)) {
    const shared = new Set(
      plainWordsOf(sentence.text)
        .map(stemOf)
        .filter((stem) => wanted.has(stem)),
    ).size;
    if (shared > closest.shared) closest = { text: sentence.text, shared };
  }
  return closest;
}

/** Where a source stands in the turn that retrieved it, with the offsets of `words` if they can be found there. */
export function locateSource(source: Retrieved, turn: Turn, words = ""): Location {
  const [text, content = ""] = holderOf(source, turn);
  const place = { traceId: turn.traceId, spanId: source.spanId, text };
  // In a JSON result the words stand escaped.
  const written = [words, JSON.stringify(words).slice(1, -1)].find((form) => form && content.includes(form));
  if (written === undefined) return place;
  const start = content.indexOf(written);
  return { ...place, start, end: start + written.length };
}

function holderOf({ spanId, id, text }: Retrieved, turn: Turn): [Location["text"], string | undefined] {
  const at = turn.sources.findIndex(
    (source) => source.spanId === spanId && source.text === text && (text || source.id === id),
  );
  if (at >= 0) return [`source:${at}`, text];
  if (spanId !== undefined) return ["result", turn.toolCalls.find((call) => call.spanId === spanId)?.resultText];
  return turn.input?.includes(text ?? "") ? ["input", turn.input] : ["system", turn.systemPrompt];
}
