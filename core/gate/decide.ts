import type { Evaluator } from "../contract/contract.js";
import type { Gate } from "../contract/evaluator.js";
import { mask } from "../pii/mask.js";
import { count, percent } from "../text/format.js";
import { lostSlices, regressions } from "./baseline.js";
import type { Baseline } from "./baseline-schema.js";
import type { Counts, EvaluatorSummary, Report, SliceSummary, Verdict } from "./report.js";

export interface Evidence {
  counts: Counts;
  slices: SliceSummary[];
  /** Set when the lane or the mode left the evaluator out. */
  leftOut?: string;
  /** Every tag of the run's golden cases. */
  tags: ReadonlySet<string>;
  /** Further reasons why its results cannot be trusted. */
  doubts: string[];
  baseline?: Baseline;
}

function breachesOf({ pass, fail, passRate, mean }: Counts, { minPassRate, minMean }: Gate): string[] {
  const breaches: string[] = [];
  if (passRate !== null && passRate < minPassRate) {
    const need = minPassRate === 1 ? "" : `; ${percent(minPassRate)} must pass`;
    breaches.push(`${fail} of ${count(pass + fail, "result")} failed${need}`);
  }
  if (mean !== null && minMean !== undefined && mean < minMean) {
    breaches.push(`the mean is ${Math.floor(mean * 1000) / 1000}, under minMean ${minMean}`);
  }
  return breaches;
}

function gapsOf({ pass, fail, notApplicable, error }: Counts, { maxErrors, minScored }: Gate): string[] {
  const gaps: string[] = [];
  if (error > maxErrors) gaps.push(`${count(error, "result")} could not be evaluated (maxErrors is ${maxErrors})`);
  if (pass + fail < minScored) {
    const scored = pass + fail === 0 ? "nothing was" : `only ${count(pass + fail, "result was", "results were")}`;
    const idle = pass + fail + error === 0 && notApplicable > 0;
    const remedy = idle ? "; it applies to none of these sessions, and --only can leave it out" : "";
    gaps.push(`${scored} scored (minScored is ${minScored})${remedy}`);
  }
  return gaps;
}

/** `maxErrors` allows for stray errors, and must not let a whole slice through unseen. */
function unseenSlices(gated: SliceSummary[]): string[] {
  return gated
    .filter(({ mean, error }) => mean === null && error > 0)
    .map(
      ({ by, value, error }) =>
        `${by} ${value}: nothing was scored, and ${count(error, "result")} could not be evaluated`,
    );
}

/** One evaluator's verdict, with its reasons. */
export function decide(evaluator: Evaluator, evidence: Evidence): EvaluatorSummary {
  const { name, scorer, level, gate, optionsHash, code } = evaluator;
  const { counts, slices, leftOut, tags, baseline } = evidence;
  const review = ({ measures = {} }: Counts, slice?: string) =>
    code?.definition.review?.(code.settings, { ran: !leftOut, slice, measures, tags }).map(mask) ?? [];

  const identity = { name, scorer, level };
  const figures = { ...counts, gate, optionsHash, slices };
  const gated = slices.filter(({ by }) => gate.per.includes(by));
  const breaches = [...breachesOf(counts, gate), ...review(counts)];
  // Slices are there to catch what the whole hides; once the whole fails they would only repeat it.
  if (breaches.length === 0 && !leftOut) {
    for (const slice of gated.filter(({ mean }) => mean !== null)) {
      const label = `${slice.by} ${slice.value}`;
      breaches.push(...[...breachesOf(slice, gate), ...review(slice, label)].map((reason) => `${label}: ${reason}`));
    }
  }
  if (baseline) breaches.push(...regressions({ ...identity, ...figures }, baseline));

  const gaps = leftOut ? [leftOut] : [...evidence.doubts, ...gapsOf(counts, gate)];
  if (gaps.length === 0) gaps.push(...unseenSlices(gated));
  if (gaps.length === 0 && baseline) gaps.push(...lostSlices(name, gated, baseline));
  const short = leftOut ? "not-run" : "incomplete";
  const verdict = breaches.length > 0 ? "fail" : gaps.length > 0 ? short : "pass";
  return { ...identity, verdict, reasons: [...breaches, ...gaps], ...figures };
}

export function verdictOf(report: Pick<Report, "evaluators" | "breaches" | "problems" | "reading">): Verdict {
  const { evaluators, breaches, problems, reading } = report;
  const verdicts = evaluators.filter(({ gate }) => !gate.advisory).map(({ verdict }) => verdict);
  if (breaches.length > 0 || verdicts.includes("fail")) return "fail";
  const gaps = problems.length + reading.broken.length + reading.missing.length;
  return gaps > 0 || verdicts.includes("incomplete") ? "incomplete" : "pass";
}
