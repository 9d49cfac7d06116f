import { asString } from "../../values/json.js";
import { textOfBytes } from "../envelopes/values.js";
import { recorded, type Side } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import type { Dialect, Role } from "./dialect.js";
import { subgraphOf } from "./langchain-values.js";
import { readingValues } from "./run-values.js";

const ROLES = new Map<unknown, Role>([
  ["chain", "chain"],
  ["llm", "model"],
  ["tool", "tool"],
  ["retriever", "retriever"],
  ["embedding", "ignored"],
  ["prompt", "ignored"],
  ["parser", "step"],
]);
const METADATA = "langsmith.metadata.";

/** It writes JSON as bytes, which a store without that type keeps in base64. */
function valueOn(span: Span, side: Side): unknown {
  const value = recorded(span, side === "input" ? "gen_ai.prompt" : "gen_ai.completion");
  return typeof value === "string" && value.startsWith("eyJ") ? textOfBytes(value) : value;
}

/** LangSmith's OpenTelemetry export: a span for each run, with the run's inputs and outputs. */
export const langSmith: Dialect = {
  ...readingValues(valueOn),
  matches: ({ attributes }) => attributes["langsmith.span.kind"] !== undefined,
  role({ attributes }) {
    const role = ROLES.get(asString(attributes["langsmith.span.kind"])?.toLowerCase());
    return role === "chain" && `${METADATA}langgraph_step` in attributes ? "step" : role;
  },
  wantsStructure: ({ attributes }) => `${METADATA}ls_structured_output_format` in attributes || undefined,
  agentName: ({ attributes }, role) =>
    role === "tool" ? subgraphOf(attributes[`${METADATA}langgraph_checkpoint_ns`]) : undefined,
  toolName: ({ attributes }) => asString(attributes["gen_ai.tool.name"] ?? attributes["langsmith.trace.name"]),
  hint: () => "unset LANGSMITH_HIDE_INPUTS and LANGSMITH_HIDE_OUTPUTS",
};
