import { asArray, asString, isObject } from "../../values/json.js";
import { structured } from "../messages/index.js";
import { recorded } from "../spans/carriers.js";
import type { Dialect } from "./dialect.js";
import { metadataOf } from "./langchain-values.js";

const PHASE = /^(?:orchestration|preProcessing|postProcessing|routingClassifier)Trace$/;
const ACTION_GROUP = "action_group";
/** Where the instrumentations for Python and for JavaScript list a call's parameters. */
const PARAMETER_KEYS = ["tool.parameters", "llm.input_messages.0.message.tool_calls.0.tool_call.function.arguments"];

/** Amazon Bedrock Agents under OpenInference, which turns the agent's own trace into spans. */
export const bedrockAgents: Dialect = {
  matches: ({ name, attributes }) =>
    attributes["openinference.span.kind"] !== undefined && (name === ACTION_GROUP || PHASE.test(name)),
  role: ({ name }) => (name === ACTION_GROUP ? undefined : "step"),
  // The service returns the final response alone, whatever its model wrote on the way.
  hidesSteps: ({ name }) => name !== ACTION_GROUP,
  /** An action that is defined by an OpenAPI schema has no function, so its path names it. */
  toolName({ attributes }) {
    const { api_path: path, action_group_name: group } = {
      ...metadataOf(attributes["tool.parameters"]),
      ...metadataOf(attributes.metadata),
    };
    return asString(attributes["tool.name"]) || asString(path)?.replace(/^\//, "") || asString(group);
  },
  toolArguments(span) {
    const listed = PARAMETER_KEYS.map((key) => structured(recorded(span, key))).find(Array.isArray);
    return (
      listed && Object.fromEntries(asArray(listed).flatMap((item) => (isObject(item) ? [[item.name, item.value]] : [])))
    );
  },
};
