import { isObject, type JsonObject } from "../../values/json.js";
import { contentAs, type Message, readMessage, type Speaker, speakerOf, structured } from "../messages/index.js";
import { isWithheld, moved } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";

/** One message of the older GenAI conventions, which Strands and the Bedrock and OpenAI clients follow. */
interface MessageEvent {
  /** A choice is what the span produced; the rest is what it was given. */
  readonly kind: Speaker | "choice";
  readonly fields: JsonObject;
}

const KINDS = new Map<string, MessageEvent["kind"]>([
  ["gen_ai.system.message", "system"],
  ["gen_ai.user.message", "user"],
  ["gen_ai.assistant.message", "assistant"],
  ["gen_ai.tool.message", "tool"],
  ["gen_ai.choice", "choice"],
]);

const SIDES = ["input", "output"] as const;

/** Semantic Kernel and Azure's clients put an event's fields into one attribute, as JSON. */
function fieldsOf(body: unknown, attributes: JsonObject): JsonObject {
  const fields = structured(body);
  return isObject(fields) ? fields : attributes;
}

/** The span's messages, whether they are span events, a log record each, or gathered in one log record. */
export function messageEvents(span: Span): MessageEvent[] {
  const found: MessageEvent[] = [];
  for (const { name, attributes, body } of span.events) {
    const kind = KINDS.get(name);
    if (kind) found.push({ kind, fields: fieldsOf(body ?? attributes["gen_ai.event.content"], attributes) });
  }
  for (const side of SIDES) {
    for (const { role, content } of moved(span, side)) {
      if (!isObject(content)) continue;
      found.push({ kind: "message" in content ? "choice" : (speakerOf(role) ?? "user"), fields: content });
    }
  }
  return found;
}

export function messagesOfEvent({ kind, fields }: MessageEvent): Message[] {
  const role = kind === "choice" ? "assistant" : kind;
  const { finish_reason, message, content = message } = fields;
  if (isObject(message)) return [readMessage({ finish_reason, ...message }, role)];
  // ADK logs a whole Gemini message as the content.
  if (isObject(content) && "parts" in content) return [readMessage(content, role)];
  if (content === undefined || isWithheld(content)) return fields.tool_calls ? [readMessage(fields, role)] : [];
  const callId = fields.tool_call_id ?? fields.id;
  if (kind === "tool" && callId) return [readMessage({ content, tool_call_id: callId }, role)];
  return typeof content === "string" && !fields.tool_calls
    ? contentAs(role, content)
    : [readMessage({ ...fields, content }, role)];
}
