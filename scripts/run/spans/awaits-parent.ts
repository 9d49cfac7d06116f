import type { TelemetryRecord } from "../../../core/readers/spans/record.js";
import { compareSpans, joinSpans } from "../../../core/readers/spans/spans.js";
import { treeOf } from "../../../core/readers/spans/tree.js";

/**
 * A span is exported when it ends, so a step whose parent has not come shows that more of the trace is on its way.
 * `callerId` is the parent that `traceparent` named.
 */
export function awaitsParent(trace: readonly TelemetryRecord[], callerId?: string): boolean {
  const spans = joinSpans(trace).filter((span) => !span.logsOnly);
  const known = new Set([undefined, callerId, ...spans.map((span) => span.spanId)]);
  // The parent of a whole run, or of a server's span, may be in a proxy and never come.
  return treeOf(spans.sort(compareSpans)).parts.some(({ top, parent, isRun }) => {
    const isOutermost = parent?.top !== top;
    return isOutermost && !isRun && top.record.kind !== "SERVER" && !known.has(top.record.parentSpanId);
  });
}
