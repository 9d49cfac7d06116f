import { asArray, asString, isObject } from "../../values/json.js";
import { contentAs, type Message, messagesIn, readMessage, said, speakerOf, structured } from "../messages/index.js";
import { flattened, flattenedMessages, isWithheld, moved, movedText, recorded, type Side } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import { type Dialect, type Role, tokenCountsOf, unlessEmpty, withCache } from "./dialect.js";
import { messageEvents, messagesOfEvent } from "./message-events.js";

const ROLES = new Map<unknown, Role>([
  ["invoke_agent", "agent"],
  ["invoke_workflow", "agent"],
  ["chat", "model"],
  ["text_completion", "model"],
  ["generate_content", "model"],
  ["execute_tool", "tool"],
  ["retrieval", "retriever"],
  ["agent_handoff", "handoff"],
  ["handoff", "handoff"],
  ["guardrail_check", "background"],
  ["embeddings", "ignored"],
  ["create_agent", "ignored"],
]);
const CONTENT_KEYS = {
  input: [
    "gen_ai.input.messages",
    "gen_ai.prompt",
    "gen_ai.request.messages",
    "gen_ai.agent.invocation_input",
    "agentcore.invocation.user_prompt",
  ],
  output: [
    "gen_ai.output.messages",
    "gen_ai.completion",
    "gen_ai.response.text",
    "gen_ai.agent.invocation_output",
    "agentcore.invocation.agent_response",
  ],
};
const NAMED_OPERATION = /^(invoke_agent|execute_tool)(?: |$)/;
const MODEL_OPERATION = /^(?:chat\b|text\.|responses?$|completions?$|invoke_?model|converse)/i;
const OFFERS_TOOLS = /^\s*\[\s*["'{]/;
const PARTS = /^\s*\[\s*\{[^[]*["']parts["']/;

function isModelRecord(span: Span): boolean {
  return (
    messageEvents(span).length > 0 ||
    PARTS.test(asString(recorded(span, "gen_ai.input.messages")) ?? movedText(span, "input") ?? "")
  );
}

/** Frameworks coin operations of their own, such as Semantic Kernel's `chat.completions`. */
function roleOfOperation(operation: unknown, { attributes }: Span): Role | undefined {
  const known = ROLES.get(operation);
  if (known || typeof operation !== "string") return known;
  if (MODEL_OPERATION.test(operation)) return "model";
  if (/tool|function/i.test(operation) && "gen_ai.tool.name" in attributes) return "tool";
  return "gen_ai.output.messages" in attributes ? "chain" : undefined;
}

function roleOf(span: Span): Role | undefined {
  const { attributes, name } = span;
  const operation = attributes["gen_ai.operation.name"] ?? NAMED_OPERATION.exec(name)?.[1];
  if (operation !== undefined) return roleOfOperation(operation, span);
  if (span.logsOnly) return isModelRecord(span) ? "model" : undefined;
  // Instrumentations older than `gen_ai.operation.name`.
  if (attributes["gen_ai.tool.name"] !== undefined) return "tool";
  const type = attributes["llm.request.type"];
  if (type !== undefined) return type === "chat" || type === "completion" ? "model" : undefined;
  const { "gen_ai.usage.output_tokens": output, "gen_ai.usage.completion_tokens": completion } = attributes;
  const content = attributes["gen_ai.output.messages"] ?? attributes["gen_ai.completion.0.role"];
  if ((output ?? completion ?? content) === undefined) return undefined;
  return "gen_ai.agent.name" in attributes ? "agent" : "model";
}

/** `gen_ai.prompt.N.*` and `gen_ai.completion.N.*`, as OpenLLMetry writes them. */
function indexed(span: Span, side: Side): Message[] {
  const items = flattenedMessages(span, side === "input" ? "gen_ai.prompt." : "gen_ai.completion.", side);
  if (items.length === 0) return [];
  // When the text was moved to a log record, its role stayed behind.
  const entries = moved(span, side).filter(({ content }) => typeof content === "string");
  const aligned = entries.length === items.length;
  if (!aligned && entries.length > 0 && side === "input") return [];
  return items.flatMap((item, index) => {
    const content = item.content ?? (aligned ? entries[index] : entries.at(-1))?.content;
    const role = speakerOf(item.role) ?? (side === "input" ? "user" : "assistant");
    const tool_calls = flattened(item, "tool_calls.");
    const whole = readMessage({ ...item, role, tool_calls }, role);
    const { requests, results, asides, attached, unread } = whole;
    if (content === undefined) return tool_calls.length + unread.length > 0 || whole.text ? [whole] : [];
    return contentAs(role, content).map((message) => ({
      ...message,
      asides: [...message.asides, ...asides],
      attached: [...message.attached, ...attached],
      unread: [...message.unread, ...unread],
      requests: requests.length > 0 ? requests : message.requests,
      results: results.length > 0 ? results.map(({ id }) => ({ id, content })) : message.results,
    }));
  });
}

/** Sentry and Microsoft's Agent 365 list bare texts in place of messages. Under `gen_ai.completion`, a list is the answer. */
function listsTexts({ attributes }: Span, value: unknown): value is string[] {
  return (
    Array.isArray(value) && value.every((item) => typeof item === "string") && !("gen_ai.completion" in attributes)
  );
}

function messagesOn(span: Span, side: Side): readonly Message[] | undefined {
  const role = side === "input" ? "user" : "assistant";
  const given = recorded(span, ...CONTENT_KEYS[side]);
  const value = structured(given);
  if (given !== undefined && !(Array.isArray(value) && value.length === 0)) {
    if (listsTexts(span, value)) return value.map((text) => said(role, text));
    return messagesIn(value, role) ?? unlessEmpty(contentAs(role, given));
  }
  const events = messageEvents(span).filter(({ kind }) => (kind === "choice") === (side === "output"));
  const flat = events.length > 0 ? [] : indexed(span, side);
  if (flat.length > 0) return flat;
  const entries = moved(span, side).filter(({ content }) => !isObject(content));
  const messages: Message[] = [];
  for (const entry of side === "input" ? entries : entries.slice(-1)) {
    for (const message of contentAs(speakerOf(entry.role) ?? role, entry.content)) messages.push(message);
  }
  for (const event of events) for (const message of messagesOfEvent(event)) messages.push(message);
  return unlessEmpty(messages);
}

/** Strands' latest conventions record a call as messages, and its older ones as a message event and a choice. */
function toolContent(span: Span, side: Side): unknown {
  const text = recorded(span, `gen_ai.${side}.messages`) ?? movedText(span, side);
  if (text === undefined) {
    const event = messageEvents(span).find(({ kind }) => (kind === "choice") === (side === "output"));
    const content = event?.fields.message ?? event?.fields.content;
    return isWithheld(content) ? undefined : content;
  }
  const message = typeof text !== "string" || PARTS.test(text) ? messagesIn(structured(text), "tool")?.[0] : undefined;
  if (!message) return text;
  return (side === "input" ? message.requests[0]?.arguments : message.results[0]?.content) ?? message.text;
}

/** The OpenTelemetry GenAI conventions, old and new. */
export const genAi: Dialect = {
  matches: () => true,
  role: roleOf,
  prompt(span) {
    const instructions = recorded(span, "gen_ai.system_instructions");
    const messages = messagesOn(span, "input");
    return instructions === undefined ? messages : [...contentAs("system", instructions), ...(messages ?? [])];
  },
  reply(span) {
    const messages = messagesOn(span, "output");
    // Sentry lists a reply's calls apart from its text.
    const tool_calls = span.attributes["gen_ai.response.tool_calls"];
    if (asArray(structured(tool_calls)).length === 0 || messages?.some(({ requests }) => requests.length > 0))
      return messages;
    return [...(messages ?? []), readMessage({ tool_calls }, "assistant")];
  },
  agentName: (span, role) => (role === "tool" ? undefined : asString(span.attributes["gen_ai.agent.name"])),
  toolName: ({ attributes, name }) => asString(attributes["gen_ai.tool.name"]) ?? /^execute_tool (.+)/.exec(name)?.[1],
  callId: (span) => asString(span.attributes["gen_ai.tool.call.id"]),
  toolArguments: (span) =>
    recorded(span, "gen_ai.tool.call.arguments", "gen_ai.tool.input") ?? toolContent(span, "input"),
  toolResult: (span) => recorded(span, "gen_ai.tool.call.result", "gen_ai.tool.output") ?? toolContent(span, "output"),
  toolFailed: ({ attributes }) => (attributes["gen_ai.tool.status"] ?? attributes["tool.status"]) === "error",
  hasTools({ attributes }) {
    const tools = attributes["gen_ai.tool.definitions"] ?? attributes["gen_ai.agent.tools"];
    return asArray(tools).length > 0 || OFFERS_TOOLS.test(asString(tools) ?? "");
  },
  tokens({ attributes }) {
    const usage = (name: string) => attributes[`gen_ai.usage.${name}`];
    const tokens = tokenCountsOf(
      usage("input_tokens") ?? usage("prompt_tokens") ?? attributes["gen_ai.response.prompt_tokens"],
      usage("output_tokens") ?? usage("completion_tokens") ?? attributes["gen_ai.response.completion_tokens"],
    );
    const read = usage("cache_read.input_tokens") ?? usage("cache_read_input_tokens");
    const written = usage("cache_creation.input_tokens") ?? usage("cache_creation_input_tokens");
    return withCache(tokens, read, written ?? usage("cache_write_input_tokens"));
  },
  documents: (span) => asArray(structured(recorded(span, "gen_ai.retrieval.documents"))).filter(isObject),
  hint: ({ attributes }) =>
    (attributes["gen_ai.system"] ?? attributes["gen_ai.provider.name"]) === "autogen"
      ? "AutoGen's own spans hold no content: add openinference-instrumentation-autogen-agentchat"
      : undefined,
};
