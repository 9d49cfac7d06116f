import type { Reply } from "../session/session.js";
import { parsePythonLiteral } from "../text/python-literal.js";
import { asArray, asString, isObject, type JsonObject, parseJson } from "../values/json.js";
import { readsAsFailure, reportsFailure } from "./failed-result.js";

const TEXT_TYPES = new Set<unknown>([undefined, "text", "input_text", "output_text", "textBlock", "refusal"]);
const CONTINUES = /^[\s.,;:!?)]/;
const PYTHON_START = /^\s*(?:[[{]|\([^,]*,|(?:True|False|None)\s*$)/;
const MAY_BE_WRAPPED =
  /^\s*(?:(?:\[\s*)?\{\s*["'](?:text|type|json|image|document)["']|\{[\s\S]*?["']content["']:\s*\[)/;
const BLOCK_KEYS = new Set(["type", "text", "json", "annotations", "_meta", "meta", "citations", "cache_control"]);
const MEDIA_TYPES = new Set<unknown>(["image", "image_url", "audio", "video", "document"]);
const WRAPPER_KEYS = new Set(["content", "isError", "structuredContent", "_meta", "meta", "status", "toolUseId"]);
const MAX_WRAPPERS = 3;

function blockText(block: unknown): string | undefined {
  if (!isObject(block)) return asString(block);
  // Gemini marks reasoning with `thought`; every other vendor gives it a type or a key of its own.
  if (block.thought === true || !TEXT_TYPES.has(block.type)) return undefined;
  if (isObject(block.text)) return asString(block.text.value);
  if (isObject(block.citationsContent)) return joined(asArray(block.citationsContent.content).map(plainText));
  if (isObject(block.guardContent)) return plainText(block.guardContent.text);
  return asString(block.text) ?? (block.type === undefined ? undefined : asString(block.content ?? block.refusal));
}

function plainText(block: unknown): string | undefined {
  return isObject(block) ? asString(block.text) : undefined;
}

/** Blocks are paragraphs, except that citations split a sentence over several. */
function joined(texts: readonly (string | undefined)[]): string | undefined {
  let whole: string | undefined;
  let open = false;
  for (const text of texts) {
    if (text === undefined) continue;
    whole = (whole ?? "") + (open && text && !CONTINUES.test(text) ? "\n" : "") + text;
    if (text) open = /\S/.test(text.slice(-1));
  }
  return whole;
}

/** The text of a string or of any vendor's content blocks, without reasoning and tool blocks. */
export function textOf(content: unknown): string | undefined {
  return Array.isArray(content) ? joined(content.map(blockText)) : blockText(content);
}

/** The value that the text holds as JSON or as a Python literal, else the text itself. */
export function decodeValue(text: string): unknown {
  let value = parseJson(text);
  if (value === undefined && PYTHON_START.test(text)) value = parsePythonLiteral(text);
  return value === undefined ? text : value;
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

function unwrapped(value: unknown): string | undefined {
  if (isResultBlock(value) && value.type === "text") return asString(value.text);
  const blocks = isObject(value) && Object.keys(value).every((key) => WRAPPER_KEYS.has(key)) ? value.content : value;
  if (!Array.isArray(blocks)) return undefined;
  const readable = blocks.filter(isResultBlock);
  if (readable.length === 0) {
    return isObject(value) && isObject(value.structuredContent) ? JSON.stringify(value.structuredContent) : undefined;
  }
  if (readable.length + blocks.filter(isMediaBlock).length < blocks.length) return undefined;
  return readable.map((block) => asString(block.text) ?? JSON.stringify(block.json)).join("\n");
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
    if (inner === undefined) break;
    failed ||= isObject(wrapper) && reportsFailure(wrapper);
    text = inner;
  }
  return { text, failed: failed || readsAsFailure(text, decodeValue) };
}

function citationOf(citation: unknown): string {
  const name = isObject(citation) ? (citation.id ?? citation.url) : citation;
  return typeof name === "string" ? name : JSON.stringify(name ?? citation);
}

/** Opens an answer that is a `{kind, text, citations, template}` envelope. */
export function replyOf(text: string): { output: string; reply: Reply } | undefined {
  const envelope = /^\s*\{/.test(text) && text.includes('"kind"') ? parseJson(text) : undefined;
  if (!isObject(envelope) || typeof envelope.text !== "string") return undefined;
  const { kind, citations, template } = envelope;
  if (kind !== "answer" && kind !== "refusal" && kind !== "escalation") return undefined;
  return {
    output: envelope.text,
    reply: {
      kind,
      ...(Array.isArray(citations) && { citations: citations.map(citationOf) }),
      ...(typeof template === "string" && { template }),
    },
  };
}
