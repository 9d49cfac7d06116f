import { count } from "../text/format.js";
import type { Account } from "./account.js";
import type { GateRule } from "./decide.js";
import { FEWEST_TO_DECIDE } from "./paired.js";
import type { Change } from "./report.js";

/** The rule that an evaluator is judged by in a run with a baseline, and what its user should know of that. */
export function ruleFor(
  { evaluator, repeats }: Account,
  change: Change | undefined,
): { rule: GateRule; notice?: string } {
  const { name, gate } = evaluator;
  if (gate.failOn !== "significant") return { rule: { on: gate.failOn ?? "thresholds" } };

  const scored = repeats.byCase.size;
  // A test on a few shared cases could never fail, or would say nothing of most of the run.
  if (!change || change.cases < FEWEST_TO_DECIDE || change.cases * 2 < scored) {
    const shared = `${change?.cases ?? 0} of its ${count(scored, "case")}`;
    const need = `the test needs half of them and at least ${FEWEST_TO_DECIDE}`;
    return {
      rule: { on: "thresholds" },
      notice: `${name} goes by its thresholds: the baseline has ${shared}, and ${need}`,
    };
  }
  const rule = { on: "significant", change } as const;
  if (change.cases === scored) return { rule };
  return { rule, notice: `${name} has ${count(scored - change.cases, "case")} with nothing in the baseline to test` };
}
