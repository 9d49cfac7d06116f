import { asArray, asString, isObject, type JsonObject } from "../../values/json.js";
import { messageFields } from "./fields.js";

// Lists whose items are not one message each.

/** The speaker of each kind of part in one of PydanticAI's requests. The others are the results of tools. */
const PART_ROLES = new Map<unknown, string>([
  ["system-prompt", "system"],
  ["user-prompt", "user"],
]);

const isPydanticRequest = (value: unknown): value is JsonObject =>
  isObject(value) && value.kind === "request" && Array.isArray(value.parts);

function messageOfPart(part: unknown): unknown {
  if (!isObject(part)) return part;
  const role = PART_ROLES.get(part.part_kind);
  if (role) return { role, content: part.content };
  const isRetry = part.part_kind === "retry-prompt";
  // A retry that names no tool asks the model for a better answer, and is nothing that the user said.
  if (isRetry && !part.tool_name) return { role: "system" };
  return { role: "tool", parts: [isRetry ? { ...part, part_kind: "tool-error" } : part] };
}

/** The fields of a piece of a stream, which LangChain saves as a message of its own. */
function chunkOf(value: unknown): JsonObject | undefined {
  const fields = messageFields(value);
  return asString(fields?.type) === "AIMessageChunk" ? fields : undefined;
}

const isPlainChunk = (chunk: JsonObject | undefined): chunk is JsonObject =>
  chunk !== undefined && asArray(chunk.tool_calls).length + asArray(chunk.tool_call_chunks).length === 0;

/** The list with one item for each message: a request's parts set apart, and a stream's pieces joined. */
export function oneMessageEach(list: readonly unknown[]): readonly unknown[] {
  if (!list.some((item) => isPydanticRequest(item) || chunkOf(item))) return list;
  const messages: unknown[] = [];
  let streamed: { id: unknown; pieces: unknown[] } | undefined;
  for (const item of list) {
    const chunk = chunkOf(item);
    if (!isPlainChunk(chunk)) {
      streamed = undefined;
      messages.push(...(isPydanticRequest(item) ? asArray(item.parts).map(messageOfPart) : [item]));
      continue;
    }
    // The last piece stands for the message, as it carries the usage.
    if (streamed && streamed.id === chunk.id) messages.pop();
    else streamed = { id: chunk.id, pieces: [] };
    streamed.pieces.push(chunk.content);
    messages.push({ ...chunk, content: streamed.pieces });
  }
  return messages;
}
