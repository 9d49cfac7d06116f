import { asArray, asString, isObject, type JsonObject } from "../../values/json.js";
import { textOf, toolResultOf } from "../content.js";
import { FormatError } from "./format.js";

export interface RequestedCall {
  id?: string;
  name: string;
  arguments: unknown;
}

export interface ReturnedResult {
  id?: string;
  name?: string;
  text?: string;
  failed: boolean;
}

/** One message, whichever vendor's shape it had. */
export interface ChatMessage {
  role: "system" | "user" | "assistant" | "tool";
  text?: string;
  calls: RequestedCall[];
  results: ReturnedResult[];
  tokens?: { input: number; output: number };
}

const ROLES = new Map<unknown, ChatMessage["role"]>([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["ai", "assistant"],
  ["tool", "tool"],
  ["function", "tool"],
]);

export function readMessage(message: unknown, index: number): ChatMessage {
  const role = isObject(message) ? ROLES.get(asString(message.role)?.toLowerCase()) : undefined;
  if (!isObject(message) || !role) {
    throw new FormatError(`messages[${index}] needs a role of system, user, assistant or tool`);
  }
  if (role === "tool") return { role, calls: [], results: [resultOf(message)] };
  const read: ChatMessage = { role, text: shownText(message), calls: [], results: [], tokens: tokensOf(message.usage) };
  const requests = [...asArray(message.tool_calls)];
  if (message.function_call) requests.push(message.function_call);
  for (const block of asArray(message.content).filter(isObject)) {
    // Anthropic's server and MCP tools have block types of their own with the same endings; Converse nests its blocks.
    const type = asString(block.type) ?? "";
    if (type.endsWith("tool_use") || block.toolUse) requests.push(block.toolUse ?? block);
    else if (type.endsWith("tool_result")) read.results.push(resultOf(block));
    else if (isObject(block.toolResult)) read.results.push(resultOf(block.toolResult));
  }
  read.calls = requests.map((request) => callOf(request, index));
  return read;
}

function shownText({ content, refusal }: JsonObject): string | undefined {
  if (typeof content === "number" || typeof content === "boolean") return String(content);
  // A structured answer saved without being turned back into text.
  return textOf(content) ?? asString(refusal) ?? (isObject(content) ? JSON.stringify(content) : undefined);
}

function callOf(request: unknown, index: number): RequestedCall {
  const outer = isObject(request) ? request : {};
  const inner = [outer.function, outer.custom].find(isObject) ?? outer;
  const name = asString(inner.name);
  if (!name) throw new FormatError(`messages[${index}] has a tool call without a name`);
  return { id: idOf(outer.id ?? outer.toolUseId), name, arguments: inner.arguments ?? inner.input ?? inner.args };
}

function resultOf(result: JsonObject): ReturnedResult {
  const { text, failed } = toolResultOf(result.content);
  return {
    id: idOf(result.tool_call_id ?? result.tool_use_id ?? result.toolUseId),
    name: asString(result.name),
    text,
    failed: failed || result.is_error === true || result.isError === true || result.status === "error",
  };
}

export function idOf(value: unknown): string | undefined {
  return typeof value === "number" ? String(value) : asString(value) || undefined;
}

export function tokensOf(usage: unknown): ChatMessage["tokens"] {
  if (!isObject(usage)) return undefined;
  const input = usage.input_tokens ?? usage.prompt_tokens;
  const output = usage.output_tokens ?? usage.completion_tokens;
  return typeof input === "number" && typeof output === "number" ? { input, output } : undefined;
}
