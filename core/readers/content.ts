import type { Reply } from "../session/session.js";
import { parsePythonLiteral } from "../text/python-literal.js";
import { asArray, asString, isObject, type JsonObject, parseJson } from "../values/json.js";
import { readsAsFailure, reportsFailure } from "./failed-result.js";
import { isInert, wordsIn } from "./messages/unknown.js";

const TEXT_TYPES = new Set<unknown>([undefined, "text", "input_text", "output_text", "textBlock", "refusal"]);
const PYTHON_START = /^\s*(?:[[{]|\([^,]*,|(?:True|False|None)\s*$)/;
const MAY_BE_WRAPPED =
  /^\s*(?:(?:\[\s*)?\{\s*["'](?:text|type|json|image|document|blocks)["']|\{[\s\S]*?["']content["']:\s*\[)/;
const BLOCK_KEYS = new Set([
  "type",
  "block_type",
  "text",
  "json",
  "annotations",
  "_meta",
  "meta",
  "citations",
  "cache_control",
]);
const MEDIA_TYPES = new Set<unknown>(["image", "image_url", "audio", "video", "document"]);
const WRAPPER_KEYS = new Set(["content", "isError", "structuredContent", "_meta", "meta", "status", "toolUseId"]);
/** LlamaIndex's `ToolOutput`. */
const OUTPUT_KEYS = new Set(["blocks", "tool_name", "raw_input", "raw_output", "is_error"]);
const MAX_WRAPPERS = 3;
const MAY_BE_PERSONAL = /[\s@]|\d(?:[.-]?\d){8}/;

/** The value that the text holds as JSON or as a Python literal, else the text itself. */
export function decodeValue(text: string): unknown {
  let value = parseJson(text);
  if (value === undefined && PYTHON_START.test(text)) value = parsePythonLiteral(text);
  return value === undefined ? text : value;
}

/** Decodes text that holds an object or a list, and leaves any other value alone. */
export function structured(value: unknown): unknown {
  return typeof value === "string" && /^\s*[[{]/.test(value) ? decodeValue(value) : value;
}

/** Search hits such as `{text, url}` are the tool's own data, so a block may hold nothing but its content. */
function isResultBlock(block: unknown): block is JsonObject {
  if (!isObject(block)) return false;
  const hasText = typeof block.text === "string" && TEXT_TYPES.has(block.type);
  // LangChain gives each block an id.
  const isBlockKey = (key: string) => BLOCK_KEYS.has(key) || (key === "id" && asString(block.id)?.startsWith("lc_"));
  return (hasText || "json" in block) && Object.keys(block).every(isBlockKey);
}

function isMediaBlock(block: unknown): boolean {
  if (!isObject(block)) return false;
  const keys = Object.keys(block);
  return keys.length === 1 ? MEDIA_TYPES.has(keys[0]) : MEDIA_TYPES.has(block.type) && !("text" in block);
}

function blocksOf(value: unknown): unknown {
  if (!isObject(value)) return value;
  const keys = Object.keys(value);
  if (keys.every((key) => WRAPPER_KEYS.has(key))) return value.content;
  return keys.every((key) => OUTPUT_KEYS.has(key)) ? value.blocks : value;
}

function unwrapped(value: unknown): string | undefined {
  if (isResultBlock(value) && value.type === "text") return asString(value.text);
  const blocks = blocksOf(value);
  if (!Array.isArray(blocks)) return undefined;
  const readable = blocks.filter(isResultBlock);
  if (readable.length === 0) {
    return isObject(value) && isObject(value.structuredContent) ? JSON.stringify(value.structuredContent) : undefined;
  }
  if (readable.length + blocks.filter(isMediaBlock).length < blocks.length) return undefined;
  return readable.map((block) => asString(block.text) ?? JSON.stringify(block.json)).join("\n");
}

/** A block of an unknown type stays part of the result's text, and can still say that the call failed. */
function isErrorBlock(block: unknown): boolean {
  if (!isObject(block) || !Object.keys(block).every((key) => BLOCK_KEYS.has(key))) return false;
  return typeof block.text === "string" && readsAsFailure(block.text, decodeValue);
}

export interface ToolResult {
  readonly text: string | undefined;
  /** The result or one of its wrappers says that the call failed. */
  readonly failed: boolean;
}

/** A tool's result as text, out of text and JSON blocks and MCP's `{content}`. Other text stays as written. */
export function toolResultOf(raw: unknown): ToolResult {
  if (raw === undefined) return { text: undefined, failed: false };
  let failed = isObject(raw) && reportsFailure(raw);
  let text = typeof raw === "string" ? raw : (unwrapped(raw) ?? JSON.stringify(raw));
  // A framework's text block can hold a whole MCP result.
  for (let depth = 0; depth < MAX_WRAPPERS && MAY_BE_WRAPPED.test(text); depth++) {
    const wrapper = decodeValue(text);
    const inner = unwrapped(wrapper);
    if (inner === undefined) {
      failed ||= asArray(wrapper).some(isErrorBlock);
      break;
    }
    failed ||= isObject(wrapper) && reportsFailure(wrapper);
    text = inner;
  }
  return { text, failed: failed || readsAsFailure(text, decodeValue) };
}

function citationOf(citation: unknown): string {
  const name = isObject(citation) ? (citation.id ?? citation.url) : citation;
  return typeof name === "string" ? name : JSON.stringify(name ?? citation);
}

/** What a client may show of a citation. A short id is only a reference. */
function citedWords(citation: unknown): string {
  if (typeof citation === "string") return MAY_BE_PERSONAL.test(citation) ? citation : "";
  if (!isObject(citation)) return "";
  const { id, url, ...rest } = citation;
  return [citedWords(id), citedWords(url), wordsIn(rest, "", isInert)].filter(Boolean).join("\n");
}

/** Opens an answer that is a `{kind, text, citations, template}` envelope. */
export function replyOf(text: string): { output: string; reply: Reply; attached?: string[] } | undefined {
  const envelope = /^\s*\{/.test(text) && text.includes('"kind"') ? parseJson(text) : undefined;
  if (!isObject(envelope) || typeof envelope.text !== "string") return undefined;
  const { kind, text: output, citations, template, ...rest } = envelope;
  if (kind !== "answer" && kind !== "refusal" && kind !== "escalation") return undefined;
  const attached = [wordsIn(rest, "", isInert), ...[citations].flat().map(citedWords)].filter(Boolean);
  return {
    output,
    ...(attached.length > 0 && { attached }),
    reply: {
      kind,
      ...(Array.isArray(citations) && { citations: citations.map(citationOf) }),
      ...(typeof template === "string" && { template }),
    },
  };
}
