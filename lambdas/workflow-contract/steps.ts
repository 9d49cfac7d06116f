import { endedBefore, orderGap, type PlacedCall, succeeded } from "../../core/session/call-order.js";
import { better, demand } from "./partner.js";
import { alternatives, type Rule } from "./rule.js";

export function stepsRule(names: (string | string[])[], complete: boolean): Rule {
  const steps = names.map(alternatives);
  return ({ calls }, inspection) => {
    const judged = new Set<PlacedCall>();
    let previous: { label: string; reachedBy: PlacedCall | undefined } | undefined;
    for (const [index, step] of steps.entries()) {
      let reachedBy: PlacedCall | undefined;
      for (const placed of calls.filter(step.has)) {
        if (!judged.has(placed)) {
          judged.add(placed);
          if (previous) {
            const { label } = previous;
            demand(
              placed,
              previous.reachedBy,
              { side: "before", code: "out-of-order", wanted: () => label },
              inspection,
            );
          }
        } else {
          // A tool that is listed again, as in read, write, read, reaches its later step only from the step before.
          if (!previous?.reachedBy) continue;
          const ordered = endedBefore(previous.reachedBy, placed);
          if (ordered === undefined) inspection.gaps.push(orderGap(previous.reachedBy, placed));
          if (ordered === false) continue;
        }
        reachedBy = better("before", reachedBy, placed);
      }
      if (complete && !(reachedBy && succeeded(reachedBy))) {
        const message = `step ${index + 1} of ${steps.length}, ${step.label}, ${reachedBy ? "never succeeded" : "was not reached"}`;
        inspection.findings.push({ code: "step-not-reached", message, tool: step.label, inferred: true });
      }
      previous = { label: step.label, reachedBy };
    }
    return complete || judged.size > 0;
  };
}
