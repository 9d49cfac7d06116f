import { asString } from "../../values/json.js";
import type { ToolRequest } from "../messages/index.js";
import type { Span } from "./spans.js";
import { declaredRoleOf, dialectsOf, type Tree } from "./tree.js";

// Signs, outside the conversation itself, that spans of a turn are missing.

const TOOL_NAME_KEY = /(?:^|\.)tool[._]?[nN]ame$/;
const NAMES_TOOL = /^(?:tools\/call |tool(?:[._ ]call)?[.:] ?)(?!(?:call|run|execut\w*|invoke)$)([\w.-]+)$/i;

/** The tool that a span names, as those of an MCP client, of CrewAI's telemetry or of an application's wrapper do. */
function toolNamedBy({ attributes, name }: Span): string | undefined {
  const key = Object.keys(attributes).find((each) => TOOL_NAME_KEY.test(each));
  return asString(key && attributes[key]) ?? NAMES_TOOL.exec(name)?.[1];
}

/** A span above a tool's span, or below it, tells of that same call. */
function withinCallsOf(parts: Tree["parts"], others: Tree["others"]): (span: Span) => boolean {
  const tools = parts.filter(({ role }) => role === "tool").map(({ span }) => span);
  const above = new Set(tools.map(({ parentSpanId }) => parentSpanId));
  const below = new Set<string | undefined>(tools.map(({ spanId }) => spanId));
  for (const span of others) if (below.has(span.parentSpanId)) below.add(span.spanId);
  return ({ spanId }) => above.has(spanId) || below.has(spanId);
}

/** The calls that spans of no known dialect tell of. */
export function reportedCallsIn({ parts, others }: Tree): ToolRequest[] {
  const isWithinCall = withinCallsOf(parts, others);
  return others.flatMap((span) => {
    const name = toolNamedBy(span);
    return name === undefined || declaredRoleOf(span) || isWithinCall(span) ? [] : { id: span.spanId, name };
  });
}

/** A step of the agent's loop that has lost everything inside it. */
export function hollowSpanIn({ parts, others }: Tree): Span | undefined {
  const parents = new Set([...parts.map(({ span }) => span), ...others].map((span) => span.parentSpanId));
  const holdsWork = (span: Span) => dialectsOf(span).some((dialect) => dialect.holdsWork?.(span));
  return others.find((span) => !parents.has(span.spanId) && holdsWork(span));
}

/** Whether the parts hang from several spans that were not captured, as when a trace stops inside a sub-agent. */
export function isInPieces({ roots }: Tree): boolean {
  return new Set(roots.map(({ top }) => top.parentSpanId)).size > 1;
}
