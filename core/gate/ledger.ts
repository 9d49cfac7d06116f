import type { Contract, Evaluator } from "../contract/contract.js";
import type { SliceKind } from "../contract/evaluator.js";
import { mask } from "../pii/mask.js";
import type { Case, Session } from "../session.js";
import { compare } from "./baseline.js";
import type { Baseline } from "./baseline-schema.js";
import { CaseLog } from "./cases.js";
import { decide, verdictOf } from "./decide.js";
import type { Lane, Reading, Report, ResultRow } from "./report.js";
import { keyOf, type Result, rowOf } from "./rows.js";
import { Tally } from "./tally.js";
import { unmatchedTools } from "./tool-coverage.js";

export interface Plan {
  contract: Contract;
  lane: Lane;
  /** The evaluators in the report. Those with `leftOut` are listed and not run. */
  evaluators: { evaluator: Evaluator; leftOut?: string }[];
  baseline?: Baseline;
  /** Keep only failures and errors in `results`, so that memory does not grow with what passes. */
  dropPassingRows?: boolean;
}

interface Slice {
  by: SliceKind;
  value: string;
}

function slicesOf(golden: Case | undefined): Slice[] {
  if (!golden) return [];
  const slices = (golden.tags ?? []).map((value): Slice => ({ by: "tag", value }));
  if (golden.category) slices.unshift({ by: "category", value: golden.category });
  if (golden.locale) slices.unshift({ by: "locale", value: golden.locale });
  return slices;
}

/** Takes results a session at a time, and gives the report at the end. */
export class Ledger {
  /** The evaluators that run, in the order that `add` takes their results. */
  readonly running: Evaluator[];
  private readonly books: { whole: Tally; slices: Map<string, Slice & { tally: Tally }> }[];
  private readonly rows: ResultRow[] = [];
  private readonly cases = new CaseLog();
  private readonly calledTools = new Set<string>();
  private readonly tags = new Set<string>();

  constructor(private readonly plan: Plan) {
    this.running = plan.evaluators.filter(({ leftOut }) => !leftOut).map(({ evaluator }) => evaluator);
    this.books = this.running.map(() => ({ whole: new Tally(), slices: new Map() }));
  }

  add(session: Session, resultsByEvaluator: readonly (readonly Result[])[]): void {
    const key = keyOf(session);
    const slices = slicesOf(session.case);
    for (const turn of session.turns) for (const call of turn.toolCalls) this.calledTools.add(call.name);
    for (const tag of session.case?.tags ?? []) this.tags.add(tag);

    for (const [index, { name: evaluator }] of this.running.entries()) {
      const results = resultsByEvaluator[index] ?? [];
      const tallies = this.talliesOf(index, slices);
      for (const result of results) {
        for (const tally of tallies) tally.add(result.outcome);
        const wrong = result.outcome.status === "FAIL" || result.outcome.status === "ERROR";
        if (wrong || !this.plan.dropPassingRows) this.rows.push(rowOf(evaluator, key, result));
      }
      if (this.plan.baseline || session.case) {
        const statuses = results.map(({ outcome }) => outcome.status);
        this.cases.add({ evaluator, caseId: key.caseId ?? key.sessionId }, statuses);
      }
    }
  }

  private talliesOf(index: number, slices: Slice[]): Tally[] {
    const book = this.books[index];
    if (!book) return [];
    const ofSlices = slices.map(({ by, value }) => {
      const slice = book.slices.get(`${by} ${value}`) ?? { by, value: mask(value), tally: new Tally() };
      book.slices.set(`${by} ${value}`, slice);
      return slice.tally;
    });
    return [book.whole, ...ofSlices];
  }

  report(reading: Reading, run: { breaches?: string[]; notices?: string[] } = {}): Report {
    const { contract, lane, baseline } = this.plan;
    const unmatched = reading.sessions > 0 ? unmatchedTools(contract.evaluators, this.running, this.calledTools) : [];
    const evaluators = this.plan.evaluators.map(({ evaluator, leftOut }) => {
      const book = this.books[this.running.indexOf(evaluator)];
      const slices = [...(book?.slices.values() ?? [])].map(({ by, value, tally }) => ({
        by,
        value,
        ...tally.counts(),
      }));
      slices.sort((a, b) => (`${a.by} ${a.value}` < `${b.by} ${b.value}` ? -1 : 1));
      const doubts = unmatched
        .filter((tool) => tool.evaluator === evaluator.name && tool.meant)
        .map(({ name, meant }) => `no tool "${name}" was called; did you mean "${mask(meant ?? "")}"?`);
      const counts = (book?.whole ?? new Tally()).counts();
      return decide(evaluator, { counts, slices, leftOut, tags: this.tags, doubts, baseline });
    });

    const problems: string[] = [];
    if (reading.sessions === 0) problems.push("no sessions were read");
    if (this.running.length === 0) problems.push("no evaluator ran");
    const ran = new Set(this.running.map(({ name }) => name));
    const comparison = baseline && compare(baseline, { contractHash: contract.hash, cases: this.cases, ran });
    const notices = [...(run.notices ?? [])];
    for (const { evaluator, name } of unmatched.filter(({ meant }) => !meant)) {
      notices.push(`${evaluator} names the tool "${name}", which was never called`);
    }
    if (comparison?.contractChanged) notices.push("the contract has changed since the baseline was made");

    const breaches = run.breaches ?? [];
    const unread = reading.broken.length + reading.missing.length;
    return {
      schemaVersion: 1,
      verdict: verdictOf(evaluators, { breaches: breaches.length, problems: problems.length + unread }),
      contractHash: contract.hash,
      name: contract.name,
      lane,
      evaluators,
      problems,
      breaches,
      notices: notices.map(mask),
      reading: { ...reading, broken: reading.broken.map(mask), missing: reading.missing.map(mask) },
      flaky: this.cases.flaky(),
      baseline: comparison,
      results: this.rows,
    };
  }
}
