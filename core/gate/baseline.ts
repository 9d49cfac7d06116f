import type { EvaluatorSpec } from "../contract/contract.js";
import { percent } from "../text/format.js";
import { localeTag } from "../text/locale.js";
import { groupBy } from "../values/group.js";
import type { Account } from "./account.js";
import type { Baseline, StoredCounts, StoredRow } from "./baseline-schema.js";
import { Book, type Figures } from "./book.js";
import { CaseLog, type CaseRecord } from "./cases.js";
import { UNSPECIFIED } from "./faults.js";
import { changeOf, Repeats } from "./paired.js";
import type { BaselineComparison, CaseRef, Change, Counts, SliceSummary } from "./report.js";
import type { Slice } from "./slices.js";
import { tidy, wilsonInterval } from "./tally.js";
import type { Waivers } from "./waivers.js";

function countsOf({ pass, fail, notApplicable, error, mean = null }: StoredCounts): Counts {
  const scored = pass + fail;
  const rates = scored > 0 ? { passRate: pass / scored, interval: wilsonInterval(pass, scored) } : undefined;
  return { pass, fail, notApplicable, error, mean, passRate: null, interval: null, ...rates };
}

/** A failure that today's waivers excuse is left out of both runs, so that they are compared like with like. */
function isWaived(row: StoredRow, waivers: Waivers | undefined): boolean {
  const faults = row.findings.length > 0 ? row.findings : [{ code: UNSPECIFIED }];
  return row.label === "FAIL" && faults.every((fault) => waivers?.cover(row, fault));
}

const countedOf = ({ label, value }: StoredRow) => ({ status: label ?? ("ERROR" as const), value });

/**
 * The baseline with its figures counted again over the cases that are still there. Else deleting a failing case would
 * hide a new failure, and playing one locale would look like a drop. A run of mostly other sessions, such as another
 * day's traffic, is compared with the whole.
 */
export function narrowed(baseline: Baseline, present: ReadonlyMap<string, Slice[]>, waivers?: Waivers): Baseline {
  const earlier = new Set(baseline.results.map(({ sessionId, caseId }) => caseId ?? sessionId));
  const shared = [...earlier].filter((id) => present.has(id)).length;
  const unwaived = baseline.results.filter((row) => !isWaived(row, waivers));
  const isWhole = shared === earlier.size && unwaived.length === baseline.results.length;
  if (isWhole || shared * 2 <= present.size) return baseline;
  const books = new Map(baseline.evaluators.map(({ name }) => [name, new Book()]));
  for (const row of unwaived) {
    const slices = present.get(row.caseId ?? row.sessionId);
    const tallies = slices && books.get(row.evaluator)?.talliesOf(slices);
    for (const tally of tallies ?? []) tally.add(countedOf(row));
  }
  const evaluators = [...books].map(([name, book]) => {
    const { counts, slices } = book.figures();
    return { name, ...counts, slices };
  });
  return { ...baseline, evaluators };
}

function sliceBefore(evaluator: string, slice: Slice, { evaluators }: Baseline): Counts | undefined {
  const slices = evaluators.find(({ name }) => name === evaluator)?.slices;
  // A stored report may spell a locale as its cases did.
  const earlier = slices?.find(
    ({ by, value }) => by === slice.by && (by === "locale" ? localeTag(value) : value) === slice.value,
  );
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

/** How an evaluator's figures fell by more than its gate allows. */
export function drops({ name, gate }: EvaluatorSpec, now: Figures, baseline: Baseline): string[] {
  const before = baseline.evaluators.find((evaluator) => evaluator.name === name);
  if (!before) return [];
  const overall = drop(countsOf(before), now.counts, gate.maxDrop);
  if (overall) return [overall];
  return now.slices.flatMap((slice) => {
    const earlier = gate.per.includes(slice.by) && sliceBefore(name, slice, baseline);
    const reason = earlier && drop(earlier, slice, gate.maxSliceDrop);
    return reason ? [`${slice.by} ${slice.value}: ${reason}`] : [];
  });
}

/** What the paired test says of each evaluator that shares a case with the baseline. */
export function changesOf(baseline: Baseline, accounts: readonly Account[], waivers?: Waivers): Map<string, Change> {
  const rowsOf = groupBy(baseline.results, ({ evaluator }) => evaluator);
  const changes = new Map<string, Change>();
  for (const { evaluator, repeats } of accounts) {
    const before = new Repeats();
    for (const rows of groupBy(rowsOf.get(evaluator.name) ?? [], ({ sessionId }) => sessionId).values()) {
      before.add(rows[0].caseId ?? rows[0].sessionId, rows.filter((row) => !isWaived(row, waivers)).map(countedOf));
    }
    const change = changeOf(before, repeats);
    if (change) changes.set(evaluator.name, change);
  }
  return changes;
}

interface Run {
  contractHash: string;
  cases: CaseLog;
  /** One for each evaluator that ran. */
  accounts: readonly Account[];
}

/** Cases that an evaluator scored in the baseline and not now, whether they are gone or no longer give a result. */
export function vanishedCases({ results }: Baseline, { cases, accounts }: Run): string[] {
  const ran = new Set(accounts.map(({ evaluator }) => evaluator.name));
  const gone = CaseLog.of(results)
    .all()
    .filter((record) => ran.has(record.evaluator) && !cases.get(record));
  return [...new Set(gone.map(({ caseId }) => caseId))];
}

export function compare(baseline: Baseline, now: Run, changes: Map<string, Change>): BaselineComparison {
  const before = CaseLog.of(baseline.results);
  const failedBefore = (ref: CaseRef) => (before.get(ref)?.fail ?? 0) > 0;
  const accounts = new Map(now.accounts.map((account) => [account.evaluator.name, account]));
  const cases = now.cases.all();
  const listed = (test: (record: CaseRecord) => boolean | undefined) =>
    cases.filter(test).map(({ evaluator, caseId }) => ({ evaluator, caseId }));

  function isNew(record: CaseRecord): boolean {
    const account = accounts.get(record.evaluator);
    if (account?.evaluator.gate.failOn === "new") return account.cases.new.has(record.caseId);
    return record.pass === 0 && !failedBefore(record);
  }

  return {
    contractChanged: baseline.contractHash !== now.contractHash,
    evaluators: Object.fromEntries(baseline.evaluators.map((evaluator) => [evaluator.name, countsOf(evaluator)])),
    changes: Object.fromEntries(changes),
    newFailures: listed(isNew),
    knownFailures: listed(({ evaluator, caseId }) => accounts.get(evaluator)?.cases.known.has(caseId)),
    fixed: listed((record) => record.fail === 0 && failedBefore(record)),
    missingCases: vanishedCases(baseline, now).length,
  };
}
