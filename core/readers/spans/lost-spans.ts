import type { ToolRequest } from "../messages/index.js";
import type { Span } from "./spans.js";
import { dialectsOf, type Tree } from "./tree.js";

// Signs, outside the conversation itself, that spans of a turn are missing.

/** The calls that spans without a role tell of. */
export function reportedCallsIn({ others }: Tree): ToolRequest[] {
  return others.flatMap((span) =>
    dialectsOf(span).flatMap((dialect) => {
      const name = dialect.reportedCall?.(span);
      return name === undefined ? [] : { id: span.spanId, name };
    }),
  );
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
