import { asString, isObject, type JsonObject } from "../../values/json.js";
import { contentAs, type Message, messagesIn, readMessage, said, speakerOf, structured } from "../messages/index.js";
import { flattened, flattenedMessages, moved, movedText, recorded, type Side } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import { type Dialect, type Role, tokenCountsOf, unlessEmpty, withCache } from "./dialect.js";
import {
  callArguments,
  holdsNoAnswer,
  isNothing,
  metadataOf,
  runInput,
  runOutput,
  subgraphOf,
} from "./langchain-values.js";
import { promptIn } from "./run-values.js";

const ROLES = new Map<unknown, Role>([
  ["AGENT", "agent"],
  ["CHAIN", "chain"],
  ["LLM", "model"],
  ["TOOL", "tool"],
  ["RETRIEVER", "retriever"],
  ["GUARDRAIL", "background"],
  ["EVALUATOR", "background"],
  ["EMBEDDING", "ignored"],
]);
// LangChain's instrumentation gives the kind AGENT to any runnable with "agent" in its name.
const RUNNABLE = /^Runnable|Parser$/;
const IN_LIST = /\.(?:contents?|tool_calls)\.\d/;
const REQUESTS = /"tool_calls": ?\[\s*\{/;
const RICH_REPLY = /"(?:output|content)": ?\[\s*\{|"(?:refusal|audio|function_call|executable_code)": ?["{]/;
const WRAPPED_RESULT = /^\{\s*"(?:output|content)"/;
const MESSAGE_STATE = /^\{\s*"messages"/;

export function valueOn(span: Span, side: Side): unknown {
  return recorded(span, `${side}.value`) ?? movedText(span, side);
}

/** The fields that were flattened under a prefix, each under its last name. Lists are read apart. */
function fieldsUnder(prefix: string, flat: JsonObject): JsonObject {
  const fields: JsonObject = {};
  for (const key in flat) {
    if (key.startsWith(prefix) && !IN_LIST.test(key)) fields[key.slice(key.lastIndexOf(".") + 1)] = flat[key];
  }
  return fields;
}

function flatMessage(item: JsonObject, side: Side): Message | undefined {
  const blocks = flattened(item, "message.contents.").map((block) => fieldsUnder("message_content.", block));
  // The Claude Agent SDK's instrumentation numbers plain text.
  const parts = unlessEmpty(blocks.length > 0 ? blocks : flattened(item, "message.content.").map((part) => part[""]));
  const tool_calls = flattened(item, "message.tool_calls.").map((call) => ({
    id: call["tool_call.id"],
    name: call["tool_call.function.name"],
    arguments: call["tool_call.function.arguments"],
  }));
  const { function_call_name: name, function_call_arguments_json: given, ...fields } = fieldsUnder("message.", item);
  if (name !== undefined) tool_calls.push({ id: undefined, name, arguments: given });
  if ((fields.content ?? parts ?? fields.refusal) === undefined && tool_calls.length === 0) return undefined;
  return readMessage(
    { ...fields, ...(fields.content === undefined ? { content: parts } : { parts }), tool_calls },
    side === "input" ? "user" : "assistant",
  );
}

/** The `llm.input_messages.N` or `llm.output_messages.N` that still have content. */
export function flatMessages(span: Span, side: Side): Message[] {
  return flattenedMessages(span, `llm.${side}_messages.`, side).flatMap((item) => flatMessage(item, side) ?? []);
}

/** The flattened messages leave out hosted calls and citations, and for LangChain in JavaScript requests or their ids. */
function holdsMore(response: string, flat: readonly Message[]): boolean {
  return RICH_REPLY.test(response) || (REQUESTS.test(response) && !flat.some(({ requests }) => requests[0]?.id));
}

function modelMessages(span: Span, side: Side): readonly Message[] | undefined {
  const role = side === "input" ? "user" : "assistant";
  const entries = moved(span, side).filter(({ content }) => typeof content === "string");
  const flat = flatMessages(span, side);
  const isWhole = flat.some((message) => message.role === role);
  const own = recorded(span, `${side}.value`);
  if (entries.length === 0 && isWhole && !(side === "output" && holdsMore(asString(own) ?? "", flat))) return flat;
  // The raw request or response comes first, because moved messages have lost their roles and their order.
  const system = entries
    .filter((entry) => entry.role === "system")
    .map((entry) => said("system", String(entry.content)));
  for (const value of [own, ...entries.map((entry) => entry.content)]) {
    const raw = messagesIn(structured(value), role);
    if (raw) return raw.some((message) => message.role === "system") ? raw : [...system, ...raw];
  }
  const fresh = side === "input" ? entries : entries.slice(-1);
  const texts = fresh.flatMap((entry) => contentAs(speakerOf(entry.role) ?? role, entry.content));
  if (texts.length === 0 && isWhole) return flat;
  const bare = side === "input" ? promptIn(own) : undefined;
  const plain = texts.length === 0 && own !== undefined ? (bare ?? contentAs(role, own)) : texts;
  return unlessEmpty([...plain, ...flat]);
}

/** LangChain's log records on CloudWatch, without their spans. */
function roleOfRecord(span: Span): Role | undefined {
  const input = movedText(span, "input") ?? "";
  const outputs = moved(span, "output").map(({ content }) => asString(content) ?? "");
  if (outputs.some((output) => /^\{\s*"generations"/.test(output))) return "model";
  if (MESSAGE_STATE.test(input)) return input.includes('"remaining_steps"') ? "step" : "chain";
  const [output = ""] = outputs;
  return output.includes('"tool_call_id"') && !MESSAGE_STATE.test(output) && !output.startsWith("[")
    ? "tool"
    : undefined;
}

function roleOf(span: Span): Role | undefined {
  if (span.logsOnly) return roleOfRecord(span);
  const { attributes, name } = span;
  const role = ROLES.get(asString(attributes["openinference.span.kind"])?.toUpperCase());
  if (role === "tool") return attributes["tool.name"] === undefined && /^handoff\b/.test(name) ? "handoff" : role;
  if (role !== "agent" && role !== "chain") return role;
  if (asString(attributes.metadata)?.includes('"langgraph_step"')) return "step";
  return RUNNABLE.test(name) ? "chain" : role;
}

export const openInference: Dialect = {
  matches: (span) =>
    span.logsOnly ? roleOfRecord(span) !== undefined : span.attributes["openinference.span.kind"] !== undefined,
  role: roleOf,
  prompt: (span, role) =>
    role === "model"
      ? modelMessages(span, "input")
      : (runInput(valueOn(span, "input")) ?? unlessEmpty(flatMessages(span, "input"))),
  reply: (span, role) =>
    role === "model"
      ? modelMessages(span, "output")
      : (runOutput(valueOn(span, "output")) ?? unlessEmpty(flatMessages(span, "output"))),
  // The type stays on the span when the value is hidden or moved.
  ownsAnswer: (span) =>
    (span.attributes["output.mime_type"] ?? span.attributes["output.value"]) !== undefined &&
    !isNothing(valueOn(span, "output")),
  defersAnswer: (span) => holdsNoAnswer(valueOn(span, "output")) || undefined,
  wantsStructure: ({ attributes }) => asString(attributes.metadata)?.includes("structured_output_format"),
  agentName({ attributes }, role) {
    if (role !== "tool") return asString(attributes["agent.name"] ?? attributes["graph.node.id"]);
    const metadata = metadataOf(attributes.metadata);
    return asString(metadata.lc_agent_name) ?? subgraphOf(metadata.langgraph_checkpoint_ns);
  },
  toolName: (span) => asString(span.attributes["tool.name"]) || undefined,
  callId: ({ attributes }) =>
    asString(attributes["tool.id"] ?? attributes["tool.call_id"] ?? attributes["tool_call.id"]),
  toolArguments(span) {
    const text = valueOn(span, "input");
    return typeof text === "string" && text.includes('"kwargs"') ? callArguments(structured(text)) : text;
  },
  toolResult(span) {
    const text = valueOn(span, "output");
    const value = typeof text === "string" && WRAPPED_RESULT.test(text) ? structured(text) : undefined;
    const keys = isObject(value) ? Object.keys(value).join() : "";
    // LangChain files a bare result under `output`, and a log record can hold just these fields of a ToolMessage.
    if (isObject(value) && keys === "output") return value.output;
    const isMessage = keys === "content,status" && span.attributes["output.value"] === undefined;
    return isObject(value) && isMessage ? { ...value, type: "tool" } : text;
  },
  tokens({ attributes }) {
    const tokens = tokenCountsOf(attributes["llm.token_count.prompt"], attributes["llm.token_count.completion"]);
    const details = "llm.token_count.prompt_details.";
    // The convention counts cached tokens in the prompt; the Claude Agent SDK's instrumentation keeps them apart.
    return withCache(tokens, attributes[`${details}cache_read`], attributes[`${details}cache_write`]);
  },
  documents: ({ attributes }) =>
    unlessEmpty(
      flattened(attributes, "retrieval.documents.").map((item) => ({
        id: item["document.id"],
        content: item["document.content"],
        metadata: metadataOf(item["document.metadata"]),
      })),
    ),
  hint: () =>
    "unset OPENINFERENCE_HIDE_INPUTS and OPENINFERENCE_HIDE_OUTPUTS, and on AgentCore add the agent's log group to the spans",
};
