import type { Inspection } from "../../core/scoring/inspection.js";
import { endedBefore, orderGap, type PlacedCall, succeeded } from "../../core/session/call-order.js";
import { better, demand } from "./partner.js";
import { alternatives, type Rule } from "./rule.js";

/** A step, and the call that reached it first. */
interface Reached {
  label: string;
  by: PlacedCall | undefined;
}

/** A tool that is listed again, as in read, write, read, reaches its later step only from the step before. */
function reachesAgain(placed: PlacedCall, previous: Reached | undefined, { gaps }: Inspection): boolean {
  if (!previous?.by) return false;
  const ordered = endedBefore(previous.by, placed);
  if (ordered === undefined) gaps.push(orderGap(previous.by, placed));
  return ordered !== false;
}

/** Judges the calls of one step that no earlier step has `judged`, and gives the call that reaches it. */
function takeStep(
  calls: readonly PlacedCall[],
  previous: Reached | undefined,
  judged: Set<PlacedCall>,
  inspection: Inspection,
) {
  let by: PlacedCall | undefined;
  for (const placed of calls) {
    if (judged.has(placed)) {
      if (!reachesAgain(placed, previous, inspection)) continue;
    } else if (previous) {
      demand(placed, previous.by, { side: "before", code: "out-of-order", wanted: () => previous.label }, inspection);
    }
    judged.add(placed);
    by = better("before", by, placed);
  }
  return by;
}

export function stepsRule(names: (string | string[])[], complete: boolean): Rule {
  const steps = names.map(alternatives);
  return ({ calls }, inspection) => {
    const judged = new Set<PlacedCall>();
    let previous: Reached | undefined;
    for (const [index, { label, has }] of steps.entries()) {
      const by = takeStep(calls.filter(has), previous, judged, inspection);
      if (complete && !(by && succeeded(by))) {
        const message = `step ${index + 1} of ${steps.length}, ${label}, ${by ? "never succeeded" : "was not reached"}`;
        inspection.findings.push({ code: "step-not-reached", message, tool: label, inferred: true });
      }
      previous = { label, by };
    }
    return complete || judged.size > 0;
  };
}
