import type { Contract, Evaluator } from "../contract/contract.js";
import { mask } from "../pii/mask.js";
import type { Outcome } from "../scoring/outcome.js";
import type { ExpectationKey, Session } from "../session/session.js";
import { count } from "../text/format.js";
import { compare, narrowed, vanishedCases } from "./baseline.js";
import type { Baseline } from "./baseline-schema.js";
import { Book, type Slice, slicesOf } from "./book.js";
import { CaseLog, nameCases } from "./cases.js";
import { decide, verdictOf } from "./decide.js";
import { type Expectation, unreadExpectations } from "./expectations.js";
import type { Lane, Reading, Report, ResultRow } from "./report.js";
import { keyOf, type Result, rowOf } from "./rows.js";
import { unmatchedTools } from "./tool-coverage.js";

export interface Plan {
  contract: Contract;
  lane: Lane;
  /** The evaluators in the report. Those with `leftOut` are listed and not run. */
  evaluators: { evaluator: Evaluator; leftOut?: string }[];
  /** The evaluator to suggest for an expectation that none reads. */
  remedies: Record<ExpectationKey, string>;
  baseline?: Baseline;
  /** Keep only the first failures and errors of each evaluator in `results`, so that memory stays flat. */
  brief?: boolean;
}

/** Takes results a session at a time, and gives the report at the end. */
export class Ledger {
  /** The evaluators that run, in the order that `add` takes their results. */
  readonly running: Evaluator[];
  private readonly books: Book[];
  /** How many sessions set each expectation that no evaluator reads. */
  private readonly unread: Map<Expectation, number>;
  /** The slices of each case, kept only for a baseline. */
  private readonly present = new Map<string, Slice[]>();
  private readonly rows: ResultRow[] = [];
  private readonly cases = new CaseLog();
  private readonly calledTools = new Set<string>();
  private readonly endings: NonNullable<Report["endings"]> = {};
  private readonly tags = new Set<string>();

  constructor(private readonly plan: Plan) {
    this.running = plan.evaluators.filter(({ leftOut }) => !leftOut).map(({ evaluator }) => evaluator);
    this.books = this.running.map(() => new Book());
    this.unread = new Map(unreadExpectations(plan.contract.evaluators).map((expectation) => [expectation, 0]));
  }

  /** Whether the report has room for such an outcome of the evaluator at `index`. Once it has not, it never will. */
  keeps(index: number, outcome: Outcome): boolean {
    return !this.plan.brief || this.books[index]?.wantsExample(outcome) === true;
  }

  add(session: Session, resultsByEvaluator: readonly (readonly Result[])[]): void {
    const key = keyOf(session);
    const slices = slicesOf(session.case);
    for (const { toolCalls, ending } of session.turns) {
      for (const call of toolCalls) this.calledTools.add(call.name);
      if (ending) this.endings[ending] = (this.endings[ending] ?? 0) + 1;
    }
    for (const tag of session.case?.tags ?? []) this.tags.add(tag);
    if (this.plan.baseline) this.present.set(key.caseId ?? key.sessionId, slices);
    for (const [expectation, sessions] of session.case ? this.unread : []) {
      if (expectation.isSetIn(session)) this.unread.set(expectation, sessions + 1);
    }

    for (const [index, { name: evaluator }] of this.running.entries()) {
      const results = resultsByEvaluator[index] ?? [];
      const tallies = this.books[index]?.talliesOf(slices) ?? [];
      for (const result of results) {
        for (const tally of tallies) tally.add(result.outcome);
        if (!this.keeps(index, result.outcome)) continue;
        this.rows.push(rowOf(evaluator, key, result));
        this.books[index]?.noteKept(result.outcome);
      }
      if (this.plan.baseline || session.case) {
        const statuses = results.map(({ outcome }) => outcome.status);
        this.cases.add({ evaluator, caseId: key.caseId ?? key.sessionId }, statuses);
      }
    }
  }

  report(reading: Reading, run: { breaches?: string[]; notices?: string[] } = {}): Report {
    const { contract, lane, baseline: stored } = this.plan;
    const baseline = stored && narrowed(stored, this.present);
    const unmatched = reading.sessions > 0 ? unmatchedTools(contract.evaluators, this.running, this.calledTools) : [];
    const evaluators = this.plan.evaluators.map(({ evaluator, leftOut }) => {
      const doubts = unmatched
        .filter((tool) => tool.evaluator === evaluator.name && tool.meant)
        .map(({ name, meant }) => `no tool "${name}" was called; did you mean "${mask(meant ?? "")}"?`);
      const { counts, slices } = (this.books[this.running.indexOf(evaluator)] ?? new Book()).figures();
      return decide(evaluator, { counts, slices, leftOut, tags: this.tags, doubts, baseline });
    });

    const problems: string[] = [];
    if (reading.sessions === 0) problems.push("no sessions were read");
    if (this.running.length === 0) problems.push("no evaluator ran");
    const ran = new Set(this.running.map(({ name }) => name));
    const now = { contractHash: contract.hash, cases: this.cases, ran };
    const comparison = stored && compare(stored, now);
    const notices = [...(run.notices ?? [])];
    for (const { evaluator, name } of unmatched.filter(({ meant }) => !meant)) {
      notices.push(`${evaluator} names the tool "${name}", which was never called`);
    }
    for (const [{ key, written }, sessions] of this.unread) {
      if (sessions > 0)
        notices.push(
          `no evaluator checks ${written}, set in ${count(sessions, "session")}; add ${this.plan.remedies[key]}`,
        );
    }
    for (const { name, gate, verdict, slices } of evaluators) {
      const idle = slices.filter(({ by, mean }) => by === "locale" && gate.per.includes(by) && mean === null);
      if (verdict !== "pass" || idle.length === 0) continue;
      notices.push(`${name} applied to no case in the locale ${idle.map(({ value }) => value).join(", ")}`);
    }
    const vanished = baseline ? vanishedCases(baseline, now) : [];
    if (vanished.length > 0) notices.push(`the baseline scored ${nameCases(vanished)} that this run did not`);
    if (baseline !== stored) notices.push("drops from the baseline are measured without the cases that are gone");
    if (comparison?.contractChanged) notices.push("the contract has changed since the baseline was made");

    const breaches = run.breaches ?? [];
    return {
      schemaVersion: 1,
      verdict: verdictOf({ evaluators, breaches, problems, reading }),
      contractHash: contract.hash,
      name: contract.name,
      lane,
      evaluators,
      problems,
      breaches,
      notices: notices.map(mask),
      reading: { ...reading, broken: reading.broken.map(mask), missing: reading.missing.map(mask) },
      endings: this.endings,
      flaky: this.cases.flaky(),
      baseline: comparison,
      results: this.rows,
    };
  }
}
