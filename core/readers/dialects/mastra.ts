import { asString, isObject } from "../../values/json.js";
import { said, structured } from "../messages/index.js";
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
  ["model_step", "ignored"],
  ["model_chunk", "ignored"],
]);

/** Before 1.0 the attributes had no prefix. */
const valueOn = (span: Span, side: Side) =>
  recorded(span, `mastra.${span.attributes["mastra.span.type"]}.${side}`, side);
const values = readingValues(valueOn);

/** Mastra's OpenTelemetry exporter. Its model calls and tools follow the GenAI conventions, and its runs do not. */
export const mastra: Dialect = {
  ...values,
  matches: ({ attributes }) => attributes["mastra.span.type"] !== undefined,
  role: ({ attributes }) =>
    attributes["gen_ai.operation.name"] === "chat" ? "model" : ROLES.get(attributes["mastra.span.type"]),
  reply(span, role) {
    const output = structured(valueOn(span, "output"));
    if (!isObject(output) || !("text" in output || "object" in output)) return values.reply?.(span, role);
    const object = output.object ? JSON.stringify(output.object) : undefined;
    const texts = [asString(output.text), object].filter(Boolean);
    return texts.map((text) => said("assistant", text));
  },
  hint: () => "unset hideInput and hideOutput in Mastra's tracingOptions",
};
