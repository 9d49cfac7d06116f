import { asArray, asObject, asString, isObject, type JsonObject, parseJson } from "../../values/json.js";
import {
  contentAs,
  isCutOff,
  isMessage,
  type Message,
  messagesIn,
  said,
  sinceInput,
  structured,
  textOf,
} from "../messages/index.js";

// What chains, graphs and decorated functions take and return. OpenInference and OpenLLMetry both record it as it is.

// Each list is in order of preference.
const INPUT_KEYS = [
  /^user_?(?:input|query|prompt|message|question)/i,
  /^(?:input|question|query|prompt)$/,
  /^(?:message|task|text|input_text)$/,
];
const ANSWER_KEYS = [
  /^(?:final|agent|assistant)_?(?:answer|response|output|result|reply)$/i,
  /^(?:answer|output|response|generation|reply|output_text)$/,
  /^(?:result|text|content)$/,
];
/** A key that shows an object to be a run's state, as opposed to a structured answer. */
const STATE_KEY =
  /^(?:input|question|query|prompt|user_?(?:input|query|prompt|message)|messages|chat_history|intermediate_steps|source_documents)$/i;

function preferred(state: JsonObject, patterns: readonly RegExp[]): unknown {
  const filled = Object.keys(state).filter((key) => state[key] !== null && state[key] !== "");
  const [key] = patterns.flatMap((pattern) => filled.filter((name) => pattern.test(name)));
  return key === undefined ? undefined : state[key];
}

function written(value: unknown): string {
  return asString(value) ?? JSON.stringify(value);
}

/** What a run was asked. */
export function runInput(recorded: unknown): readonly Message[] | undefined {
  const value = structured(recorded);
  if (value === undefined || value === null || isCutOff(value)) return undefined;
  const messages = messagesIn(value, "user");
  if (messages) return messages;
  if (!isObject(value)) return contentAs("user", recorded);
  const texts = Object.values(value).filter((item) => typeof item === "string");
  const named = textOf(preferred(value, INPUT_KEYS));
  const text = named ?? (texts.length === 1 ? texts[0] : undefined);
  return text ? [said("user", text)] : undefined;
}

/** A streamed graph ends with `{node: update}`, or with a list of them. */
function finalState(value: unknown): unknown {
  const last = Array.isArray(value) ? value.at(-1) : value;
  const updates = isObject(last) ? Object.values(last) : [];
  return updates.length === 1 && isObject(updates[0]) && "messages" in updates[0] ? updates[0] : value;
}

function answerIn(state: JsonObject): readonly Message[] | undefined {
  const structuredResponse = state.structured_response ?? state.structuredResponse;
  if (structuredResponse) return [said("assistant", written(structuredResponse))];
  const keys = Object.keys(state);
  if (keys.length > 1 && !keys.some((key) => STATE_KEY.test(key))) return undefined;
  const answer = preferred(state, ANSWER_KEYS);
  return answer === undefined ? undefined : contentAs("assistant", answer);
}

/** A state that ends on an answer can hold another under a key of its own, and a client may show either. */
function otherAnswerIn(state: JsonObject): readonly Message[] {
  const other = "messages" in state ? preferred(state, ANSWER_KEYS.slice(0, 2)) : undefined;
  return typeof other === "string" ? [said("assistant", other)] : [];
}

/** A decorated function that returns nothing is only a wrapper around the run that answers. */
export function isNothing(recorded: unknown): boolean {
  return recorded === null || recorded === "null" || recorded === "None";
}

/** A value that was cut short, or the `{}` that JSON makes of a stream or a promise. */
export function holdsNoAnswer(recorded: unknown): boolean {
  return recorded === "{}" || isCutOff(structured(recorded));
}

/** What a run produced in this turn: all that its assistants said, ending on its last message. */
export function runOutput(recorded: unknown): readonly Message[] | undefined {
  const value = finalState(structured(recorded));
  if (value === undefined || isNothing(value) || isCutOff(value)) return undefined;
  if (isObject(value) && Object.keys(value).length === 0) return undefined;
  const isResponse = isObject(value) && !("messages" in value) && !isMessage(value);
  const messages = sinceInput(messagesIn(value, "assistant") ?? []);
  const kept = messages.filter((message, index) => message.role === "assistant" || index === messages.length - 1);
  const last = kept.at(-1);
  const answered = last?.role === "assistant" && last.requests.length === 0;
  if (!isObject(value)) return last ? kept : contentAs("assistant", recorded);
  if (answered && !value.structured_response && !value.structuredResponse) return [...otherAnswerIn(value), ...kept];
  const answer = isMessage(value) ? undefined : answerIn(value);
  if (answer) return [...kept, ...answer];
  return last || !isResponse ? kept : [said("assistant", written(recorded))];
}

/** Arguments out of `{args, kwargs}`, with positional ones named where the names are known. */
export function namedArguments(call: JsonObject, names: readonly string[]): unknown {
  const positional = asArray(call.args);
  const keywords = asObject(call.kwargs);
  if (positional.length === 1 && isObject(positional[0]) && Object.keys(keywords).length === 0) {
    if (names.length === 0 || Object.keys(positional[0]).every((key) => names.includes(key))) return positional[0];
  }
  return { ...Object.fromEntries(positional.map((value, index) => [names[index] ?? index, value])), ...keywords };
}

/** The arguments of a decorated Python function, or the value itself if it is no such call. */
export function callArguments(value: unknown): unknown {
  const isCall = isObject(value) && Array.isArray(value.args) && isObject(value.kwargs);
  return isCall ? namedArguments(value, []) : value;
}

/** The subgraph that a LangGraph node ran in, from a namespace such as `researcher:<id>|tools:<id>`. */
export function subgraphOf(namespace: unknown): string | undefined {
  const graph = asString(namespace)?.split("|").at(-2)?.split(":")[0];
  return graph === "tools" ? undefined : graph;
}

export function metadataOf(text: unknown): JsonObject {
  return asObject(typeof text === "string" ? parseJson(text) : text);
}
