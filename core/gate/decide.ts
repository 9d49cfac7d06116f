import type { Evaluator } from "../contract/contract.js";
import type { Gate } from "../contract/evaluator.js";
import { count, percent } from "../text/format.js";
import { regressions } from "./baseline.js";
import type { Baseline } from "./baseline-schema.js";
import type { Counts, EvaluatorSummary, SliceSummary, Verdict } from "./report.js";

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

function gapsOf({ pass, fail, error }: Counts, { maxErrors, minScored }: Gate): string[] {
  const gaps: string[] = [];
  if (error > maxErrors) gaps.push(`${count(error, "result")} could not be evaluated (maxErrors is ${maxErrors})`);
  if (pass + fail < minScored) {
    const scored = pass + fail === 0 ? "nothing was" : `only ${count(pass + fail, "result was", "results were")}`;
    gaps.push(`${scored} scored (minScored is ${minScored})`);
  }
  return gaps;
}

/** One evaluator's verdict, with its reasons. */
export function decide(evaluator: Evaluator, evidence: Evidence): EvaluatorSummary {
  const { name, scorer, level, gate, optionsHash, code } = evaluator;
  const { counts, slices, leftOut, tags, baseline } = evidence;
  const review = ({ pass, fail, measures = {} }: Counts, slice?: string) =>
    code?.definition.review?.(code.settings, { ran: !leftOut, scored: pass + fail, slice, measures, tags }) ?? [];

  const identity = { name, scorer, level };
  const figures = { ...counts, gate, optionsHash, slices };
  const breaches = [...breachesOf(counts, gate), ...review(counts)];
  // Slices are there to catch what the whole hides; once the whole fails they would only repeat it.
  if (breaches.length === 0 && !leftOut) {
    for (const slice of slices.filter(({ by, mean }) => gate.per.includes(by) && mean !== null)) {
      const label = `${slice.by} ${slice.value}`;
      breaches.push(...[...breachesOf(slice, gate), ...review(slice, label)].map((reason) => `${label}: ${reason}`));
    }
  }
  if (baseline) breaches.push(...regressions({ ...identity, ...figures }, baseline));

  const gaps = leftOut ? [leftOut] : [...evidence.doubts, ...gapsOf(counts, gate)];
  const short = leftOut ? "not-run" : "incomplete";
  const verdict = breaches.length > 0 ? "fail" : gaps.length > 0 ? short : "pass";
  return { ...identity, verdict, reasons: [...breaches, ...gaps], ...figures };
}

export function verdictOf(evaluators: EvaluatorSummary[], run: { breaches: number; problems: number }): Verdict {
  const verdicts = evaluators.filter(({ gate }) => !gate.advisory).map(({ verdict }) => verdict);
  if (run.breaches > 0 || verdicts.includes("fail")) return "fail";
  return run.problems > 0 || verdicts.includes("incomplete") ? "incomplete" : "pass";
}
