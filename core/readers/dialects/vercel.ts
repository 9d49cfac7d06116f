import { asArray, asString, isObject, parseJson } from "../../values/json.js";
import { messagesIn, readMessage, said, structured, textOf } from "../messages/index.js";
import { type Dialect, tokenCountsOf } from "./dialect.js";

const RUN = /^ai\.(?:generate|stream)(?:Text|Object)$/;
const MODEL_CALL = /\.do(?:Generate|Stream)$/;

/** The Vercel AI SDK. */
export const vercel: Dialect = {
  matches: ({ attributes }) => attributes["ai.operationId"] !== undefined,
  role({ attributes }) {
    const operation = asString(attributes["ai.operationId"]) ?? "";
    if (operation === "ai.toolCall") return "tool";
    if (RUN.test(operation)) return "agent";
    return MODEL_CALL.test(operation) ? "model" : "ignored";
  },
  prompt({ attributes }) {
    const given = structured(attributes["ai.prompt"] ?? attributes["ai.prompt.messages"]);
    if (!isObject(given)) return messagesIn(given, "user");
    const { system, prompt, messages = prompt } = given;
    const conversation = typeof messages === "string" ? [said("user", messages)] : (messagesIn(messages, "user") ?? []);
    const instructions = textOf(isObject(system) ? system.content : system);
    return instructions === undefined ? conversation : [said("system", instructions), ...conversation];
  },
  reply({ attributes }) {
    const content = attributes["ai.response.object"] ?? attributes["ai.response.text"] ?? attributes["ai.result.text"];
    const listed = asArray(structured(attributes["ai.response.toolCalls"])).filter(isObject);
    if (content === undefined && listed.length === 0) return undefined;
    // The span does not say which calls the provider ran, but a model that went on to its answer waits for none.
    const providerExecuted = attributes["ai.response.finishReason"] === "stop" && Boolean(content);
    const toolCalls = listed.map((call) => ({ providerExecuted, ...call }));
    // generateObject can get its object by asking for a tool.
    const finish_reason = "ai.response.object" in attributes ? undefined : attributes["ai.response.finishReason"];
    return [readMessage({ content, toolCalls, finish_reason }, "assistant")];
  },
  wantsStructure: ({ attributes }) => asString(attributes["ai.operationId"])?.includes("Object."),
  agentName: ({ attributes }, role) => (role === "tool" ? undefined : asString(attributes["ai.telemetry.functionId"])),
  toolName: ({ attributes }) => asString(attributes["ai.toolCall.name"]),
  callId: ({ attributes }) => asString(attributes["ai.toolCall.id"]),
  toolArguments: ({ attributes }) => attributes["ai.toolCall.args"] ?? attributes["ai.toolCall.input"],
  toolResult({ attributes }) {
    const result = attributes["ai.toolCall.result"] ?? attributes["ai.toolCall.output"];
    return typeof result === "string" && result.startsWith('"') ? (parseJson(result) ?? result) : result;
  },
  tokens: ({ attributes }) =>
    tokenCountsOf(
      attributes["ai.usage.inputTokens"] ?? attributes["ai.usage.promptTokens"],
      attributes["ai.usage.outputTokens"] ?? attributes["ai.usage.completionTokens"],
    ),
  hint: () => "set recordInputs and recordOutputs to true in the AI SDK's experimental_telemetry",
};
