import { asArray, asString, isObject, type JsonObject } from "../../values/json.js";
import { structured } from "../content.js";
import { isBlock, textOf } from "./blocks.js";
import { isMessage, messageFields, readMessage } from "./fields.js";
import { type Message, type Speaker, said } from "./message.js";
import { oneMessageEach } from "./regroup.js";

const RECORDED_STRUCTURE =
  /^(?:\[\s*)?\{\s*["'](?:(?:in|out)puts?|messages|generations|choices|role|parts|text|type|lc)["']:/;

/** True for recorded messages that a limit on attribute length cut short. What is left is not what was said. */
export function isCutOff(decoded: unknown): boolean {
  return typeof decoded === "string" && RECORDED_STRUCTURE.test(decoded);
}

/** The first choice in a response of OpenAI, Gemini or LangChain. */
function choiceIn(response: JsonObject): Message | undefined {
  const [choice] = asArray(response.choices ?? response.candidates ?? asArray(response.generations)[0]);
  if (!isObject(choice)) return undefined;
  const fields = messageFields(choice.message ?? choice.content);
  if (!fields && !("generations" in response || "finish_reason" in choice)) return undefined;
  const { text, finishReason, finish_reason = finishReason, groundingMetadata, grounding_metadata } = choice;
  return readMessage({ finish_reason, text, groundingMetadata, grounding_metadata, ...fields }, "assistant");
}

/** The messages in a list, a message, a model request or a model response; `undefined` for any other value. */
export function messagesIn(value: unknown, fallback: Speaker): Message[] | undefined {
  if (Array.isArray(value)) {
    // LangChain hands a model a batch of one conversation.
    const list = value.length === 1 && Array.isArray(value[0]) && !isMessage(value[0]) ? value[0] : value;
    return list.some(isMessage) ? oneMessageEach(list).map((item) => readMessage(item, fallback)) : undefined;
  }
  if (isMessage(value)) return [readMessage(value, fallback)];
  if (!isObject(value)) return undefined;
  const choice = choiceIn(value);
  if (choice) return [choice];
  const { messages, input, output } = value;
  if (typeof messages === "string") return [readMessage(messages, fallback)];
  const directed = fallback === "user" ? (input ?? value.new_message) : isObject(output) ? output.message : output;
  const held = messages ?? value.contents ?? directed ?? value.message ?? value.chat_message ?? value.content;
  if (!Array.isArray(held)) return isMessage(held) ? [readMessage(held, fallback)] : undefined;
  const isPlain = messages !== undefined && held.length > 0 && held.every((item) => typeof item === "string");
  return isPlain ? held.map((item) => readMessage(item, fallback)) : messagesIn(held, fallback);
}

const mayBeBlock = (value: unknown) =>
  isBlock(value) || (isObject(value) && !("role" in value) && ("type" in value || Object.keys(value).length === 1));

/** Recorded content as messages: JSON messages, JSON content blocks, or else the text of one message. */
export function contentAs(role: Speaker, content: unknown): Message[] {
  const value = structured(content);
  if (isCutOff(value)) return [];
  if (Array.isArray(value) && value.some(isBlock) && value.every(mayBeBlock))
    return [readMessage({ content: value }, role)];
  const messages = Array.isArray(value) || isMessage(value) ? messagesIn(value, role) : undefined;
  return messages ?? [said(role, asString(content) ?? textOf(content) ?? JSON.stringify(content))];
}

/** What the user said last. History comes before it, and tool results can carry the user's role. */
export function newestInput(messages: readonly Message[]): Message | undefined {
  return messages.findLast((message) => message.role === "user" && message.results.length === 0);
}

/** The messages after the user's last, which are the ones that this turn added. */
export function sinceInput(messages: readonly Message[]): readonly Message[] {
  return messages.slice(messages.findLastIndex(({ role, results }) => role === "user" && results.length === 0) + 1);
}
