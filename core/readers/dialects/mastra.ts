import { asString, isObject } from "../../values/json.js";
import { readMessage, said, structured } from "../messages/index.js";
import { recorded, type Side } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import type { Dialect, Role } from "./dialect.js";
import { readingValues } from "./run-values.js";

const ROLES = new Map<unknown, Role>([
  ["agent_run", "agent"],
  ["workflow_run", "agent"],
  ["workflow_step", "step"],
  ["tool_call", "tool"],
  ["mcp_tool_call", "tool"],
  // Guardrails, and memory with its titles and summaries.
  ["processor_run", "background"],
  ["memory_operation", "background"],
  ["scorer_run", "background"],
  ["model_generation", "ignored"],
  ["model_chunk", "ignored"],
]);
const CONTENT_KEY = /^mastra\.(?!metadata)\w+\.(input|output)$/;

/** Before 1.0 the attributes had no prefix. */
function valueOn(span: Span, side: Side): unknown {
  const key = Object.keys(span.attributes).find((name) => CONTENT_KEY.exec(name)?.[1] === side);
  return recorded(span, key ?? side);
}

const isStep = ({ attributes }: Span) =>
  attributes["mastra.span.type"] === "model_step" || attributes["gen_ai.operation.name"] === "agent_step";
const values = readingValues(valueOn);

/** Mastra's OpenTelemetry exporter. Its tools follow the GenAI conventions, and its runs and steps do not. */
export const mastra: Dialect = {
  ...values,
  matches: ({ attributes }) => attributes["mastra.span.type"] !== undefined,
  role: (span) =>
    isStep(span) || span.attributes["gen_ai.operation.name"] === "chat"
      ? "model"
      : ROLES.get(span.attributes["mastra.span.type"]),
  spansLoop: (span) => !isStep(span),
  reply(span, role) {
    const output = structured(valueOn(span, "output"));
    if (!isObject(output) || !("text" in output || "object" in output)) return values.reply?.(span, role);
    // Only a step's record has the text beside its calls. The other spans list the calls of every step.
    if (isStep(span)) {
      return [readMessage({ content: output.text, toolCalls: output.toolCalls }, "assistant")];
    }
    const object = output.object ? JSON.stringify(output.object) : undefined;
    const texts = [asString(output.text), object].filter(Boolean);
    return texts.map((text) => said("assistant", text));
  },
  hint: () => "unset hideInput and hideOutput in Mastra's tracingOptions",
};
