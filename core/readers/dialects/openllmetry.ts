import { asString, isObject, type JsonObject, parseJson } from "../../values/json.js";
import { structured } from "../messages/index.js";
import { movedText, recorded, type Side } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import type { Dialect, Role } from "./dialect.js";
import { callArguments, holdsNoAnswer, isNothing, runInput, runOutput, subgraphOf } from "./langchain-values.js";

const ROLES = new Map<unknown, Role>([
  ["workflow", "agent"],
  ["agent", "agent"],
  ["task", "step"],
  ["tool", "tool"],
  ["handoff", "handoff"],
]);
const WRAPPED_INPUT = /^\{\s*"(inputs|input_str)"/;
const WRAPPED_NUMBER = /^\{"output": (-?\d[\d.eE+-]*),/;
const WRAPPER_KEYS = new Set(["inputs", "tags", "metadata", "kwargs"]);
const MARKS = ["traceloop.span.kind", "traceloop.workflow.name", "gen_ai.task.input", "gen_ai.task.output"];
const NESTED = /"langgraph_node"|"(?:seq:step|map:key):/;
const PROPERTY = "traceloop.association.properties.";

function entity(span: Span, side: Side): unknown {
  const forTool = side === "input" ? "gen_ai.tool.call.arguments" : "gen_ai.tool.call.result";
  return recorded(span, `traceloop.entity.${side}`, `gen_ai.task.${side}`, forTool) ?? movedText(span, side);
}

function decoded(value: unknown): unknown {
  return typeof value === "string" ? (parseJson(value) ?? value) : value;
}

/** Newer versions mark a tool's span only by the GenAI conventions, and still wrap its content. */
function hasWrappedArguments({ attributes }: Span): boolean {
  return asString(attributes["gen_ai.tool.call.arguments"])?.includes('"input_str"') === true;
}

function isWrapper(input: JsonObject): boolean {
  return "input_str" in input || (isObject(input.inputs) && Object.keys(input).every((key) => WRAPPER_KEYS.has(key)));
}

function roleOfRecord(span: Span): Role {
  const input = movedText(span, "input") ?? "";
  if (WRAPPED_INPUT.exec(input)?.[1] === "input_str") return "tool";
  return NESTED.test(input) ? "step" : "agent";
}

function outputOf(span: Span) {
  const output = decoded(entity(span, "output"));
  if (!isObject(output) || !("output" in output)) return undefined;
  if (isObject(output.kwargs)) return { value: output.output, kwargs: output.kwargs };
  return isObject(output.output) && "kwargs" in output.output ? { value: output.output, kwargs: {} } : undefined;
}

/** OpenLLMetry (Traceloop): LangChain and LangGraph, OpenAI Agents, and its decorators. */
export const openLlmetry: Dialect = {
  matches: (span) =>
    span.logsOnly
      ? WRAPPED_INPUT.test(movedText(span, "input") ?? "")
      : MARKS.some((key) => span.attributes[key] !== undefined) || hasWrappedArguments(span),
  role: (span) => (span.logsOnly ? roleOfRecord(span) : ROLES.get(span.attributes["traceloop.span.kind"])),
  prompt(span, role) {
    if (role === "model") return undefined;
    const input = decoded(entity(span, "input"));
    return runInput(isObject(input) && "inputs" in input ? input.inputs : callArguments(input));
  },
  reply(span, role) {
    if (role === "model") return undefined;
    const text = entity(span, "output");
    const output = decoded(text);
    if (isObject(output) && "outputs" in output) return runOutput(output.outputs);
    return runOutput(typeof output === "string" ? output : text);
  },
  // The spans of OpenAI Agents are always empty, and have no entity name.
  ownsAnswer(span) {
    const isWorkflow = span.attributes["traceloop.span.kind"] === "workflow";
    return isWorkflow && "traceloop.entity.name" in span.attributes ? !isNothing(entity(span, "output")) : undefined;
  },
  defersAnswer: (span) => holdsNoAnswer(entity(span, "output")) || undefined,
  wantsStructure: ({ attributes }) => `${PROPERTY}ls_structured_output_format` in attributes || undefined,
  agentName: ({ attributes }, role) =>
    role === "tool"
      ? subgraphOf(attributes[`${PROPERTY}langgraph_checkpoint_ns`])
      : asString(attributes["gen_ai.agent.name"] ?? attributes["traceloop.entity.name"]),
  toolName: (span) =>
    asString(span.attributes["gen_ai.tool.name"] ?? span.attributes["traceloop.entity.name"]) ??
    asString(outputOf(span)?.kwargs.name),
  toolArguments(span) {
    const input = structured(entity(span, "input"));
    return isObject(input) && isWrapper(input) ? (input.inputs ?? input.input_str) : callArguments(input);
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
