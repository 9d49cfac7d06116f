import { DEFAULT_VIEW, onlineBandsOf } from "../../../core/contract/bands.js";
import type { Contract } from "../../../core/contract/contract.js";
import { evaluatorSchema, gateOf } from "../../../core/contract/evaluator.js";
import { causesOf } from "../../../core/gate/causes.js";
import type { EvaluatorSummary, Report } from "../../../core/gate/report.js";
import type { Level } from "../../../core/scoring/scorer.js";
import { count } from "../../../core/text/format.js";
import { emptyReading } from "../../input/reading.js";
import { renderHtml } from "../../reports/html/render.js";
import type { Aggregate, OnlineResults } from "./summary.js";
import { headline } from "./text.js";

/** Stands in for an evaluator whose results are in the window and that the contract no longer has. */
const RETIRED = {
  scorer: "not in the contract",
  level: "SESSION",
  gate: gateOf(evaluatorSchema.parse({ scorer: "none" })),
  optionsHash: "",
} as const;

/** Production has no gate, so the verdict says only whether anything failed or could not be evaluated. */
function verdictOf(
  { count: results, fail, error }: Aggregate,
  level: Level,
): Pick<EvaluatorSummary, "verdict" | "reasons"> {
  if (fail > 0) return { verdict: "fail", reasons: [`${fail} of ${count(results, "result")} failed`] };
  if (error > 0) return { verdict: "incomplete", reasons: [`${count(error, "result")} could not be evaluated`] };
  if (results > 0) return { verdict: "pass", reasons: [] };
  // Sessions need not hold a tool call, but any other evaluator that is silent may be broken.
  return { verdict: level === "TOOL_CALL" ? "not-run" : "incomplete", reasons: ["no result matches"] };
}

function spreadOf({ min, median, max }: Aggregate): string[] {
  return min === null ? [] : [`min ${min.toFixed(2)}, median ${median?.toFixed(2)}, max ${max?.toFixed(2)}`];
}

/** The page colours by the default view, which for a gate always has higher as better. */
function withOnlineBands(contract: Contract): Contract {
  const { views, evaluators } = contract;
  const bandsFor = Object.fromEntries(evaluators.map((each) => [each.name, onlineBandsOf(views, each)]));
  return { ...contract, views: { ...views, [DEFAULT_VIEW]: { window: 0, ...views[DEFAULT_VIEW], bandsFor } } };
}

/** The results on the gate's page. */
export function renderResultsHtml(summary: OnlineResults, contract: Contract): string {
  const evaluators = summary.evaluators.map((aggregate): EvaluatorSummary => {
    const known = contract.evaluators.find(({ name }) => name === aggregate.name);
    const { scorer, level, gate, optionsHash } = known ?? RETIRED;
    const { verdict, reasons } = verdictOf(aggregate, level);
    const notes = [...reasons, ...spreadOf(aggregate)];
    return { ...aggregate, verdict, reasons: notes, scorer, level, gate, optionsHash, slices: [] };
  });
  const some = (verdict: string) => evaluators.some((each) => each.verdict === verdict);
  const report: Report = {
    schemaVersion: 1,
    verdict: some("fail") ? "fail" : some("incomplete") || summary.total === 0 ? "incomplete" : "pass",
    causes: causesOf(summary.results),
    contractHash: contract.hash,
    name: contract.name,
    lane: "pr",
    evaluators,
    problems: summary.total === 0 ? ["no result matches"] : [],
    breaches: [],
    notices: [`Online evaluation: ${headline(summary)}`],
    reading: { ...emptyReading(), sessions: summary.sessions },
    flaky: [],
    results: summary.results,
  };
  const means = summary.evaluators.map(({ name, trend = [] }) => [name, trend.flatMap(({ mean }) => mean ?? [])]);
  return renderHtml(report, withOnlineBands(contract), { trends: Object.fromEntries(means) });
}
