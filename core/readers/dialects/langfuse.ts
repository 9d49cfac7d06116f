import { asObject, asString } from "../../values/json.js";
import { sum } from "../../values/sum.js";
import { messageFields, structured } from "../messages/index.js";
import { recorded, type Side } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import { type Dialect, type Role, tokenCountsOf } from "./dialect.js";
import { genAi } from "./gen-ai.js";
import { readingValues } from "./run-values.js";

const PREFIX = "langfuse.observation.";
const ROLES = new Map<unknown, Role>([
  ["agent", "agent"],
  ["chain", "chain"],
  ["generation", "model"],
  ["tool", "tool"],
  ["retriever", "retriever"],
  ["guardrail", "background"],
  ["evaluator", "background"],
  ["embedding", "ignored"],
  ["event", "ignored"],
]);

const valueOn = (span: Span, side: Side) => recorded(span, PREFIX + side, `langfuse.trace.${side}`);

/** Langfuse takes cached and reasoning tokens out of `input` and `output`, and lists them under longer names. */
function countIn(usage: unknown, side: Side): number | undefined {
  const counts = Object.entries(asObject(usage)).filter(
    ([key, count]) => typeof count === "number" && key.split("_").includes(side),
  );
  return counts.length > 0 ? sum(counts.map(([, count]) => Number(count))) : undefined;
}

/** Before Langfuse had a type for tools, only a tool's name or the message that it returned told its span apart. */
function isUntypedTool(span: Span): boolean {
  if (span.attributes[`${PREFIX}type`] !== "span") return false;
  if ("gen_ai.tool.name" in span.attributes) return true;
  const output = asString(valueOn(span, "output"));
  const message = output?.includes("tool_call_id") ? messageFields(structured(output)) : undefined;
  return message?.tool_call_id !== undefined && message.name === span.name;
}

/** Langfuse's observations, from its SDKs or from a download. One that began as another dialect's span keeps its role. */
export const langfuse: Dialect = {
  ...readingValues(valueOn),
  matches: ({ attributes }) => attributes[`${PREFIX}type`] !== undefined,
  role(span) {
    const { attributes } = span;
    if ("gen_ai.operation.name" in attributes) return genAi.role?.(span) ?? "ignored";
    if (isUntypedTool(span)) return "tool";
    const hasContent = (valueOn(span, "input") ?? valueOn(span, "output")) !== undefined;
    const type = attributes[`${PREFIX}type`];
    // Read as a model call, a type that is yet to come has its text checked and its requests accounted for.
    const role = ROLES.get(type) ?? (hasContent ? (type === "span" ? "chain" : "model") : undefined);
    const isNode = attributes[`${PREFIX}metadata.langgraph_step`] !== undefined;
    return isNode && (role === "agent" || role === "chain") ? "step" : role;
  },
  toolFailed: ({ attributes }) => attributes[`${PREFIX}level`] === "ERROR" || undefined,
  tokens(span, role) {
    if (role !== "model" || genAi.tokens?.(span, role)) return undefined;
    const usage = structured(span.attributes[`${PREFIX}usage_details`]);
    return tokenCountsOf(countIn(usage, "input"), countIn(usage, "output"));
  },
  hint: () => "have Langfuse capture input and output, and download the whole trace with its observations",
};
