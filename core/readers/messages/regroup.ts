import { asArray, isObject, type JsonObject } from "../../values/json.js";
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

/** A seam inside a sentence or a number, where no message ends and no other starts. */
const MID_SENTENCE = /^(?:[\p{L}\d,]\0(?:[ ,.]|-\d)|[\d-]\0\d| \0\S)/u;

/** The fields of an assistant's message that holds text alone. */
function bareReplyOf(value: JsonObject): JsonObject | undefined {
  if (value.role !== undefined && (value.role !== "assistant" || value.tool_calls)) return undefined;
  const fields = messageFields(value);
  if (!fields || asArray(fields.tool_calls).length + asArray(fields.tool_call_chunks).length > 0) return undefined;
  const isBare = fields.role === "assistant" && typeof fields.content === "string" && Object.keys(fields).length === 2;
  return isBare || fields.type === "AIMessageChunk" ? fields : undefined;
}

/** Whether two replies in a row are pieces of one stream. LangChain says so; elsewhere only their seam shows it. */
function continues(piece: JsonObject, before: JsonObject): boolean {
  if (piece.type !== before.type) return false;
  if (piece.type === "AIMessageChunk") return piece.id === before.id;
  return MID_SENTENCE.test(`${String(before.content).slice(-1)}\0${String(piece.content).slice(0, 2)}`);
}

/** The list with one item for each message: a request's parts set apart, and a stream's pieces joined. */
export function oneMessageEach(list: readonly unknown[]): readonly unknown[] {
  const messages: unknown[] = [];
  let before: JsonObject | undefined;
  let pieces: unknown[] = [];
  for (const item of list) {
    const reply = isObject(item) ? bareReplyOf(item) : undefined;
    if (reply && before && continues(reply, before)) {
      pieces.push(reply.content);
      // The last piece stands for the message, as it carries the usage.
      messages[messages.length - 1] = { ...reply, content: pieces };
    } else if (isPydanticRequest(item)) messages.push(...asArray(item.parts).map(messageOfPart));
    else {
      messages.push(item);
      if (reply) pieces = [reply.content];
    }
    before = reply;
  }
  return messages;
}
