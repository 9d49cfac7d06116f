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

type Standing = { score: number; failed: boolean; reasoning: string } | { whyNotRun: string } | "not-applicable";

function standingOf({ results, doubts = [] }: Scored): Standing {
  if (!results) return { whyNotRun: "only AgentCore can score it" };
  const outcomes = results.map(({ outcome }) => outcome);
  const having = (status: Outcome["status"]) => outcomes.filter((outcome) => outcome.status === status).map(textOf);
  const tally = new Tally();
  for (const outcome of outcomes) tally.add(outcome);
  const { mean, pass, fail } = tally.counts();
  const failed = fail > 0;
  const [error] = [...having("ERROR"), ...doubts];
  // The targets that passed say nothing of one that could not be checked; a failure stands on its own.
  if (error !== undefined && !failed) return { whyNotRun: error };
  if (mean === null) return "not-applicable";
  const total = count(pass + fail, "result");
  const share = failed ? `${fail} of ${total} failed. ` : `${pass} of ${total} passed. `;
  const reasons = failed ? having("FAIL").join("\n") : having("PASS")[0];
  return { score: mean, failed, reasoning: `${pass + fail > 1 ? share : ""}${reasons}` };
}

/** One score per evaluator: the mean over its targets. */
export function evalResponseOf(evaluators: readonly Scored[]): EvalResponse {
  const scores: Record<string, number> = {};
  const reasoning: Record<string, string> = {};
  const [failed, passed, notApplicable, notRun]: [string[], string[], string[], string[]] = [[], [], [], []];
  for (const evaluator of evaluators) {
    const { name } = evaluator;
    const standing = standingOf(evaluator);
    if (standing === "not-applicable") notApplicable.push(name);
    else if ("whyNotRun" in standing) notRun.push(`${name} (${cut(standing.whyNotRun, CAUSE_LIMIT)})`);
    else {
      (standing.failed ? failed : passed).push(name);
      scores[name] = standing.score;
      reasoning[name] = cut(standing.reasoning, REASONING_LIMIT);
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
