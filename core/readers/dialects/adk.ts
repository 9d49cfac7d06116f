import { asObject, isObject } from "../../values/json.js";
import { bareResult, messagesIn, readMessage, said, structured, textOf } from "../messages/index.js";
import type { Span } from "../spans/spans.js";
import type { Dialect } from "./dialect.js";

const PREFIX = "gcp.vertex.agent.";
const REQUEST = `${PREFIX}llm_request`;
const ARGUMENTS = `${PREFIX}tool_call_args`;
// After a transfer, ADK retells the other agent's messages in the user's role.
const RETOLD = /^For context:/;

/** ADK writes "{}" in place of content that it was told not to record. */
function contentOf(span: Span, key: string): unknown {
  const text = span.attributes[PREFIX + key];
  return text === "{}" || text === "<not serializable>" ? undefined : text;
}

/** Google's Agent Development Kit. */
export const adk: Dialect = {
  matches: ({ attributes }) => (attributes[REQUEST] ?? attributes[ARGUMENTS]) !== undefined,
  role({ attributes, name }) {
    if (attributes[ARGUMENTS] === undefined && !name.startsWith("execute_tool")) return "model";
    // Parallel calls get one more span that repeats their results.
    if (name.includes("(merged")) return "ignored";
    return attributes["gen_ai.tool.name"] === "transfer_to_agent" ? "handoff" : "tool";
  },
  prompt(span) {
    const request = structured(contentOf(span, "llm_request"));
    if (!isObject(request)) return undefined;
    const config = asObject(request.config);
    const instruction = config.system_instruction ?? config.systemInstruction;
    const system = textOf(isObject(instruction) ? instruction.parts : instruction);
    const messages = (messagesIn(request, "user") ?? []).filter(({ text }) => !RETOLD.test(text ?? ""));
    return system === undefined ? messages : [said("system", system), ...messages];
  },
  reply(span) {
    const response = structured(contentOf(span, "llm_response"));
    return isObject(response) && isObject(response.content) ? [readMessage(response.content, "assistant")] : undefined;
  },
  // A call without arguments is "{}" too, so the response tells whether content was recorded.
  toolArguments: (span) =>
    contentOf(span, "tool_response") === undefined ? contentOf(span, "tool_call_args") : span.attributes[ARGUMENTS],
  toolResult(span) {
    const text = contentOf(span, "tool_response");
    const response = typeof text === "string" && /^\{\s*"result"/.test(text) ? structured(text) : undefined;
    return bareResult(response) ?? text;
  },
  hint: () => "set ADK_CAPTURE_MESSAGE_CONTENT_IN_SPANS=true",
};
