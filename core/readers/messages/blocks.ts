import { parsePythonFields } from "../../text/python-literal.js";
import { asString, isObject, type JsonObject } from "../../values/json.js";
import { readGeminiResult, readHostedCall, readHostedItem, readInvocation, readRequest, readResult } from "./calls.js";
import { MessageDraft } from "./draft.js";
import { plainName, type Speaker } from "./message.js";
import { holdsCall, isEmpty, isInert, isLogged, namesCall, quoted, wordsIn } from "./unknown.js";

type Read = (block: JsonObject, draft: MessageDraft) => void;

interface Kind {
  readonly read: Read;
  /** Set if such a block also stands alone among messages, as the items of OpenAI's Responses API do. */
  readonly speaker?: Speaker;
}

const TEXT_KEYS = ["text", "content", "refusal", "textDelta", "delta"];
/** The OTel instrumentation of OpenAI Agents prints tool requests and reasoning into text parts. */
const PRINTED_ITEM = /^Response[A-Z]\w+\(\w+=/;
const PRINTED_TEXT = /^ResponseOutput(?:Message|Text|Refusal)\(/;
const READABLE_MEDIA = /^(?:text\/|audio|application\/(?:json|xml)|(?:txt|csv|md|html)$)/;
/** Ollama, the AI SDK and many logs keep these beside a message's content. */
const MEDIA_FIELD = /(?:^|_)(?:attachment|image|file|document|upload)s?(?:_?(?:url|id)s?)?$/i;
/** Fields that a block has only if it stands for something that was run. */
const RUN_KEYS = ["id", "name", "input", "args", "arguments", "code", "output", "result", "response"];

/** What came with a text, without its ids and offsets. */
export function attach(value: unknown, draft: MessageDraft): void {
  draft.attach(wordsIn(value, "", isInert));
}

/** A field that no vendor is known to write. Logs add many, so one that can be read in full is no gap. */
export function readOtherField(key: string, value: unknown, draft: MessageDraft): void {
  if (MEDIA_FIELD.test(key) && !isEmpty(value)) draft.hasMedia = true;
  if (draft.role !== "assistant" || isEmpty(value) || isLogged(key, value)) return;
  if (typeof value === "string" || typeof value === "object") draft.attach(wordsIn(value, key, isInert));
  if (holdsCall(value, key))
    draft.unread.push({ what: `the field${quoted(key)}`, mayBeCall: true, mayHideText: false });
}

function readPrintedItem(printed: string, draft: MessageDraft): void {
  if (printed.startsWith("ResponseFunctionToolCall(")) readRequest(parsePythonFields(printed), draft);
  else if (PRINTED_TEXT.test(printed)) draft.attach(printed);
  else if (!printed.startsWith("ResponseReasoning")) {
    draft.unread.push({ what: "a printed response item", mayBeCall: true, mayHideText: false });
  }
}

function readText(block: JsonObject, draft: MessageDraft): void {
  // Gemini marks reasoning with `thought`; every other vendor gives it a type or a key of its own.
  if (block.thought === true) return;
  const main = TEXT_KEYS.find((key) => block[key] !== undefined && block[key] !== null);
  const given = main && block[main];
  if (typeof given !== "string") readNestedText(given, draft);
  else if (main === "content" && PRINTED_ITEM.test(given)) readPrintedItem(given, draft);
  else draft.addText(given);
  for (const key in block) {
    if (key === main || key === "type") continue;
    if (key === "citations" || key === "annotations") attach(block[key], draft);
    else readOtherField(key, block[key], draft);
  }
}

/** Bedrock nests text in guarded and cited content, and OpenAI's Assistants API under `value`. */
function readNestedText(given: unknown, draft: MessageDraft): void {
  if (isObject(given)) {
    const { value, qualifiers: _, ...rest } = given;
    readText({ text: value, ...rest }, draft);
  } else if (Array.isArray(given)) for (const block of given) readBlock(block, draft);
  else if (typeof given === "number") draft.addText(String(given));
}

function readJson(block: JsonObject, draft: MessageDraft): void {
  const { type, id: _, content, ...rest } = block;
  draft.attach(wordsIn(type === undefined ? block : [content, rest]));
}

/** An image is taken to hold no text. A recording or a text file does, so without its words it is a gap. */
export function readMedia(block: JsonObject, draft: MessageDraft, isAudio = false): void {
  const { transcript, ...rest } = isObject(block.audio) ? block.audio : block;
  const mediaType = block.mediaType ?? block.media_type ?? block.mimeType ?? block.mime_type ?? block.format;
  const holdsWords = isAudio || READABLE_MEDIA.test(asString(mediaType ?? block.modality) ?? "");
  draft.hasMedia = true;
  if (draft.role === "assistant") attach(rest, draft);
  if (typeof transcript === "string") draft.addText(transcript);
  else if (holdsWords) draft.unread.push({ what: "audio or a file", mayBeCall: false, mayHideText: true });
}

function readUnknown(name: string, block: JsonObject, draft: MessageDraft): void {
  const { type: _, ...fields } = block;
  const textKey = TEXT_KEYS.find((key) => typeof fields[key] === "string");
  const mayBeCall = namesCall(name) || holdsCall(fields) || RUN_KEYS.some((key) => key in fields);
  if (textKey && !mayBeCall) {
    draft.addText(String(fields[textKey]));
    fields[textKey] = undefined;
  }
  draft.attach(wordsIn(fields));
  draft.unread.push({ what: `a part of the unknown type${quoted(name)}`, mayBeCall, mayHideText: true });
}

const skip: Read = () => {};
const named = (name: string, read: (block: JsonObject, draft: MessageDraft, builtIn: string) => void): Read => {
  return (block, draft) => read(block, draft, name);
};
const pause: Read = (_, draft) => {
  draft.paused = true;
};

/** Each row gives the plain names of some types, or of the keys that Bedrock and Gemini use in place of a type. */
const ROWS: readonly (readonly [names: string, read: Read, speaker?: Speaker])[] = [
  ["text textdelta inputtext outputtext refusal audiotranscription", readText],
  ["guardcontent citationscontent citations", readText],
  ["json outputjson", readJson],
  ["source sourceurl sourcedocument citation searchresult annotation", attach],
  ["image imageurl inputimage outputimage video document file inputfile inlinedata filedata", readMedia],
  ["blob uri binary containerupload", readMedia],
  ["audio inputaudio outputaudio", (block, draft) => readMedia(block, draft, true)],
  ["stepstart", (_, draft) => draft.nextStep()],
  ["reasoning", skip, "assistant"],
  ["thinking redactedthinking reasoningcontent reasoningtext redactedreasoning reasoningfile summarytext", skip],
  ["textreasoning textreasoningcontent usage usagecontent", skip],
  ["cachepoint tooladdition toolremoval mcptoollisting fallback toolapprovalresponse", skip],
  ["compaction compactiontrigger mcplisttools additionaltools mcpapprovalresponse", skip, "system"],
  ["mcpapprovalrequest toolapprovalrequest", pause, "assistant"],
  ["tooluse toolcall functioncall customtoolcall invalidtoolcall toolcallchunk", readRequest, "assistant"],
  ["computercall", named("computer", readRequest), "assistant"],
  ["shellcall", named("shell", readRequest), "assistant"],
  ["localshellcall", named("local_shell", readRequest), "assistant"],
  ["applypatchcall", named("apply_patch", readRequest), "assistant"],
  ["servertooluse mcptooluse servertoolcall builtintoolcall", readHostedCall],
  ["executablecode", named("code_execution", readHostedCall)],
  ["toolsearchcall", named("tool_search", readHostedCall), "assistant"],
  ["mcpcall hostedtoolcall", readHostedItem, "assistant"],
  ["websearchcall", named("web_search", readHostedItem), "assistant"],
  ["filesearchcall", named("file_search", readHostedItem), "assistant"],
  ["codeinterpretercall", named("code_interpreter", readHostedItem), "assistant"],
  ["imagegenerationcall", named("image_generation", readHostedItem), "assistant"],
  ["toolinvocation dynamictool", readInvocation],
  ["toolresult toolcallresponse functioncalloutput functioncallresult customtoolcalloutput", readResult, "tool"],
  ["computercalloutput shellcalloutput localshellcalloutput applypatchcalloutput toolsearchoutput", readResult, "tool"],
  ["servertoolcallresponse toolresponse toolreturn builtintoolreturn functionresult", readResult],
  ["toolerror", (block, draft) => readResult({ ...block, isError: true }, draft)],
  ["functionresponse", readGeminiResult],
  ["codeexecutionresult", named("code_execution", readResult)],
];
const KINDS = new Map<string, Kind>(
  ROWS.flatMap(([names, read, speaker]) => names.split(" ").map((name) => [name, { read, speaker }] as const)),
);

export function kindOf(type: unknown): Kind | undefined {
  if (typeof type !== "string") return undefined;
  const kind = KINDS.get(type) ?? KINDS.get(plainName(type));
  if (kind) return kind;
  // Anthropic gives the result of each of its own tools a type.
  if (type.endsWith("_tool_result")) return { read: readResult };
  return type.startsWith("data-") ? { read: readJson } : undefined;
}

const typeOf = (block: JsonObject) => asString(block.type ?? block.block_type ?? block.content_type ?? block.part_kind);

function readTyped(type: string, block: JsonObject, draft: MessageDraft): void {
  // The AI SDK puts a tool's name into the type, and a tool may be called `call` or `result`.
  const kind = type.startsWith("tool-") && "state" in block ? { read: readInvocation } : kindOf(type);
  // LangChain wraps a block that it does not know, and the AI SDK's older UI messages wrap a call.
  if (type === "non_standard") readBlock(block.value, draft);
  else if (kind) kind.read(isObject(block.toolInvocation) ? block.toolInvocation : block, draft);
  else readUnknown(type, block, draft);
}

/** Bedrock and Gemini name a block's kind by its key. Gemini's Python client writes every other key too, as null. */
function readKeyed(block: JsonObject, draft: MessageDraft): void {
  if (block.thought === true && typeof block.text === "string") return;
  const hasText = typeof block.text === "string";
  for (const key in block) {
    const value = block[key];
    if (value === null || value === undefined) continue;
    const kind = kindOf(key);
    if (key === "text") readText({ text: value }, draft);
    else if (key === "json") draft.attach(wordsIn(value));
    else if (kind && isObject(value)) kind.read(value, draft);
    else if (hasText) readOtherField(key, value, draft);
    else if (!isInert(key, value) && !isEmpty(value))
      readUnknown(key, isObject(value) ? value : { [key]: value }, draft);
  }
}

export function readBlock(block: unknown, draft: MessageDraft): void {
  if (Array.isArray(block)) for (const inner of block) readBlock(inner, draft);
  else if (typeof block === "string" || typeof block === "number") draft.addText(String(block));
  if (!isObject(block)) return;
  const type = typeOf(block);
  if (type === undefined) readKeyed(block, draft);
  else readTyped(type, block, draft);
}

/** Whether a value is a block of a known kind, as opposed to data. */
export function isBlock(value: unknown): boolean {
  if (!isObject(value)) return false;
  const type = typeOf(value);
  if (type !== undefined) return kindOf(type) !== undefined || (type.startsWith("tool-") && "state" in value);
  const keys = Object.keys(value).filter((name) => value[name] !== null && !isInert(name, value[name]));
  const key = keys[0];
  if (!key) return isObject(value.reasoningContent);
  return keys.length === 1 && (key === "text" || (isObject(value[key]) && kindOf(key) !== undefined));
}

/** The text of a string or of any vendor's content blocks, without reasoning and tool blocks. */
export function textOf(content: unknown): string | undefined {
  if (typeof content !== "object") return asString(content);
  const draft = new MessageDraft("user");
  readBlock(content, draft);
  draft.endText();
  return draft.text;
}
