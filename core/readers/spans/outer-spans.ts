import { runOutput } from "../dialects/langchain-values.js";
import type { Span } from "./spans.js";
import { declaredRoleOf, type Tree } from "./tree.js";

const OUTPUT_KEY = /(?:^|[._:])(?:outputs?|answer|reply|response|completion)$/i;

/** The spans of no known dialect that lie around the run. */
function outerSpansOf({ roots, others }: Tree): Span[] {
  const unseen = new Map<string | undefined, Span>(others.map((span) => [span.spanId, span]));
  const outer: Span[] = [];
  for (const root of roots) {
    for (let span = unseen.get(root.span.parentSpanId); span; span = unseen.get(span.parentSpanId)) {
      unseen.delete(span.spanId);
      if (declaredRoleOf(span) === undefined) outer.push(span);
    }
  }
  return outer;
}

/** What an application's own span around the run says that it returned. It may have added to the agent's answer. */
export function outerOutputsIn(tree: Tree): string[] {
  return outerSpansOf(tree)
    .flatMap(({ attributes }) => Object.entries(attributes))
    .flatMap(([key, value]) => (OUTPUT_KEY.test(key) && typeof value === "string" ? (runOutput(value) ?? []) : []))
    .flatMap(({ role, text }) => (role === "assistant" && text) || []);
}
