import type { Evaluator } from "../contract/contract.js";
import type { Outcome } from "../scoring/outcome.js";
import type { Baseline } from "./baseline-schema.js";
import { Book, type Figures } from "./book.js";
import { excuseOf, type Fault, faultsOfRow, isGrave } from "./faults.js";
import { KnownFailures } from "./known.js";
import { Repeats } from "./paired.js";
import type { Counts, Excused, ResultRow } from "./report.js";
import type { Slice } from "./slices.js";
import { Tally } from "./tally.js";
import type { Waivers } from "./waivers.js";

type FailedRow = Extract<ResultRow, { label: string }>;

/** A result, with its row if it is a failure or an error, or if the report lists every result. */
export interface AccountEntry {
  outcome: Outcome;
  row?: ResultRow;
}

/** What one evaluator's results add up to. */
export interface Balance extends Figures {
  /** The same without the failures that are excused. */
  standing: Figures;
  /** Under `failOn: significant`, the standing results of the cases that the baseline lacks. */
  unpaired: Counts;
  excused: Excused;
  /** Failed results that hold a grave finding which is not waived. */
  grave: number;
}

/** One evaluator's results in a run, and which of its failures are excused. */
export class Account {
  readonly repeats = new Repeats();
  /** Under `failOn: new`, the cases with a failure that the baseline lacks, and those with one that it holds. */
  readonly cases = { new: new Set<string>(), known: new Set<string>() };
  private readonly book = new Book();
  /** Kept apart only when something may be excused. */
  private readonly standing: Book | undefined;
  private readonly known: KnownFailures | undefined;
  /** Under `failOn: significant`, the cases of the baseline. */
  private readonly paired: ReadonlySet<string> | undefined;
  private readonly unpaired = new Tally();
  private readonly excused: Excused = {};
  private grave = 0;

  constructor(
    readonly evaluator: Evaluator,
    private readonly waivers?: Waivers,
    private readonly baseline?: Baseline,
  ) {
    this.known = baseline && evaluator.gate.failOn === "new" ? new KnownFailures(evaluator.name, baseline) : undefined;
    this.standing = this.known || waivers ? new Book() : undefined;
    if (baseline && evaluator.gate.failOn === "significant") {
      const rows = baseline.results.filter((row) => row.evaluator === evaluator.name);
      this.paired = new Set(rows.map(({ sessionId, caseId = sessionId }) => caseId));
    }
  }

  /** Enters one session's results, and marks on their rows what is excused. */
  add(caseId: string, slices: Slice[], entries: readonly AccountEntry[]): void {
    const failed = entries.flatMap(({ row }) => (row?.label === "FAIL" ? row : []));
    if (failed.length > 0) this.excuse(caseId, failed);
    const excuseFor = ({ row }: AccountEntry) => (row?.label === "FAIL" ? row.excused : undefined);

    const tallies = this.book.talliesOf(slices);
    const standingTallies = this.standing?.talliesOf(slices) ?? [];
    if (this.paired?.has(caseId) === false) standingTallies.push(this.unpaired);
    for (const entry of entries) {
      for (const tally of tallies) tally.add(entry.outcome);
      for (const tally of excuseFor(entry) ? [] : standingTallies) tally.add(entry.outcome);
    }
    if (!this.baseline) return;
    // A result that is only partly waived stays, as it does in the baseline.
    const isWaived = ({ row }: AccountEntry) =>
      row?.label === "FAIL" && faultsOfRow(row).every(({ excused }) => excused === "waived");
    const unwaived = entries.filter((entry) => !isWaived(entry)).map(({ outcome }) => outcome);
    this.repeats.add(caseId, unwaived);
  }

  private excuse(caseId: string, failed: FailedRow[]): void {
    const failures = failed.map((row) => ({ row, faults: faultsOfRow(row) }));
    for (const { row, faults } of failures) this.waivers?.apply(row, faults);

    const standsGrave = (fault: Fault, { value }: FailedRow) =>
      !fault.excused && isGrave(fault, value, this.evaluator.traits.graveCodes);
    const excusable = failures.map(({ row, faults }) =>
      faults.filter((fault) => !fault.excused && !standsGrave(fault, row)),
    );
    this.known?.apply({ caseId, fingerprint: failed[0]?.fingerprint }, excusable);

    for (const { row, faults } of failures) {
      row.excused = excuseOf(faults);
      if (row.excused) this.excused[row.excused] = (this.excused[row.excused] ?? 0) + 1;
      if (faults.some((fault) => standsGrave(fault, row))) this.grave++;
      if (this.known && !row.excused) this.cases.new.add(caseId);
      if (faults.some(({ excused }) => excused === "known")) this.cases.known.add(caseId);
    }
  }

  balance(): Balance {
    const figures = this.book.figures();
    const standing = this.standing?.figures() ?? figures;
    return { ...figures, standing, unpaired: this.unpaired.counts(), excused: this.excused, grave: this.grave };
  }
}
