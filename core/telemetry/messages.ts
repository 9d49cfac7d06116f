import { decodeValue, textOf } from "../content.js";
import { asArray, asString, isObject, type JsonObject } from "../json.js";
import { parsePythonFields } from "../text/python-literal.js";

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

const SPEAKERS: readonly [RegExp, Speaker][] = [
  [/^(?:user|human)/i, "user"],
  [/^(?:assistant|ai|model$)/i, "assistant"],
  [/^(?:system|developer)/i, "system"],
  [/^(?:tool|function)/i, "tool"],
];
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
const ASKS_FOR_TOOLS = /^(?:tool[-_]?(?:use|calls?)|function_call)$/i;

export function said(role: Speaker, text: string | undefined): Message {
  return { role, text, requests: [], results: [] };
}

export function speakerOf(name: unknown): Speaker | undefined {
  return typeof name === "string" ? SPEAKERS.find(([pattern]) => pattern.test(name))?.[1] : undefined;
}

/** Decodes text that holds an object or a list, and leaves any other value alone. */
export function structured(value: unknown): unknown {
  return typeof value === "string" && /^\s*[[{]/.test(value) ? decodeValue(value) : value;
}

export function asksForTools(finishReason: unknown): boolean {
  return ASKS_FOR_TOOLS.test(asString(finishReason) ?? "");
}

function callId(block: JsonObject): string | undefined {
  return asString(block.toolUseId ?? block.tool_use_id ?? block.toolCallId ?? block.call_id ?? block.id) || undefined;
}

export function requestOf(call: JsonObject): ToolRequest {
  const target = isObject(call.function) ? call.function : call;
  const name = asString(target.name ?? target.toolName);
  return { id: callId(call), name, arguments: target.arguments ?? target.input ?? target.args };
}

function requestIn(block: JsonObject): ToolRequest[] {
  const call = block.toolUse ?? block.function_call ?? block.functionCall;
  if (isObject(call)) return [requestOf(call)];
  if (REQUEST_TYPES.has(block.type)) return block.providerExecuted === true ? [] : [requestOf(block)];
  const text = asString(block.content) ?? "";
  return REQUEST_REPR.test(text) ? [requestOf(parsePythonFields(text))] : [];
}

function resultIn(block: JsonObject): Message["results"] {
  const inner = block.toolResult ?? block.function_response ?? block.functionResponse;
  const result = isObject(inner) ? inner : RESULT_TYPES.has(block.type) ? block : undefined;
  if (!result) return [];
  return [{ id: callId(result), content: result.response ?? result.result ?? result.content ?? result.output }];
}

/** The OTel instrumentation of OpenAI Agents prints tool requests and reasoning into text parts. */
function isPrintedItem(block: unknown): boolean {
  return isObject(block) && ITEM_REPR.test(asString(block.content) ?? "");
}

/** A message's own fields, out of LangChain's `{kwargs}` or `{type, data}`, or out of its `repr`. */
export function messageFields(value: unknown): JsonObject | undefined {
  if (typeof value === "string") {
    const repr = MESSAGE_REPR.exec(value);
    return repr ? { type: repr[1], ...parsePythonFields(value) } : undefined;
  }
  if (!isObject(value)) return undefined;
  if (isObject(value.kwargs)) return { type: asArray(value.id).at(-1), ...value.kwargs };
  return isObject(value.data) && "content" in value.data ? { type: value.type, ...value.data } : value;
}

export function messageOf(value: unknown, fallback: Speaker): Message {
  // LangChain takes ("user", "Hello") for a message.
  if (Array.isArray(value)) return said(speakerOf(value[0]) ?? fallback, textOf(value[1]));
  const fields = messageFields(value);
  if (!fields) return said(fallback, asString(value));
  // In OpenAI's Responses API, requests, results and reasoning are items beside the messages.
  const isItem = REQUEST_TYPES.has(fields.type) || RESULT_TYPES.has(fields.type) || fields.type === "reasoning";
  const content = isItem ? [fields] : (fields.parts ?? fields.content ?? fields.refusal);
  const blocks = asArray(content).filter(isObject);
  const listed = asArray(fields.tool_calls ?? fields.toolCalls).filter(isObject);
  const requests = listed.length > 0 ? listed.map(requestOf) : blocks.flatMap(requestIn);
  if (requests.length === 0 && asksForTools(fields.finish_reason)) requests.push({});
  const answered = asString(fields.tool_call_id);
  const itemRole = RESULT_TYPES.has(fields.type) ? "tool" : "assistant";
  return {
    role: isItem ? itemRole : (speakerOf(fields.role) ?? speakerOf(fields.type) ?? (answered ? "tool" : fallback)),
    text: textOf(Array.isArray(content) ? content.filter((block) => !isPrintedItem(block)) : content),
    requests,
    results: answered ? [{ id: answered, content }] : blocks.flatMap(resultIn),
  };
}

export function isMessage(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 2 && speakerOf(value[0]) !== undefined;
  const fields = messageFields(value);
  if (!fields) return false;
  if (REQUEST_TYPES.has(fields.type) || RESULT_TYPES.has(fields.type) || fields.type === "reasoning") return true;
  const hasContent = "content" in fields || "parts" in fields || "tool_calls" in fields;
  return hasContent && (typeof value === "string" || speakerOf(fields.role ?? fields.type) !== undefined);
}

function choiceOf(choice: unknown): Message {
  if (!isObject(choice)) return said("assistant", undefined);
  const message = messageOf(choice.message ?? choice.content, "assistant");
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
  const choices = asArray(value.choices ?? value.candidates ?? asArray(value.generations)[0]);
  if (choices.length > 0) return [choiceOf(choices[0])];
  const { messages, contents, input, output } = value;
  if (typeof messages === "string") return [messageOf(messages, fallback)];
  const held = messages ?? contents ?? (fallback === "user" ? input : isObject(output) ? output.message : output);
  if (!Array.isArray(held)) return isMessage(held) ? [messageOf(held, fallback)] : undefined;
  const isPlain = messages !== undefined && held.length > 0 && held.every((item) => typeof item === "string");
  return isPlain ? held.map((item) => messageOf(item, fallback)) : messagesIn(held, fallback);
}

function isBlock(value: unknown): boolean {
  if (!isObject(value)) return false;
  const keys = Object.keys(value);
  if (typeof value.type !== "string")
    return keys.length === 1 && /^(?:text|tool|reasoning|image|doc|video|cache|guard|cit)/.test(keys[0] ?? "");
  return /^(?:text|input_|output_|tool|reasoning|thinking|image)/.test(value.type);
}

/** Recorded content as messages: JSON messages, JSON content blocks, or else the text of one message. */
export function contentAs(role: Speaker, content: unknown): Message[] {
  const value = structured(content);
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
