import { asArray, asString, isObject, parseJson } from "../../values/json.js";
import { valueAt } from "../../values/value-path.js";
import { structured } from "../content.js";
import { textOf } from "./blocks.js";

// The text in the events of a stream.

const PIECE_KEYS = ["text", "data", "content", "token", "chunk"];
const MAY_BE_STREAM = /^(?:data: |event: |\[\s*["'{])/;
const DATA_LINE = /^data: ?(.*)$/gm;

export const at = (value: unknown, ...path: string[]) => valueAt(value, path);

export const keyedPiece = (event: unknown) => PIECE_KEYS.map((key) => asString(at(event, key))).find(Boolean);

/** Where an event keeps its piece of the text. Strands sends each piece in two forms, so only the first in use counts. */
const PIECES: ((event: unknown) => unknown)[] = [
  (event) => at(at(event, "event") ?? event, "contentBlockDelta", "delta", "text"),
  (event) => {
    const delta = at(asArray(at(event, "choices"))[0], "delta");
    return at(delta, "content") || at(delta, "refusal") || at(delta, "audio", "transcript");
  },
  (event) => textOf(at(asArray(at(event, "candidates"))[0], "content", "parts")) ?? at(event, "message", "content"),
  (event) => at(event, "delta", "text") ?? at(event, "delta"),
  (event) => asString(event) ?? keyedPiece(event),
];

/** The pieces of text joined, once for each form that they may have. */
export const formsOf = (events: readonly unknown[]) =>
  PIECES.map((pieceOf) => events.map((event) => asString(pieceOf(event)) ?? "").join(""));

function eventIn(data: string): unknown {
  const value = parseJson(data);
  return typeof value === "string" || isObject(value) ? value : data;
}

/** A stream's pieces keep the spaces between words, which the items of a list do not. */
const isPiece = (event: unknown) => /^ | $/.test(formsOf([event]).find(Boolean) ?? "");

/** The text of a recorded value that is a stream: a list of its pieces, or its server-sent events. */
export function streamedText(recorded: string): string | undefined {
  if (!MAY_BE_STREAM.test(recorded)) return undefined;
  if (recorded.startsWith("[")) {
    const items = asArray(structured(recorded));
    return items.length > 1 && items.some(isPiece) ? formsOf(items).find(Boolean) : undefined;
  }
  const events = [...recorded.matchAll(DATA_LINE)].map(([, data = ""]) => data).filter((data) => data !== "[DONE]");
  return events.length > 1 ? formsOf(events.map(eventIn)).find(Boolean) : undefined;
}
