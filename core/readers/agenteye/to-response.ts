import type { Result } from "../../gate/rows.js";
import { Tally } from "../../gate/tally.js";
import type { Outcome } from "../../scoring/outcome.js";
import { count, cut } from "../../text/format.js";
import { type EvalResponse, NOT_APPLICABLE_LINE } from "./protocol.js";

const REASONING_LIMIT = 2000;
/** The caller cuts error text at 2,048 bytes. */
const CAUSE_LIMIT = 300;

const textOf = (outcome: Outcome) =>
  outcome.status === "ERROR" ? `${outcome.code}: ${outcome.message}` : outcome.explanation;

interface Scored {
  name: string;
  /** Absent for an evaluator that cannot run here. */
  results?: readonly Result[];
  /** Why it may have checked nothing. */
  doubts?: readonly string[];
}

/** One score per evaluator: the mean over its targets. */
export function responseOf(evaluators: readonly Scored[]): EvalResponse {
  const scores: Record<string, number> = {};
  const reasoning: Record<string, string> = {};
  const [failed, passed, notApplicable, notRun]: [string[], string[], string[], string[]] = [[], [], [], []];
  for (const { name, results, doubts = [] } of evaluators) {
    const outcomes = results?.map(({ outcome }) => outcome) ?? [];
    const having = (status: Outcome["status"]) => outcomes.filter((outcome) => outcome.status === status).map(textOf);
    const tally = new Tally();
    for (const outcome of outcomes) tally.add(outcome);
    const { mean, pass, fail } = tally.counts();
    const [error] = [...having("ERROR"), ...doubts];
    // The targets that passed say nothing of one that could not be checked; a failure stands on its own.
    if (!results || (error !== undefined && fail === 0)) {
      notRun.push(`${name} (${cut(error ?? "only AgentCore can score it", CAUSE_LIMIT)})`);
    } else if (mean === null) notApplicable.push(name);
    else {
      (fail > 0 ? failed : passed).push(name);
      scores[name] = mean;
      const share =
        pass + fail > 1 ? `${fail || pass} of ${count(pass + fail, "result")} ${fail ? "failed" : "passed"}. ` : "";
      reasoning[name] = cut(share + (fail > 0 ? having("FAIL").join("\n") : having("PASS")[0]), REASONING_LIMIT);
    }
  }
  const line = (label: string, items: string[], separator = ", ") =>
    items.length > 0 ? [label + items.join(separator)] : [];
  const unrun = line("Could not run: ", notRun, "; ");
  if (notRun.length === evaluators.length) return { status: "error", error: unrun.join("") };
  const lines = [
    ...line("Failed: ", failed),
    ...line("Passed: ", passed),
    ...line(NOT_APPLICABLE_LINE, notApplicable),
    ...unrun,
  ];
  return { status: "done", scores, reasoning, summary: lines.join("\n") };
}
