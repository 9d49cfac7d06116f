import { percent } from "../text/format.js";
import type { Baseline, StoredCounts } from "./baseline-schema.js";
import { Book, type Slice } from "./book.js";
import { CaseLog } from "./cases.js";
import type { BaselineComparison, CaseRef, Counts, EvaluatorSummary, SliceSummary } from "./report.js";
import { tidy, wilsonInterval } from "./tally.js";

function countsOf({ pass, fail, notApplicable, error, mean = null }: StoredCounts): Counts {
  const scored = pass + fail;
  const rates = scored > 0 ? { passRate: pass / scored, interval: wilsonInterval(pass, scored) } : undefined;
  return { pass, fail, notApplicable, error, mean, passRate: null, interval: null, ...rates };
}

/**
 * The baseline with its figures counted again over the cases that are still there. Else deleting a failing case would
 * hide a new failure, and playing one locale would look like a drop. A run of mostly other sessions, such as another
 * day's traffic, is compared with the whole.
 */
export function narrowed(baseline: Baseline, present: ReadonlyMap<string, Slice[]>): Baseline {
  const earlier = new Set(baseline.results.map(({ sessionId, caseId }) => caseId ?? sessionId));
  const shared = [...earlier].filter((id) => present.has(id)).length;
  if (shared === earlier.size || shared * 2 <= present.size) return baseline;
  const books = new Map(baseline.evaluators.map(({ name }) => [name, new Book()]));
  for (const { evaluator, sessionId, caseId = sessionId, label, value } of baseline.results) {
    const slices = present.get(caseId);
    const tallies = slices && books.get(evaluator)?.talliesOf(slices);
    for (const tally of tallies ?? []) tally.add({ status: label ?? "ERROR", value });
  }
  const evaluators = [...books].map(([name, book]) => {
    const { counts, slices } = book.figures();
    return { name, ...counts, slices };
  });
  return { ...baseline, evaluators };
}

function sliceBefore(evaluator: string, slice: Slice, { evaluators }: Baseline): Counts | undefined {
  const slices = evaluators.find(({ name }) => name === evaluator)?.slices;
  const earlier = slices?.find(({ by, value }) => by === slice.by && value === slice.value);
  return earlier && countsOf(earlier);
}

/** Gated slices whose cases are still there and no longer give a result, as when retrieval breaks in one language. */
export function lostSlices(evaluator: string, gated: SliceSummary[], baseline: Baseline): string[] {
  return gated
    .filter((slice) => slice.mean === null && (sliceBefore(evaluator, slice, baseline)?.mean ?? null) !== null)
    .map(({ by, value }) => `${by} ${value}: it was scored in the baseline, and nothing was scored now`);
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
    const earlier = now.gate.per.includes(slice.by) && sliceBefore(now.name, slice, baseline);
    const reason = earlier && drop(earlier, slice, now.gate.maxSliceDrop);
    return reason ? [`${slice.by} ${slice.value}: ${reason}`] : [];
  });
}

interface Run {
  contractHash: string;
  cases: CaseLog;
  /** The evaluators that ran. */
  ran: ReadonlySet<string>;
}

/** Cases that an evaluator scored in the baseline and not now, whether they are gone or no longer give a result. */
export function vanishedCases({ results }: Baseline, { cases, ran }: Run): string[] {
  const gone = CaseLog.of(results)
    .all()
    .filter((record) => ran.has(record.evaluator) && !cases.get(record));
  return [...new Set(gone.map(({ caseId }) => caseId))];
}

export function compare(baseline: Baseline, now: Run): BaselineComparison {
  const before = CaseLog.of(baseline.results);
  const refs = (records: CaseRef[]) => records.map(({ evaluator, caseId }) => ({ evaluator, caseId }));
  const failedBefore = (ref: CaseRef) => (before.get(ref)?.fail ?? 0) > 0;
  const cases = now.cases.all();
  return {
    contractChanged: baseline.contractHash !== now.contractHash,
    evaluators: Object.fromEntries(baseline.evaluators.map((evaluator) => [evaluator.name, countsOf(evaluator)])),
    newFailures: refs(cases.filter((record) => record.pass === 0 && !failedBefore(record))),
    fixed: refs(cases.filter((record) => record.fail === 0 && failedBefore(record))),
    missingCases: vanishedCases(baseline, now).length,
  };
}
