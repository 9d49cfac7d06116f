import { asArray, asObject, asString, isObject, type JsonObject, parseJson } from "../../values/json.js";
import { isMessage, type Message, messagesIn, readMessage, said, structured } from "../messages/index.js";
import { movedText, recorded, type Side } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import { type Dialect, type Role, UNNAMED_TOOL } from "./dialect.js";
import { genAi } from "./gen-ai.js";
import { namedArguments } from "./langchain-values.js";
import { openInference } from "./openinference.js";

const SCOPE = /llama_?index/;
/** For exports that keep no scope. */
const OWN_NAME = /^(?:FunctionTool|QueryEngineTool|BaseWorkflowAgent|FunctionAgent|AgentWorkflow)\.\w+$/;
/** Steps of a model call that OpenInference gives the kind LLM, though they only build its request. */
const PREPARES = /\._?(?:prepare|validate)_chat/;
/** The event of an agent's step that holds one reply of the model. */
const AGENT_OUTPUT = /^"?\{\\?"response\\?": ?\{/;
const SPEAKER_LABEL = /^assistant: ?(?:None$)?/;

function textOn(span: Span, side: Side): string | undefined {
  return asString(recorded(span, `${side}.value`, `traceloop.entity.${side}`)) ?? movedText(span, side);
}

/** OpenLLMetry encodes a Pydantic model twice. */
function objectOn(span: Span, side: Side): JsonObject {
  const text = textOn(span, side);
  return asObject(structured(text?.startsWith('"') ? parseJson(text) : text));
}

/** OpenLLMetry calls every span below the first a task. */
function roleOfTask(span: Span): Role | undefined {
  if (span.name.endsWith("Tool.task")) return "tool";
  if (AGENT_OUTPUT.test(textOn(span, "output") ?? "") || genAi.role?.(span) === "model") return "model";
  return undefined;
}

/** From a query engine's `{response}`, an agent's `{response, tool_calls}`, or either as a workflow's `result`. */
function responseIn(output: JsonObject, withCalls: boolean): readonly Message[] | undefined {
  const { response, tool_calls } = isObject(output.result) ? output.result : output;
  if (typeof response === "string") return [said("assistant", response)];
  if (!isMessage(response) || !isObject(response)) return undefined;
  const calls = asArray(withCalls ? tool_calls : []).filter(isObject);
  const toolCalls = calls.map((call) => ({ id: call.tool_id, name: call.tool_name, arguments: call.tool_kwargs }));
  return [
    readMessage({ role: "assistant", blocks: response.blocks, content: response.content, toolCalls }, "assistant"),
  ];
}

function questionIn({ kwargs, ...given }: JsonObject): readonly Message[] {
  const fields = isObject(kwargs) ? { ...given, ...kwargs } : given;
  const question = fields.user_msg ?? fields.message ?? fields.str_or_query_bundle;
  if (typeof question === "string") return [said("user", question)];
  return isMessage(question) ? [readMessage(question, "user")] : [];
}

/** LlamaIndex, under OpenInference or OpenLLMetry. Both record its methods' arguments and what they return. */
export const llamaIndex: Dialect = {
  matches: ({ name, record, logsOnly }) => !logsOnly && (OWN_NAME.test(name) || SCOPE.test(record.scope?.name ?? "")),
  role(span) {
    if (PREPARES.test(span.name)) return "ignored";
    return span.attributes["traceloop.span.kind"] === "task" ? roleOfTask(span) : undefined;
  },
  prompt: (span, role) => (role === "model" ? undefined : questionIn(objectOn(span, "input"))),
  reply(span, role) {
    const response = responseIn(objectOn(span, "output"), role === "model");
    if (response || role !== "model") return response;
    const messages = openInference.reply?.(span, role);
    return messages?.map((message) => ({ ...message, text: message.text?.replace(SPEAKER_LABEL, "") }));
  },
  runPrompt: (span) => messagesIn(objectOn(span, "output").input, "user"),
  runReply(span) {
    const output = objectOn(span, "output");
    return isObject(output.result) ? responseIn(output, false) : undefined;
  },
  // An agent's span ends when its workflow is started, and records a handle or a cut `repr`.
  defersAnswer: (span) =>
    /(?:Agent|AgentWorkflow)\.(?:run|workflow)$/.test(span.name) && !responseIn(objectOn(span, "output"), false),
  repeatsCall: () => true,
  toolName: (span) =>
    asString(span.attributes["tool.name"] ?? objectOn(span, "output").tool_name) ??
    (/^\w*Tool\.\w+$/.test(span.name) ? UNNAMED_TOOL : undefined),
  toolArguments(span) {
    const call = objectOn(span, "input");
    const keys = Object.keys(call);
    return keys.length > 0 && keys.every((key) => key === "args" || key === "kwargs")
      ? namedArguments(call, [])
      : undefined;
  },
  toolResult(span) {
    const { blocks, content, raw_output } = objectOn(span, "output");
    if (!Array.isArray(blocks)) return raw_output === undefined ? undefined : (content ?? raw_output);
    return blocks.map((block) => (isObject(block) && asString(block.text)) || JSON.stringify(block)).join("\n");
  },
  toolFailed: (span) => objectOn(span, "output").is_error === true || undefined,
};
