import { percent } from "../text/format.js";
import type { Baseline, StoredCounts } from "./baseline-schema.js";
import { CaseLog } from "./cases.js";
import type { BaselineComparison, CaseRef, Counts, EvaluatorSummary } from "./report.js";
import { tidy, wilsonInterval } from "./tally.js";

function countsOf({ pass, fail, notApplicable, error, mean = null }: StoredCounts): Counts {
  const scored = pass + fail;
  const rates = scored > 0 ? { passRate: pass / scored, interval: wilsonInterval(pass, scored) } : undefined;
  return { pass, fail, notApplicable, error, mean, passRate: null, interval: null, ...rates };
}

function drop(before: Counts, now: Counts, allowed: number): string | undefined {
  const fell = (from: number | null, to: number | null) => from !== null && to !== null && tidy(from - to) > allowed;
  if (fell(before.passRate, now.passRate)) {
    return `the pass rate fell from ${percent(before.passRate ?? 0)} in the baseline to ${percent(now.passRate ?? 0)}`;
  }
  if (!fell(before.mean, now.mean)) return undefined;
  return `the mean fell from ${before.mean?.toFixed(3)} in the baseline to ${now.mean?.toFixed(3)}`;
}

/** How an evaluator got worse than the gate allows. A baseline can only add these; it excuses nothing. */
export function regressions(now: Omit<EvaluatorSummary, "verdict" | "reasons">, baseline: Baseline): string[] {
  const before = baseline.evaluators.find(({ name }) => name === now.name);
  if (!before) return [];
  const overall = drop(countsOf(before), now, now.gate.maxDrop);
  if (overall) return [overall];
  return now.slices.flatMap((slice) => {
    const earlier = before.slices.find(({ by, value }) => by === slice.by && value === slice.value);
    const reason = earlier && now.gate.per.includes(slice.by) && drop(countsOf(earlier), slice, now.gate.maxSliceDrop);
    return reason ? [`${slice.by} ${slice.value}: ${reason}`] : [];
  });
}

export function compare(
  baseline: Baseline,
  now: { contractHash: string; cases: CaseLog; ran: ReadonlySet<string> },
): BaselineComparison {
  const before = CaseLog.of(baseline.results);
  const refs = (records: CaseRef[]) => records.map(({ evaluator, caseId }) => ({ evaluator, caseId }));
  const failedBefore = (ref: CaseRef) => (before.get(ref)?.fail ?? 0) > 0;
  const cases = now.cases.all();
  const scoredNow = new Set(cases.map(({ caseId }) => caseId));
  const gone = before.all().filter(({ evaluator, caseId }) => now.ran.has(evaluator) && !scoredNow.has(caseId));
  return {
    contractChanged: baseline.contractHash !== now.contractHash,
    evaluators: Object.fromEntries(baseline.evaluators.map((evaluator) => [evaluator.name, countsOf(evaluator)])),
    newFailures: refs(cases.filter((record) => record.pass === 0 && !failedBefore(record))),
    fixed: refs(cases.filter((record) => record.fail === 0 && failedBefore(record))),
    missingCases: new Set(gone.map(({ caseId }) => caseId)).size,
  };
}
