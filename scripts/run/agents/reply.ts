import { createParser } from "eventsource-parser";
import { replyOf, textOf } from "../../../core/content.js";
import { asArray, asString, isObject, type JsonObject, parseJson } from "../../../core/json.js";
import { quote } from "../../../core/pii/mask.js";
import { decoderFor } from "../../files.js";
import type { Answer } from "./agent.js";

const ANSWER_KEYS = ["result", "response", "text"];
const PIECE_KEYS = ["text", "data", "content", "token", "chunk"];
const STREAM_LINE = /^(?:(?:data|event|id|retry)?:|\s*$)/;
/** Events that a client does not show as the answer. */
const NOT_SHOWN = /tool|function|reason|think|status|progress|ping/i;

const at = (value: unknown, ...path: string[]) =>
  path.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);

function failIfError(value: unknown): void {
  const error = at(value, "error");
  if (!error || ANSWER_KEYS.some((key) => at(value, key))) return;
  throw new Error(`the agent reported an error: ${quote(asString(error) ?? JSON.stringify(error), 300)}`);
}

function ofText(text: string): Answer {
  return replyOf(text) ?? { output: text };
}

/** The answer in a JSON value, or `undefined` if the value is no wrapper and is itself the answer. */
function unwrap(value: unknown): Answer | undefined {
  if (typeof value === "string") return ofText(value);
  if (!isObject(value)) return undefined;
  failIfError(value);
  if (typeof value.text === "string") return envelopeOf(value);
  // Strands returns its last message, whose content is a list of blocks.
  if (value.role === "assistant") return ofText(textOf(value.content) ?? "");
  const keys = ANSWER_KEYS.filter((key) => key in value);
  if (keys.length === 0) return undefined;
  const inner = keys.map((key) => value[key]).find((each) => each !== null) ?? "";
  // `{result: "approved", amount: 5}` could be a structured answer, but the wrapper is by far the more common.
  return typeof inner === "string"
    ? envelopeOf({ ...value, text: inner })
    : (unwrap(inner) ?? { output: JSON.stringify(inner) });
}

function envelopeOf(value: JsonObject): Answer {
  const whole = replyOf(JSON.stringify(value));
  if (whole) return whole;
  const citations = replyOf(JSON.stringify({ ...value, kind: "answer" }))?.reply.citations;
  return citations ? { output: String(value.text), reply: { citations } } : ofText(String(value.text));
}

/** Where an event keeps its piece of the text. Strands sends each piece in two forms, so only the first in use counts. */
const PIECES: ((event: unknown) => unknown)[] = [
  (event) => at(at(event, "event") ?? event, "contentBlockDelta", "delta", "text"),
  (event) => at(asArray(at(event, "choices"))[0], "delta", "content"),
  (event) => at(event, "delta", "text") ?? at(event, "delta"),
  (event) => asString(event) ?? PIECE_KEYS.map((key) => asString(at(event, key))).find(Boolean),
];

function isFinal(event: unknown): boolean {
  const inner = at(event, "result") ?? at(event, "response");
  const holdsText = typeof (at(inner, "text") ?? inner) === "string" || at(inner, "role") === "assistant";
  return holdsText || replyOf(JSON.stringify(event)) !== undefined;
}

const typeOf = (event: unknown) => asString(at(event, "type")) ?? "";

function ofEvents(events: readonly unknown[]): Answer {
  const shown = events.filter((event) => !NOT_SHOWN.test(typeOf(event)));
  for (const event of shown) failIfError(/error/i.test(typeOf(event)) ? { error: event } : event);
  const pieces = shown.filter((event) => !isFinal(event));
  const streamed = PIECES.map((pieceOf) => pieces.map((event) => asString(pieceOf(event)) ?? "").join("")).find(
    Boolean,
  );
  const finals = shown.filter(isFinal).flatMap((event) => unwrap(event) ?? []);
  const output = finals.map((final) => final.output).join("");
  if (output === "" && streamed === undefined && events.length > 0) {
    throw new Error("no event of the stream holds text in a form that is read");
  }
  if (output === "") return ofText(streamed ?? "");
  const answer = { output, reply: finals.at(-1)?.reply };
  return streamed === undefined || streamed.trim() === output.trim() ? answer : { ...answer, streamed };
}

function eventsIn(text: string): unknown[] {
  const events: unknown[] = [];
  const parser = createParser({
    onEvent({ event = "", data }) {
      const value = parseJson(data);
      if (event === "error") failIfError({ error: data || "(no message)" });
      if (data === "[DONE]" || NOT_SHOWN.test(event)) return;
      // A bare `189` is a piece of text, and no JSON number.
      events.push(typeof value === "string" || isObject(value) ? value : data);
    },
  });
  // Servers often end the last event with the connection and not with a blank line.
  parser.feed(`${text}\n\n`);
  return events;
}

/** A command's output has no content type. */
const readsAsEvents = (text: string) =>
  /^data:/m.test(text) && text.split("\n").every((line) => STREAM_LINE.test(line));

/** What a reply shows the user. Throws if it reports a failure or cannot be read. */
export function answerIn(body: Uint8Array, contentType = ""): Answer {
  const text = decoderFor(body).decode(body);
  if (/event-stream/i.test(contentType) || readsAsEvents(text)) return ofEvents(eventsIn(text));
  const value = parseJson(text);
  if (value === undefined && /json/i.test(contentType) && /^\s*[[{"]/.test(text)) {
    const lines = text.trim().split("\n").map(parseJson);
    if (lines.includes(undefined)) throw new Error("the reply is declared as JSON, and is cut off or malformed");
    return ofEvents(lines);
  }
  return value === null ? { output: "" } : (unwrap(value) ?? { output: text.trimEnd() });
}
