import { asString, parseJson } from "../../values/json.js";
import { contentAs, said, textOf } from "../messages/index.js";
import { isWithheld, recorded } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import { type Dialect, isZero, type Role, unlessEmpty } from "./dialect.js";
import { genAi } from "./gen-ai.js";
import { messageEvents } from "./message-events.js";

const ROLES = new Map<unknown, Role>([
  ["invoke_graph", "agent"],
  ["invoke_swarm", "agent"],
  ["memory.extract", "background"],
]);
const CYCLE = /^execute_(?:event|agent)_loop_cycle$/;
const BLOCKS = /^\[\{"(?:text|type|toolUse|reasoningContent|citationsContent)"/;

function choices(span: Span) {
  return messageEvents(span).filter(({ kind, fields }) => kind === "choice" && typeof fields.message === "string");
}

/** A tool's choice has the call's id, a model's is JSON blocks, a cycle's has no finish reason, an agent's is text. */
function roleOfRecord(span: Span): Role {
  const { id, message, finish_reason } = choices(span).at(-1)?.fields ?? {};
  if (id !== undefined) return "tool";
  if (finish_reason === undefined) return "ignored";
  return BLOCKS.test(String(message)) ? "model" : "agent";
}

/** Strands Agents for Python and TypeScript, where it departs from the GenAI conventions. */
export const strands: Dialect = {
  matches: (span) =>
    span.logsOnly
      ? messageEvents(span).some(
          ({ fields }) => typeof fields.message === "string" || BLOCKS.test(asString(fields.content) ?? ""),
        )
      : span.attributes["gen_ai.event.start_time"] !== undefined,
  role(span) {
    if (span.logsOnly) return roleOfRecord(span);
    const { "gen_ai.operation.name": operation, "gen_ai.tool.name": tool } = span.attributes;
    // Before 1.0, spans had no operation and a tool's attributes had no prefix.
    if (operation === undefined && span.attributes["tool.name"] !== undefined) return "tool";
    return tool === "handoff_to_agent" ? "handoff" : ROLES.get(operation);
  },
  prompt(span, role) {
    const system = asString(recorded(span, "system_prompt"));
    const task = recorded(span, "gen_ai.agent.input");
    const messages =
      genAi.prompt?.(span, role) ??
      (task === undefined ? [] : contentAs("user", parseJson(asString(task) ?? "") ?? task));
    if (system === undefined || messages.some((message) => message.role === "system")) return unlessEmpty(messages);
    // The TypeScript SDK writes the prompt as JSON.
    return [said("system", textOf(parseJson(system)) ?? system), ...messages];
  },
  reply(span, role) {
    if (role !== "agent") return undefined;
    // An agent's answer is plain text, even when it looks like JSON blocks.
    const answers = choices(span).map(({ fields }) => String(fields.message));
    return unlessEmpty(answers.filter((text) => !isWithheld(text)).map((text) => said("assistant", text)));
  },
  holdsWork: (span) => CYCLE.test(span.name) && choices(span).length > 0,
  toolName: ({ attributes }) => asString(attributes["tool.name"]),
  callId: (span) => asString(span.logsOnly ? choices(span)[0]?.fields.id : span.attributes["tool.id"]),
  toolArguments: ({ attributes }) => attributes["tool.parameters"],
  toolResult: ({ attributes }) => attributes["tool.result"],
  // An agent's figure adds up over every turn of the agent object, so only zero is this turn's own.
  tokens: (span, role) => (role === "agent" && !isZero(genAi.tokens?.(span, role)) ? null : undefined),
  hint: () =>
    "Strands records content as span events, which AgentCore moves to log records: add the agent's log group " +
    "(/aws/bedrock-agentcore/runtimes/…) to the spans, and set AGENT_OBSERVABILITY_ENABLED=true",
};
