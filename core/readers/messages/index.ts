import { parsePythonFields } from "../../text/python-literal.js";
import { asArray, asString, isObject, type JsonObject } from "../../values/json.js";
import { decodeValue, textOf } from "../content.js";
import { isWithheld } from "../spans/carriers.js";

export type Speaker = "system" | "user" | "assistant" | "tool";

/** A chat message of any vendor. */
export interface Message {
  readonly role: Speaker;
  readonly text?: string;
  readonly requests: readonly ToolRequest[];
  readonly results: readonly { readonly id?: string; readonly content: unknown }[];
}

/** A request with neither id nor name is known only from a finish reason. */
export interface ToolRequest {
  readonly id?: string;
  readonly name?: string;
  readonly arguments?: unknown;
}

const SPEAKERS = new Map<string, Speaker>([
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["ai", "assistant"],
  ["model", "assistant"],
  ["system", "system"],
  ["developer", "system"],
  ["tool", "tool"],
  ["function", "tool"],
]);
const REQUEST_TYPES = new Set<unknown>([
  "tool_use",
  "toolUse",
  "toolUseBlock",
  "tool_call",
  "tool-call",
  "function_call",
]);
const RESULT_TYPES = new Set<unknown>([
  "tool_result",
  "toolResult",
  "toolResultBlock",
  "tool_call_response",
  "tool-result",
  "function_call_output",
]);
const MESSAGE_REPR = /^(?:(\w+)Message(?:Chunk)?\()?content=['"[]/;
const REQUEST_REPR = /^ResponseFunctionToolCall\(/;
const ITEM_REPR = /^Response[A-Z]\w+\(\w+=/;
const RECORDED_STRUCTURE =
  /^(?:\[\s*)?\{\s*["'](?:(?:in|out)puts?|messages|generations|choices|role|parts|text|type|lc)["']:/;
const BLOCK_KEY = /^(?:text|tool(?:Use|Result)|image|document|video|cachePoint|(?:reasoning|guard|citations)Content)$/;
const BLOCK_TYPE = /^(?:text|(?:in|out)put_|tool|reasoning|thinking|image)/;
const AUTOGEN_TYPE = /^[A-Z]\w+(?:Message|Event)$/;
const ASKS_FOR_TOOLS = /^(?:tool[-_]?(?:use|calls?)|function_call)$/i;

export function said(role: Speaker, text: string | undefined): Message {
  return { role, text: isWithheld(text) ? undefined : text, requests: [], results: [] };
}

/** From a role, or from the name of one of LangChain's message classes. */
export function speakerOf(name: unknown): Speaker | undefined {
  if (typeof name !== "string") return undefined;
  return SPEAKERS.get(name) ?? SPEAKERS.get(name.toLowerCase().replace(/message(?:chunk)?$/, ""));
}

/** True for recorded messages that a limit on attribute length cut short. What is left is not what was said. */
export function isCutOff(decoded: unknown): boolean {
  return typeof decoded === "string" && RECORDED_STRUCTURE.test(decoded);
}

/** Decodes text that holds an object or a list, and leaves any other value alone. */
export function structured(value: unknown): unknown {
  return typeof value === "string" && /^\s*[[{]/.test(value) ? decodeValue(value) : value;
}

export function asksForTools(finishReason: unknown): boolean {
  return typeof finishReason === "string" && ASKS_FOR_TOOLS.test(finishReason);
}

function callId(block: JsonObject): string | undefined {
  return asString(block.toolUseId ?? block.tool_use_id ?? block.toolCallId ?? block.call_id ?? block.id) || undefined;
}

function requestOf(call: JsonObject): ToolRequest {
  const target = isObject(call.function) ? call.function : call;
  const name = asString(target.name ?? target.toolName);
  return { id: callId(call), name, arguments: target.arguments ?? target.input ?? target.args };
}

function requestIn(block: JsonObject): ToolRequest | undefined {
  const call = block.toolUse ?? block.function_call ?? block.functionCall;
  if (isObject(call)) return requestOf(call);
  // A tool that the provider runs itself never has a span.
  if (REQUEST_TYPES.has(block.type)) return block.providerExecuted || block.builtin ? undefined : requestOf(block);
  const text = asString(block.content);
  return text && REQUEST_REPR.test(text) ? requestOf(parsePythonFields(text)) : undefined;
}

/** ADK files a result that is not a dict under `result`. A dict with only that key looks the same, so numbers stay in it. */
export function bareResult(response: unknown): unknown {
  const bare = isObject(response) && Object.keys(response).length === 1 ? response.result : undefined;
  return typeof bare === "string" || Array.isArray(bare) ? bare : undefined;
}

function resultIn(block: JsonObject): Message["results"][number] | undefined {
  const inner = block.toolResult ?? block.function_response ?? block.functionResponse;
  const result = isObject(inner) ? inner : RESULT_TYPES.has(block.type) ? block : undefined;
  if (!result) return undefined;
  // The AI SDK tags an output with its type.
  const output = isObject(result.output) && "type" in result.output ? result.output.value : result.output;
  const response = (result === inner ? bareResult(result.response) : undefined) ?? result.response;
  return { id: callId(result), content: response ?? result.result ?? result.content ?? output };
}

/** What `read` finds in the objects of a list. `flatMap` takes several times as long. */
function foundIn<T>(list: unknown, read: (item: JsonObject) => T | undefined): T[] {
  const found: T[] = [];
  for (const item of asArray(list)) {
    const value = isObject(item) ? read(item) : undefined;
    if (value !== undefined) found.push(value);
  }
  return found;
}

/** The OTel instrumentation of OpenAI Agents prints tool requests and reasoning into text parts. */
function isPrintedItem(block: unknown): boolean {
  return isObject(block) && typeof block.content === "string" && ITEM_REPR.test(block.content);
}

/** A message's own fields, out of LangChain's `{kwargs}` or `{type, data}`, or out of its `repr`. */
export function messageFields(value: unknown): JsonObject | undefined {
  if (typeof value === "string") {
    const repr = MESSAGE_REPR.exec(value);
    return repr ? { type: repr[1], ...parsePythonFields(value) } : undefined;
  }
  if (!isObject(value)) return undefined;
  if (isObject(value.kwargs)) return { type: asArray(value.id).at(-1), ...value.kwargs };
  if (typeof value.source === "string" && AUTOGEN_TYPE.test(asString(value.type) ?? "")) {
    // AutoGen names the speaker, and its events are thoughts and tool traffic.
    const role = value.source === "user" ? "user" : String(value.type).endsWith("Event") ? "tool" : "assistant";
    return { role, content: value.content };
  }
  return isObject(value.data) && "content" in value.data ? { type: value.type, ...value.data } : value;
}

/** In OpenAI's Responses API, requests, results and reasoning are items beside the messages. */
function isItem({ type }: JsonObject): boolean {
  return REQUEST_TYPES.has(type) || RESULT_TYPES.has(type) || type === "reasoning";
}

export function messageOf(value: unknown, fallback: Speaker): Message {
  // LangChain takes ("user", "Hello") for a message.
  if (Array.isArray(value)) return said(speakerOf(value[0]) ?? fallback, textOf(value[1]));
  const fields = messageFields(value);
  if (!fields) return said(fallback, asString(value));
  const content = isItem(fields) ? [fields] : (fields.parts ?? fields.content ?? fields.refusal);
  const listed = foundIn(fields.tool_calls ?? fields.toolCalls, requestOf);
  const requests = listed.length > 0 ? listed : foundIn(content, requestIn);
  if (requests.length === 0 && asksForTools(fields.finish_reason)) requests.push({});
  const answered = asString(fields.tool_call_id);
  const named = speakerOf(fields.role) ?? speakerOf(fields.type);
  const isResult = answered !== undefined || RESULT_TYPES.has(fields.type);
  const role = named ?? (isResult ? "tool" : isItem(fields) ? "assistant" : fallback);
  const text = textOf(Array.isArray(content) ? content.filter((block) => !isPrintedItem(block)) : content);
  const results = answered ? [{ id: answered, content }] : foundIn(content, resultIn);
  return { role, text: isWithheld(text) ? undefined : text, requests, results };
}

export function isMessage(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 2 && speakerOf(value[0]) !== undefined;
  const fields = messageFields(value);
  if (!fields) return false;
  if (isItem(fields)) return true;
  const hasContent = "content" in fields || "parts" in fields || "tool_calls" in fields;
  return hasContent && (typeof value === "string" || speakerOf(fields.role ?? fields.type) !== undefined);
}

/** The first choice in a response of OpenAI, Gemini or LangChain. */
function choiceIn(response: JsonObject): Message | undefined {
  const [choice] = asArray(response.choices ?? response.candidates ?? asArray(response.generations)[0]);
  if (!isObject(choice)) return undefined;
  const fields = messageFields(choice.message ?? choice.content);
  if (!fields && !("generations" in response || "finish_reason" in choice)) return undefined;
  const message = messageOf({ finish_reason: choice.finish_reason, ...fields }, "assistant");
  return { ...message, text: message.text ?? asString(choice.text) };
}

/** The messages in a list, a message, a model request or a model response; `undefined` for any other value. */
export function messagesIn(value: unknown, fallback: Speaker): Message[] | undefined {
  if (Array.isArray(value)) {
    // LangChain hands a model a batch of one conversation.
    const list = value.length === 1 && Array.isArray(value[0]) && !isMessage(value[0]) ? value[0] : value;
    return list.some(isMessage) ? list.map((item) => messageOf(item, fallback)) : undefined;
  }
  if (isMessage(value)) return [messageOf(value, fallback)];
  if (!isObject(value)) return undefined;
  const choice = choiceIn(value);
  if (choice) return [choice];
  const { messages, input, output } = value;
  if (typeof messages === "string") return [messageOf(messages, fallback)];
  const directed = fallback === "user" ? (input ?? value.new_message) : isObject(output) ? output.message : output;
  const held = messages ?? value.contents ?? directed ?? value.message ?? value.chat_message ?? value.content;
  if (!Array.isArray(held)) return isMessage(held) ? [messageOf(held, fallback)] : undefined;
  const isPlain = messages !== undefined && held.length > 0 && held.every((item) => typeof item === "string");
  return isPlain ? held.map((item) => messageOf(item, fallback)) : messagesIn(held, fallback);
}

function isBlock(value: unknown): boolean {
  if (!isObject(value)) return false;
  if (typeof value.type === "string") return BLOCK_TYPE.test(value.type);
  const keys = Object.keys(value);
  return keys.length === 1 && BLOCK_KEY.test(keys[0] ?? "");
}

/** Recorded content as messages: JSON messages, JSON content blocks, or else the text of one message. */
export function contentAs(role: Speaker, content: unknown): Message[] {
  const value = structured(content);
  if (isCutOff(value)) return [];
  if (Array.isArray(value) && value.length > 0 && value.every(isBlock)) return [messageOf({ content: value }, role)];
  const messages = Array.isArray(value) || isMessage(value) ? messagesIn(value, role) : undefined;
  return messages ?? [said(role, asString(content) ?? textOf(content) ?? JSON.stringify(content))];
}

/** What the user said last. History comes before it, and tool results can carry the user's role. */
export function newestInput(messages: readonly Message[]): string | undefined {
  return messages.findLast((message) => message.role === "user" && message.results.length === 0)?.text;
}

/** The messages after the user's last, which are the ones that this turn added. */
export function sinceInput(messages: readonly Message[]): readonly Message[] {
  return messages.slice(messages.findLastIndex(({ role, results }) => role === "user" && results.length === 0) + 1);
}
export { textOf };
