import { asString, isObject, parseJson } from "../../json.js";
import { movedText, recorded, type Side } from "../carriers.js";
import { structured } from "../messages.js";
import type { Span } from "../spans.js";
import type { Dialect, Role } from "./dialect.js";
import { namedArguments, runInput, runOutput, subgraphOf } from "./langchain-values.js";

const ROLES = new Map<unknown, Role>([
  ["workflow", "agent"],
  ["agent", "agent"],
  ["task", "step"],
  ["tool", "tool"],
  ["handoff", "handoff"],
]);
const WRAPPED_INPUT = /^\{\s*"(inputs|input_str)"/;
const WRAPPED_NUMBER = /^\{"output": (-?\d[\d.eE+-]*),/;
const PROPERTY = "traceloop.association.properties.";

function entity(span: Span, side: Side): unknown {
  const forTool = side === "input" ? "gen_ai.tool.call.arguments" : "gen_ai.tool.call.result";
  return recorded(span, `traceloop.entity.${side}`, `gen_ai.task.${side}`, forTool) ?? movedText(span, side);
}

function decoded(value: unknown): unknown {
  return typeof value === "string" ? (parseJson(value) ?? value) : value;
}

function roleOfRecord(span: Span): Role {
  const input = movedText(span, "input") ?? "";
  if (WRAPPED_INPUT.exec(input)?.[1] === "input_str") return "tool";
  return input.includes('"langgraph_node"') ? "step" : "agent";
}

function outputOf(span: Span) {
  const output = decoded(entity(span, "output"));
  return isObject(output) && "output" in output && isObject(output.kwargs)
    ? { value: output.output, kwargs: output.kwargs }
    : undefined;
}

/** OpenLLMetry (Traceloop): LangChain and LangGraph, OpenAI Agents, and its decorators. */
export const openLlmetry: Dialect = {
  matches: (span) =>
    span.logsOnly
      ? WRAPPED_INPUT.test(movedText(span, "input") ?? "")
      : (span.attributes["traceloop.span.kind"] ?? span.attributes["traceloop.workflow.name"]) !== undefined,
  role: (span) => (span.logsOnly ? roleOfRecord(span) : ROLES.get(span.attributes["traceloop.span.kind"])),
  prompt(span, role) {
    if (role === "model") return undefined;
    const input = decoded(entity(span, "input"));
    if (isObject(input) && Array.isArray(input.args)) return runInput(namedArguments(input, []));
    return runInput(isObject(input) && "inputs" in input ? input.inputs : input);
  },
  reply(span, role) {
    if (role === "model") return undefined;
    const text = entity(span, "output");
    const output = decoded(text);
    if (isObject(output) && "outputs" in output) return runOutput(output.outputs);
    return runOutput(typeof output === "string" ? output : text);
  },
  // The spans of OpenAI Agents are always empty, and have no entity name.
  ownsAnswer: ({ attributes }) =>
    attributes["traceloop.span.kind"] === "workflow" && attributes["traceloop.entity.path"] !== undefined,
  agentName: ({ attributes }, role) =>
    role === "tool"
      ? subgraphOf(attributes[`${PROPERTY}langgraph_checkpoint_ns`])
      : asString(attributes["gen_ai.agent.name"] ?? attributes["traceloop.entity.name"]),
  toolName: (span) =>
    asString(span.attributes["gen_ai.tool.name"] ?? span.attributes["traceloop.entity.name"]) ??
    asString(outputOf(span)?.kwargs.name),
  toolArguments(span) {
    const input = structured(entity(span, "input"));
    if (!isObject(input)) return input;
    if ("input_str" in input) return input.inputs ?? input.input_str;
    return Array.isArray(input.args) && isObject(input.kwargs) ? namedArguments(input, []) : input;
  },
  toolResult(span) {
    const text = entity(span, "output");
    if (typeof text !== "string") return text;
    if (text.startsWith('"')) return decoded(text);
    const wrapped = text.includes('"kwargs"') ? outputOf(span) : undefined;
    return wrapped ? (WRAPPED_NUMBER.exec(text)?.[1] ?? wrapped.value) : text;
  },
  hint: () => "set TRACELOOP_TRACE_CONTENT=true, and on AgentCore add the agent's log group to the spans",
};
