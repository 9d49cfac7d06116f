import { asArray, type JsonObject } from "../../values/json.js";
import { isMessage, type Message, readMessage } from "../messages/index.js";
import { namesCall, wordsIn } from "../messages/unknown.js";
import { attachToTurn, type OpenTurn } from "../transcripts/open-turn.js";

/** The protocol's own fields of a response, and the bookkeeping of its framework adapters. */
const NOT_OF_THE_MESSAGE = /^(?:type|role|session_id|agent_id|environment|error|stop_reason|spanproof|fw_.*)$/;
const KNOWN_EVENT =
  /^(?:agent_(?:start|end|pause|resume)|hook_(?:triggered|completed)|human_(?:input|pause|interrupt)|error|self_report)$/;

export const isKnownEvent = (type: string): boolean => KNOWN_EVENT.test(type);

/** History is searched for the user's words, calls and results, so an entry of another kind does no harm. */
export function historyIn({ messages }: JsonObject): Message[] {
  return asArray(messages)
    .filter(isMessage)
    .map((message) => readMessage(message, "user"));
}

/** A payload as the assistant's message. A custom field is read as it would be in any other message. */
export function replyIn(payload: JsonObject): Message {
  const fields = Object.entries(payload).filter(([key]) => !NOT_OF_THE_MESSAGE.test(key));
  return readMessage({ ...Object.fromEntries(fields), role: "assistant" }, "assistant");
}

/** What a `human_wait` puts to the user in mid-run. */
export function addQuestion(turn: OpenTurn, { prompt, options }: JsonObject): void {
  if (typeof prompt === "string") turn.asides.push(prompt);
  const choices = wordsIn(typeof prompt === "string" ? options : [prompt, options]);
  if (choices) attachToTurn(turn, choices);
}

/** An event of a type that the protocol does not list may have shown text, or been a call. */
export function addUnknownEvent(turn: OpenTurn, event: { type: string; payload: JsonObject; fromRoot: boolean }): void {
  const { text, asides, attached, requests, hosted, unread } = replyIn(event.payload);
  const mayBeCall =
    namesCall(event.type) || requests.length + hosted.length > 0 || unread.some((part) => part.mayBeCall);
  if (mayBeCall) turn.toolsObserved = false;
  if (event.fromRoot) for (const words of [text, ...asides, ...attached]) if (words) attachToTurn(turn, words);
}
