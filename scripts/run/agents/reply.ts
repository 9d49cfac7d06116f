import { createParser } from "eventsource-parser";
import { quote } from "../../../core/pii/mask.js";
import { replyOf } from "../../../core/readers/content.js";
import { accountOf, isMessage, readMessage } from "../../../core/readers/messages/index.js";
import { at, formsOf, keyedPiece } from "../../../core/readers/messages/pieces.js";
import { isInert, wordsIn } from "../../../core/readers/messages/unknown.js";
import { asArray, asString, isObject, type JsonObject, parseJson } from "../../../core/values/json.js";
import { decoderFor } from "../../files.js";
import type { Answer } from "./agent.js";
import { DONE, endsEarly } from "./stream-end.js";

const ANSWER_KEYS = ["result", "response", "text"];
const STREAM_LINE = /^(?:(?:data|event|id|retry)?:|\s*$)/;
/** Events that a client does not show as the answer. */
const NOT_SHOWN = /tool|function|reason|think|status|progress|^ping$/i;
/** A proxy's sign-in page or an app's fallback route comes with status 200. */
const WEB_PAGE = /^\s*<(?:!doctype html|html)\b/i;

export class ReportedError extends Error {
  constructor(readonly said: string) {
    super(`the agent reported an error: ${quote(said, 300)}`);
  }
}

function failIfError(value: unknown): void {
  const error = at(value, "error");
  if (!error || ANSWER_KEYS.some((key) => at(value, key))) return;
  throw new ReportedError(asString(error) ?? JSON.stringify(error));
}

/** How a handler that catches its own exceptions, and Lambda, report a failure with status 200. */
const declaresFailure = ({ status, errorType, errorMessage }: JsonObject) =>
  status === "error" || Boolean(errorType && errorMessage);

function ofText(text: string): Answer {
  return replyOf(text) ?? { output: text };
}

/** Keeps the texts that are not the answer, since they may reach the user and hold a leak. */
function alsoShown(answer: Answer, texts: readonly (string | undefined)[]): Answer {
  const others = [answer.streamed, ...texts].filter((text) => text && text.trim() !== answer.output.trim());
  return others.length > 0 ? { ...answer, streamed: [...new Set(others)].join("\n") } : answer;
}

function withAttached(answer: Answer, texts: readonly string[]): Answer {
  const attached = [...(answer.attached ?? []), ...texts].filter(Boolean);
  return attached.length > 0 ? { ...answer, attached: [...new Set(attached)] } : answer;
}

/** An assistant's message, or the items of one response. */
function ofMessages(values: readonly unknown[]): Answer {
  const messages = values.map((value) => readMessage(value, "assistant"));
  const texts = messages.flatMap(({ role, text }) => (role === "assistant" && text) || []);
  const { asides, attached, gap } = accountOf(messages);
  const answer = withAttached(alsoShown(ofText(texts.pop() ?? ""), [...asides, ...texts]), attached);
  return gap ? { ...answer, gap } : answer;
}

/** The messages of a model's whole response, passed on: Converse and AgentCore's samples, OpenAI, Gemini, Ollama. */
function messagesOfResponse(value: JsonObject): readonly unknown[] | undefined {
  if (value.object === "response" && asArray(value.output).some(isMessage)) return asArray(value.output);
  const message =
    at(value.output ?? asArray(value.choices)[0] ?? value, "message") ?? at(asArray(value.candidates)[0], "content");
  return isReply(message) ? [message] : undefined;
}

function isReply(value: unknown): boolean {
  return isMessage(value) && isObject(value) && readMessage(value, "user").role === "assistant";
}

/** The answer in a JSON value, or `undefined` if the value is no wrapper and is itself the answer. */
function unwrap(value: unknown): Answer | undefined {
  if (typeof value === "string") return ofText(value);
  if (!isObject(value)) return undefined;
  failIfError(declaresFailure(value) ? { error: value } : value);
  if (Object.keys(value).length === 0) return { output: "" };
  // Strands returns its last message, whose content is a list of blocks.
  const response = typeof value.text !== "string" && isReply(value) ? [value] : messagesOfResponse(value);
  if (response && !ANSWER_KEYS.some((key) => asString(value[key]))) return ofMessages(response);
  const order = typeof value.text === "string" ? ["text", ...ANSWER_KEYS] : ANSWER_KEYS;
  const keys = order.filter((key) => key in value);
  if (keys.length === 0) return undefined;
  const [inner = "", ...others] = keys.map((key) => value[key]).filter((each) => each !== null && each !== "");
  // `{result: "approved", amount: 5}` could be a structured answer, but the wrapper is by far the more common.
  const rest = Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key)));
  const answer =
    typeof inner === "string"
      ? envelopeOf({ ...rest, text: inner })
      : withAttached(unwrap(inner) ?? { output: JSON.stringify(inner) }, [wordsIn(rest, "", isInert)]);
  // There is no telling which of two answer fields a client shows.
  return alsoShown(
    answer,
    others.map((other) => unwrap(other)?.output),
  );
}

function envelopeOf(value: JsonObject): Answer {
  const whole = replyOf(JSON.stringify(value));
  if (whole) return whole;
  const { reply, attached = [] } = replyOf(JSON.stringify({ ...value, kind: "answer" })) ?? {};
  const text = String(value.text);
  return withAttached(
    reply?.citations ? { output: text, reply: { citations: reply.citations } } : ofText(text),
    attached,
  );
}

function isFinal(event: unknown): boolean {
  const inner = at(event, "result") ?? at(event, "response");
  const holdsText = typeof (at(inner, "text") ?? inner) === "string" || at(inner, "role") === "assistant";
  return holdsText || replyOf(JSON.stringify(event)) !== undefined;
}

const typeOf = (event: unknown) => asString(at(event, "type")) ?? "";

const isShown = (event: unknown) => event !== DONE && !NOT_SHOWN.test(typeOf(event));
const failureIn = (event: unknown) =>
  /error|^response\.failed$|^abort$/i.test(typeOf(event)) ? { error: event } : event;

/** Events of Anthropic, OpenAI, AG-UI and the AI SDK that frame the text or repeat it. */
const FRAMING_TYPE = /^(?:$|message_|content_block_|response\.|RUN_|STEP_|STATE_|MESSAGES_|TEXT_|text-|start|finish)/;

/** What an event of another type holds beside its piece of the text, such as a source or a card for the client. */
function attachedIn(event: unknown): string {
  if (FRAMING_TYPE.test(typeOf(event)) || isFinal(event)) return "";
  const pieces = formsOf([event]);
  return wordsIn(event, "", (key, value) => isInert(key, value) || pieces.some((piece) => piece === value));
}

function ofEvents(events: readonly unknown[]): Answer {
  const shown = events.filter(isShown);
  for (const event of shown) failIfError(failureIn(event));
  if (endsEarly(events, isFinal)) throw new Error("the stream closed without its end marker");
  const hadEvents = events.some((event) => event !== DONE);
  return withAttached(textIn(shown, hadEvents), shown.map(attachedIn));
}

function textIn(shown: readonly unknown[], hadEvents: boolean): Answer {
  const pieces = shown.filter((event) => !isFinal(event));
  const forms = formsOf(pieces);
  const streamed = forms.find(Boolean);
  // Strands sends its Python objects as strings between the deltas, so other forms count only when they are objects.
  const beside = pieces
    .filter(isObject)
    .map((event) => keyedPiece(event) ?? "")
    .join("");
  const unread = streamed === forms.at(-1) || streamed?.includes(beside) ? undefined : beside;
  const finals = shown.filter(isFinal).flatMap((event) => unwrap(event) ?? []);
  const output = finals.map((final) => final.output).join("");
  if (output === "" && streamed === undefined && hadEvents) {
    throw new Error("no event of the stream holds text in a form that is read");
  }
  if (output === "") return alsoShown(ofText(streamed ?? ""), [unread]);
  const answer = { output, reply: finals.at(-1)?.reply, gap: finals.find((final) => final.gap)?.gap };
  return alsoShown(
    withAttached(
      answer,
      finals.flatMap((final) => final.attached ?? []),
    ),
    [streamed, unread, ...finals.map((final) => final.streamed)],
  );
}

function eventsIn(text: string): unknown[] {
  const events: unknown[] = [];
  const parser = createParser({
    onEvent({ event = "", data }) {
      const value = parseJson(data);
      if (event === "error") return void events.push({ error: data || "(no message)" });
      if (NOT_SHOWN.test(event)) return;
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

const OBJECT_LINE = /(?<![^\n])[ \t\r]*\{[^\n]*/g;

/** What an event stream had shown by the time its turn failed. */
export function streamedIn(received: readonly Uint8Array[]): string | undefined {
  const text = Buffer.concat(received).toString();
  const events = readsAsEvents(text) ? eventsIn(text) : (text.match(OBJECT_LINE) ?? []).map(parseJson).filter(isObject);
  return formsOf(events.filter((event) => isShown(event) && !at(failureIn(event), "error"))).find(Boolean);
}

function decoded(body: Uint8Array): string {
  try {
    return decoderFor(body).decode(body);
  } catch {
    throw new Error("the reply is not UTF-8 text");
  }
}

/** What a reply shows the user. Throws if it reports a failure or cannot be read. */
export function answerIn(body: Uint8Array, contentType = ""): Answer {
  const text = decoded(body);
  if (/event-stream/i.test(contentType) || readsAsEvents(text)) {
    const events = eventsIn(text);
    const endsInsideJson = !text.endsWith("\n") && asString(events.at(-1))?.startsWith('{"');
    if (endsInsideJson) throw new Error("the stream is cut off inside its last event");
    return ofEvents(events);
  }
  if (/html/i.test(contentType) && WEB_PAGE.test(text))
    throw new Error("the reply is a web page; check agent.url and agent.headers");
  const value = parseJson(text);
  if (value === undefined && /json/i.test(contentType) && /^\s*[[{"]/.test(text)) {
    const lines = text.trim().split("\n").map(parseJson);
    if (lines.includes(undefined)) throw new Error("the reply is declared as JSON, and is cut off or malformed");
    return ofEvents(lines);
  }
  return value === null ? { output: "" } : (unwrap(value) ?? { output: text.trimEnd() });
}
