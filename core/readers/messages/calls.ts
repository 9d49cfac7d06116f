import { asId, asString, isObject, type JsonObject } from "../../values/json.js";
import { structured } from "../content.js";
import { namesError } from "../failed-result.js";
import type { MessageDraft } from "./draft.js";
import type { ToolRequest, ToolResponse } from "./message.js";
import { isEmpty, quoted } from "./unknown.js";

/** The AI SDK tags a tool's output with its type. True for a failure. */
const OUTPUT_TAGS = new Map<unknown, boolean>([
  ["text", false],
  ["json", false],
  ["content", false],
  ["error-text", true],
  ["error-json", true],
  ["execution-denied", true],
]);
const FAILED_STATE = /^(?:error|fail|incomplete|output-(?:error|denied)|outcome_(?:failed|deadline))/i;
const OPEN_STATE = /^(?:in_progress|searching|interpreting|generating|calling)$/;
const UI_RESULT_STATE = /^(?:result|output-(?:available|error|denied))$/;

function callIdOf(part: JsonObject): string | undefined {
  const named = part.toolUseId ?? part.tool_use_id ?? part.toolCallId ?? part.tool_call_id;
  return asId(named ?? part.call_id ?? part.callId ?? part.id);
}

/** The OpenAI Agents SDK and LangChain name a hosted MCP call after its kind, and keep the tool's name apart. */
function hostedNameOf({ providerData, extras }: JsonObject): unknown {
  if (isObject(providerData) && providerData.type === "mcp_call") return providerData.name;
  return isObject(extras) ? extras.tool_name : undefined;
}

function toolNameOf(part: JsonObject): string | undefined {
  return (
    asString(hostedNameOf(part) ?? part.toolName ?? part.tool_name ?? part.function_name ?? part.name) || undefined
  );
}

function requestOf(call: JsonObject, builtIn?: string): ToolRequest {
  const nested = call.function ?? call.custom ?? call.server_tool_call;
  const target = isObject(nested) ? nested : call;
  const name = toolNameOf(target) ?? toolNameOf(call) ?? asString(call.function ?? call.toolType) ?? builtIn;
  const given = target.arguments ?? target.input ?? target.args ?? target.tool_kwargs ?? target.parameters;
  return { id: callIdOf(call), name, arguments: given ?? builtInArguments(target) };
}

/** A provider's own tools have fields in place of arguments. */
function builtInArguments({ action, actions, operation, queries, code }: JsonObject): unknown {
  if (action ?? operation) return action ?? operation;
  return Object.entries({ actions, queries, code })
    .filter(([, value]) => value)
    .map(([key, value]) => ({ [key]: value }))[0];
}

/** Whether a result's record, as opposed to its content, says that the call failed. */
export function flagsFailure(result: JsonObject): boolean {
  const state = result.status ?? result.state ?? result.outcome;
  if (typeof state === "string" && FAILED_STATE.test(state)) return true;
  return [result.is_error, result.isError, result.tool_call_error].includes(true) || namesError(result.error);
}

/** ADK files a result that is not a dict under `result`. A dict with only that key looks the same, so numbers stay in it. */
export function bareResult(response: unknown): unknown {
  const bare = isObject(response) && Object.keys(response).length === 1 ? response.result : undefined;
  return typeof bare === "string" || Array.isArray(bare) ? bare : undefined;
}

function contentOf(result: JsonObject): unknown {
  const given = result.response ?? result.result ?? result.content ?? result.output;
  const listed = result.results ?? result.outputs ?? result.tools ?? result.server_tool_call_response;
  return given ?? listed ?? result.errorText ?? result.error ?? result.content;
}

/** `builtIn` names the tool where the block's type does. */
export function readRequest(call: JsonObject, draft: MessageDraft, builtIn?: string): void {
  const isHosted = call.providerExecuted || call.builtin || call.toolType || call.type === "server_tool_use";
  draft.addCall(requestOf(call, builtIn), isHosted ? "hosted" : "requests");
}

/** A call that the provider ran, whose result is a block of its own. */
export function readHostedCall(call: JsonObject, draft: MessageDraft, builtIn?: string): void {
  draft.addCall(requestOf(call, builtIn), "hosted");
}

/** One of OpenAI's hosted calls, which hold their own result. */
export function readHostedItem(item: JsonObject, draft: MessageDraft, builtIn?: string): void {
  const request = requestOf(item, builtIn);
  if (!draft.addCall(request, "hosted") || OPEN_STATE.test(asString(item.status) ?? "")) return;
  const content = builtIn === "image_generation" ? undefined : contentOf(item);
  draft.addResult({ id: request.id, name: request.name, content, failed: flagsFailure(item) });
  draft.nextRound();
}

export function readResult(result: JsonObject, draft: MessageDraft, builtIn?: string): void {
  const name = toolNameOf(result) ?? asString(result.toolType) ?? builtIn;
  const read: ToolResponse = { id: callIdOf(result), name, content: contentOf(result), failed: flagsFailure(result) };
  const { output } = result;
  draft.nextRound();
  if (!isObject(output) || typeof output.type !== "string" || !("value" in output || OUTPUT_TAGS.get(output.type))) {
    draft.addResult(read);
    return;
  }
  const failed = OUTPUT_TAGS.get(output.type);
  if (failed === undefined) {
    draft.unread.push({ what: `a tool output of type${quoted(output.type)}`, mayBeCall: true, mayHideText: false });
  }
  draft.addResult({ ...read, content: output.value ?? output.reason, failed: read.failed || failed });
}

/** Gemini tells of its own searches only in a reply's metadata. */
export function readGrounding(metadata: unknown, draft: MessageDraft): void {
  if (!isObject(metadata)) return;
  const queries = metadata.webSearchQueries ?? metadata.web_search_queries;
  const results = metadata.groundingChunks ?? metadata.grounding_chunks;
  if (!isEmpty(queries)) readHostedItem({ queries, results }, draft, "google_search");
}

export function readGeminiResult(result: JsonObject, draft: MessageDraft): void {
  const { name, response } = result;
  // Gemini's guide has the application repeat the tool's name beside its result.
  const named = isObject(response) && name !== undefined && response.name === name ? response.content : undefined;
  readResult({ ...result, response: named ?? bareResult(response) ?? response }, draft);
}

/** A call of the AI SDK's UI messages, which is one part from its request to its result. */
export function readInvocation(part: JsonObject, draft: MessageDraft): void {
  const { id, name = asString(part.type)?.slice("tool-".length), arguments: given } = requestOf(part);
  const round = typeof part.step === "number" ? part.step : undefined;
  const ended = UI_RESULT_STATE.test(asString(part.state) ?? "") || "result" in part;
  if (!draft.addCall({ id, name, arguments: given ?? part.rawInput, round }, ended ? "hosted" : "requests")) return;
  if (ended) draft.addResult({ id, name, content: contentOf(part), failed: flagsFailure(part) });
  if (part.state === "approval-requested") draft.paused = true;
}

/** A field that lists calls. Some stores keep it as JSON text, and OpenAI's older `function_call` is one call. */
export function readCallList(listed: unknown, draft: MessageDraft): void {
  const calls = listed === "null" ? [] : structured(listed);
  draft.nextField();
  for (const call of Array.isArray(calls) ? calls : [calls]) {
    const fields = structured(call);
    if (!isObject(fields)) draft.unread.push({ what: "a tool call", mayBeCall: true, mayHideText: false });
    else if (Object.values(fields).every(isEmpty) && !Array.isArray(calls)) return;
    else if ("state" in fields || "result" in fields) readInvocation(fields, draft);
    else readRequest(fields, draft);
  }
}
