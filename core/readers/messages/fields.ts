import { parsePythonFields } from "../../text/python-literal.js";
import { asArray, asId, asObject, asString, isObject, type JsonObject } from "../../values/json.js";
import { structured } from "../content.js";
import { attach, isBlock, kindOf, readBlock, readMedia, readOtherField } from "./blocks.js";
import { flagsFailure, readCallList, readGrounding } from "./calls.js";
import { MessageDraft } from "./draft.js";
import { type Message, type Speaker, said, speakerOf, UNNAMED_REQUEST } from "./message.js";
import { isEmpty, listsCalls } from "./unknown.js";
import { usageOf } from "./usage.js";
import { taggedCallsIn } from "./written-calls.js";

const MESSAGE_REPR = /^(?:(\w+)Message(?:Chunk)?\()?content=['"[]/;
const AUTOGEN_TYPE = /^[A-Z]\w+(?:Message|Event)$/;
const ASKS_FOR_TOOLS = /^(?:tool[-_]?(?:use|calls?)|function_call)$/i;
const RAN_OUT = /^(?:length|max_?(?:output_)?tokens)$/i;
const BLOCKS_AS_TEXT = /^\[\s*\{\s*["'](?:type|text|toolUse)["']/;

export function asksForTools(finishReason: unknown): boolean {
  return typeof finishReason === "string" && ASKS_FOR_TOOLS.test(finishReason);
}

export function ranOutOfTokens(finishReason: unknown): boolean {
  return typeof finishReason === "string" && RAN_OUT.test(finishReason);
}

/** AutoGen names the speaker, and its events are thoughts and tool traffic. */
function autogenFields({ type, source, content }: JsonObject): JsonObject {
  if (type === "ToolCallRequestEvent") return { role: "assistant", tool_calls: content };
  if (type === "ToolCallExecutionEvent") {
    return { role: "tool", parts: asArray(content).map((result) => ({ ...asObject(result), type: "tool_result" })) };
  }
  if (source === "user") return { role: "user", content };
  if (type === "ThoughtEvent") return { role: "system" };
  return { role: String(type).endsWith("Event") ? "tool" : "assistant", content };
}

/** A message's own fields, out of LangChain's `{kwargs}` or `{type, data}`, or out of its `repr`. */
export function messageFields(value: unknown): JsonObject | undefined {
  if (typeof value === "string") {
    const repr = MESSAGE_REPR.exec(value);
    return repr ? { type: repr[1], ...parsePythonFields(value) } : undefined;
  }
  if (!isObject(value)) return undefined;
  // PydanticAI.
  if (value.kind === "response" && Array.isArray(value.parts)) return { role: "assistant", ...value };
  if (isObject(value.kwargs)) return { type: asArray(value.id).at(-1), ...value.kwargs };
  if (typeof value.source === "string" && AUTOGEN_TYPE.test(asString(value.type) ?? "")) return autogenFields(value);
  return isObject(value.data) && "content" in value.data ? { type: value.type, ...value.data } : value;
}

/** The speaker that a message names, or that its kind implies. */
export function speakerIn(fields: JsonObject): Speaker | undefined {
  const named = speakerOf(fields.role) ?? speakerOf(fields.type) ?? kindOf(fields.type)?.speaker;
  return named ?? (fields.tool_call_id === undefined ? undefined : "tool");
}

/** In OpenAI's Responses API, requests, results and reasoning are items beside the messages. */
export function isItem(fields: JsonObject): boolean {
  if (typeof fields.type !== "string" || speakerOf(fields.type)) return false;
  if (kindOf(fields.type)?.speaker) return true;
  return fields.type !== "message" && !("role" in fields || "content" in fields || "parts" in fields);
}

/** Microsoft's Agent Framework lists a message's blocks under `contents`, as Gemini lists whole messages. */
const blocksIn = ({ parts, blocks, items, content_blocks, contents, role }: JsonObject) =>
  parts ?? blocks ?? items ?? content_blocks ?? (role === undefined ? undefined : contents);

function readWords(text: string, draft: MessageDraft): void {
  if (draft.role === "assistant" && BLOCKS_AS_TEXT.test(text)) {
    // A database column holds blocks as JSON text. An answer that only looks like them has no call among them.
    const blocks = asArray(structured(text));
    if (blocks.every(isBlock) && readMessage({ content: blocks }, "assistant").requests.length > 0) {
      readBlock(blocks, draft);
      return;
    }
  }
  draft.addAlternative(text);
  if (draft.role !== "assistant") return;
  for (const call of taggedCallsIn(text)) {
    if (call === UNNAMED_REQUEST) draft.requests.push(call);
    else draft.addCall(call, "requests");
  }
}

function readContent(content: unknown, draft: MessageDraft): void {
  if (typeof content === "string") readWords(content, draft);
  else if (Array.isArray(content) || isBlock(content)) readBlock(content, draft);
  else if (!isObject(content)) draft.addAlternative(String(content));
  // ADK and Mastra nest a whole message. Any other object is a structured answer that was not turned back into text.
  else if (Array.isArray(content.parts)) readFields(content, draft);
  else if (typeof content.text === "string" && content.type === undefined && !content.kind) readBlock(content, draft);
  else draft.addAlternative(JSON.stringify(content));
}

const CALL_FIELD = /^(?:toolCalls|function_call|functionCall|invalid_tool_calls|tool_call_chunks|toolInvocations)$/;

/** Metadata is never shown, but an application may keep its only record of the calls there. */
function noteCallsInMetadata(metadata: unknown, draft: MessageDraft): void {
  if (draft.role !== "assistant" || draft.requests.length + draft.hosted.length > 0 || !isObject(metadata)) return;
  if (Object.entries(metadata).some(([key, value]) => listsCalls(key, value))) {
    draft.unread.push({ what: "calls in its metadata", mayBeCall: true, mayHideText: false });
  }
}

function readField(key: string, value: unknown, draft: MessageDraft): void {
  if (CALL_FIELD.test(key)) readCallList(value, draft);
  else if ((key === "text" || key === "refusal") && typeof value === "string") draft.addAlternative(value);
  else if (key === "audio") readMedia({ audio: value }, draft, true);
  else if (key === "annotations" || key === "citations") attach(value, draft);
  else if (key === "tool_outputs") readBlock(value, draft);
  else if (key === "groundingMetadata" || key === "grounding_metadata") readGrounding(value, draft);
  // SWE-agent repeats its call as a command line.
  else if (key === "action" && typeof value === "string" && draft.requests.length > 0) return;
  else if (key === "metadata") noteCallsInMetadata(value, draft);
  else if ((key === "additional_kwargs" || key === "message") && isObject(value)) readFields(value, draft);
  // A key with a dot is a span's attribute, whose calls its dialect has read.
  else if (!key.includes(".") || draft.requests.length === 0) readOtherField(key, value, draft);
}

/** Fields that `readFields` reads in an order of its own, or that only repeat the content. */
const READ_FIRST = new Set([
  "role",
  "content",
  "parts",
  "blocks",
  "items",
  "content_blocks",
  "contents",
  "tool_calls",
  "name",
]);
const REPEATS = /^(?:parsed|lc_.*|(?:gen_ai|event)\..*)$/;

function readFields(fields: JsonObject, draft: MessageDraft): void {
  const { content, tool_calls: calls } = fields;
  const blocks = blocksIn(fields);
  // LangChain's content can hold a call before its arguments are whole, so the list comes first.
  if (calls && !isEmpty(calls)) readCallList(calls, draft);
  if (blocks || (content && typeof content === "object")) draft.nextField();
  if (blocks) readBlock(structured(blocks), draft);
  if (content !== undefined && content !== null) readContent(content, draft);
  for (const key in fields) {
    if (!READ_FIRST.has(key) && !isEmpty(fields[key]) && !REPEATS.test(key)) readField(key, fields[key], draft);
  }
  draft.tokens ??= usageOf(fields.usage ?? fields.usage_metadata ?? fields.usageMetadata) ?? usageInMetadata(fields);
}

function usageInMetadata({ response_metadata, metadata = response_metadata }: JsonObject): Message["tokens"] {
  return isObject(metadata) ? usageOf(metadata.usage ?? metadata.token_usage ?? metadata.tokenUsage) : undefined;
}

const isToolPart = (part: unknown) =>
  isObject(part) && (kindOf(part.type)?.speaker === "tool" || "toolCallId" in part || "toolResult" in part);

/** A tool's message is one result, unless its parts are results. */
function readToolMessage(fields: JsonObject, draft: MessageDraft): void {
  const { content, additional_kwargs: extra } = fields;
  const id = asId(fields.tool_call_id ?? fields.toolCallId ?? fields.tool_use_id ?? fields.toolUseId ?? fields.call_id);
  const answered = id ?? (isObject(extra) ? asId(extra.tool_call_id) : undefined);
  const parts = blocksIn(fields) ?? (Array.isArray(content) && content.some(isToolPart) ? content : null);
  if (parts) readBlock(parts, draft);
  else if (!answered) readBlock(content, draft);
  draft.endText();
  if (parts && (draft.results.length > 0 || draft.text === undefined)) return;
  const name = asString(fields.name ?? fields.tool_name ?? fields.toolName);
  const given = parts ? draft.text : content === undefined ? (fields.output ?? fields.result) : content;
  draft.addResult({ id: answered, name, content: given, failed: flagsFailure(fields) });
}

const isCompaction = (part: unknown) => isObject(part) && part.type === "compaction";

/** Reads one message of any vendor. `fallback` is its speaker if it names none. */
export function readMessage(value: unknown, fallback: Speaker): Message {
  // LangChain takes ("user", "Hello") for a message.
  if (Array.isArray(value)) return readMessage({ content: value[1] }, speakerOf(value[0]) ?? fallback);
  const fields = messageFields(value);
  if (!fields) return said(fallback, asString(value));
  const draft = new MessageDraft(speakerIn(fields) ?? fallback);
  if (isItem(fields)) readBlock(fields, draft);
  else if (draft.role === "tool" || typeof fields.tool_call_id === "string") readToolMessage(fields, draft);
  else readFields(fields, draft);
  draft.endText();
  const finishReason = fields.finish_reason ?? fields.finishReason ?? fields.stop_reason ?? fields.stopReason;
  if (draft.requests.length + draft.hosted.length === 0 && asksForTools(finishReason)) {
    draft.requests.push(UNNAMED_REQUEST);
  }
  draft.cutShort = ranOutOfTokens(finishReason);
  // A summary of older turns comes in the user's role, and is nothing that the user said.
  const isSummary = draft.role === "user" && draft.text === undefined && draft.results.length === 0;
  if (isSummary && asArray(fields.parts ?? fields.content).some(isCompaction)) draft.role = "system";
  return draft;
}

/** BeeAI writes `{role, text}`. */
const isPlainText = (fields: JsonObject) => "role" in fields && typeof fields.text === "string";

export function isMessage(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 2 && speakerOf(value[0]) !== undefined;
  const fields = messageFields(value);
  if (!fields) return false;
  if (kindOf(fields.type)?.speaker) return true;
  const hasContent =
    "content" in fields || "tool_calls" in fields || isPlainText(fields) || blocksIn(fields) !== undefined;
  return hasContent && (typeof value === "string" || speakerOf(fields.role ?? fields.type) !== undefined);
}
