import type { Evaluator } from "../contract/contract.js";
import type { Gate } from "../contract/evaluator.js";
import { mask } from "../pii/mask.js";
import { count, percent } from "../text/format.js";
import type { Balance } from "./account.js";
import { drops, lostSlices } from "./baseline.js";
import type { Baseline } from "./baseline-schema.js";
import type { Change, Counts, EvaluatorSummary, Report, SliceSummary, Verdict } from "./report.js";

/** What an evaluator is judged by. It is `gate.failOn` unless the baseline gives that nothing to go by. */
export type GateRule = { on: "thresholds" | "new" } | { on: "significant"; change: Change };

export interface Grounds extends Balance {
  rule: GateRule;
  /** Set when the lane or the mode left the evaluator out. */
  leftOut?: string;
  /** Every tag of the run's golden cases. */
  tags: ReadonlySet<string>;
  /** Further reasons why its results cannot be trusted. */
  doubts: string[];
  baseline?: Baseline;
}

type Limits = Pick<Gate, "minPassRate" | "minMean">;

function breachesOf({ pass, fail, passRate, mean }: Counts, { minPassRate, minMean }: Limits): string[] {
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

function baselineBreaches({ rule, standing, grave }: Grounds): string[] {
  // A grave failure stands even if the baseline holds it, and gets a reason of its own.
  const unknown = standing.counts.fail - grave;
  if (rule.on === "new" && unknown > 0) return [`${count(unknown, "failure is", "failures are")} not in the baseline`];
  if (rule.on !== "significant" || rule.change.verdict !== "worse") return [];
  const { cases, worse, better, p } = rule.change;
  const chance = p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
  return [`${worse} of ${count(cases, "case")} got worse and ${better} better, which is beyond chance (${chance})`];
}

/** The limits that the results must meet, less those that the rule stands in for. */
function limitsOf(gate: Gate, { on }: GateRule): Limits {
  if (on === "thresholds") return gate;
  return { minPassRate: 0, minMean: on === "new" ? gate.minMean : undefined };
}

/** Why an evaluator fails. Excused failures count neither for it nor against it. */
function failingReasons(evaluator: Evaluator, evidence: Grounds): string[] {
  const { gate, code } = evaluator;
  const { standing, grave, rule, leftOut, tags, baseline } = evidence;
  const judge = (counts: Counts, slice?: string) => {
    const run = { ran: !leftOut, slice, measures: counts.measures ?? {}, tags };
    const review = code?.definition.review?.(code.settings, run) ?? [];
    return [...breachesOf(counts, limitsOf(gate, rule)), ...review.map(mask)];
  };

  const reasons = [...baselineBreaches(evidence), ...judge(standing.counts)];
  // Slices are there to catch what the whole hides; once the whole fails they would only repeat it.
  if (reasons.length === 0 && !leftOut) {
    for (const slice of standing.slices.filter(({ by, mean }) => gate.per.includes(by) && mean !== null)) {
      const label = `${slice.by} ${slice.value}`;
      reasons.push(...judge(slice, label).map((reason) => `${label}: ${reason}`));
    }
  }
  // No test can speak for a case that has no pair, so it is judged as it would be without a baseline.
  if (rule.on === "significant") {
    reasons.push(...breachesOf(evidence.unpaired, gate).map((reason) => `in cases that the baseline lacks, ${reason}`));
  }
  if (baseline && rule.on === "thresholds") reasons.push(...drops(evaluator, standing, baseline));
  const isStrict = rule.on === "thresholds" && gate.minPassRate === 1;
  if (grave > 0 && !isStrict) {
    const codes = evaluator.traits.graveCodes?.join(" or ");
    reasons.push(`${count(grave, "result has", "results have")} a ${codes} finding, which no rate or baseline excuses`);
  }
  return reasons;
}

/** One evaluator's verdict, with its reasons. */
export function decide(evaluator: Evaluator, evidence: Grounds): EvaluatorSummary {
  const { name, scorer, level, gate, optionsHash } = evaluator;
  const { counts, slices, excused, leftOut, baseline } = evidence;
  const breaches = failingReasons(evaluator, evidence);

  const gated = slices.filter(({ by }) => gate.per.includes(by));
  const gaps = leftOut ? [leftOut] : [...evidence.doubts, ...gapsOf(counts, gate)];
  if (gaps.length === 0) gaps.push(...unseenSlices(gated));
  if (gaps.length === 0 && baseline) gaps.push(...lostSlices(name, gated, baseline));
  const short = leftOut ? "not-run" : "incomplete";
  const verdict = breaches.length > 0 ? "fail" : gaps.length > 0 ? short : "pass";
  const reasons = [...breaches, ...gaps];
  const units = counts.measures && evaluator.code?.definition.units;
  return { name, scorer, level, verdict, reasons, ...counts, ...excused, units, gate, optionsHash, slices };
}

export function verdictOf(report: Pick<Report, "evaluators" | "breaches" | "problems" | "reading">): Verdict {
  const { evaluators, breaches, problems, reading } = report;
  const verdicts = evaluators.filter(({ gate }) => !gate.advisory).map(({ verdict }) => verdict);
  if (breaches.length > 0 || verdicts.includes("fail")) return "fail";
  const gaps = problems.length + reading.broken.length + reading.missing.length;
  return gaps > 0 || verdicts.includes("incomplete") ? "incomplete" : "pass";
}
