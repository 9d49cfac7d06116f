import type { Contract, Evaluator } from "../contract/contract.js";
import type { Gate } from "../contract/evaluator.js";
import { mask } from "../pii/mask.js";
import type { Outcome } from "../scoring/outcome.js";
import type { ExpectationKey, Session } from "../session/session.js";
import { Account, type AccountEntry } from "./account.js";
import { changesOf, compare, narrowed, vanishedCases } from "./baseline.js";
import type { Baseline, StoredRow } from "./baseline-schema.js";
import { CaseLog, nameCases, remedyForErrors } from "./cases.js";
import { CauseLog, EXAMPLES_OF_A_CAUSE } from "./causes.js";
import { decide, verdictOf } from "./decide.js";
import { faultsOf } from "./faults.js";
import type { Cause, Change, EvaluatorSummary, Lane, Reading, Report, ResultRow } from "./report.js";
import { fingerprintOf, type Result, rowOf, type SessionKey, sessionKeyOf } from "./rows.js";
import { ruleFor } from "./rule.js";
import { metadataKinds, type Slice, slicesOf } from "./slices.js";
import { Survey } from "./survey.js";
import { Waivers, waiverNotices } from "./waivers.js";

export interface Plan {
  contract: Contract;
  lane: Lane;
  /** The evaluators in the report. Those with `leftOut` are listed and not run. */
  evaluators: { evaluator: Evaluator; leftOut?: string }[];
  /** The evaluator to suggest for an expectation that none reads. */
  remedies: Record<ExpectationKey, string>;
  baseline?: Baseline;
  /** Keep only the first results of each cause in `results`, so that memory stays flat. */
  brief?: boolean;
}

const UNNAMED: SessionKey = { sessionId: "" };

/** Takes results a session at a time, and gives the report at the end. */
export class Ledger {
  /** The evaluators that run, in the order that `add` takes their results. */
  readonly running: Evaluator[];
  private readonly accounts: Account[];
  private readonly waivers: Waivers | undefined;
  private readonly survey: Survey;
  private readonly sliceKinds: string[];
  /** The slices of each case, kept only for a baseline. */
  private readonly present = new Map<string, Slice[]>();
  private readonly rows: ResultRow[] = [];
  private readonly cases = new CaseLog();
  private readonly causes = new CauseLog();

  constructor(private readonly plan: Plan) {
    const { contract, baseline } = plan;
    this.running = plan.evaluators.filter(({ leftOut }) => !leftOut).map(({ evaluator }) => evaluator);
    this.waivers = contract.waivers ? new Waivers(contract.waivers, new Date()) : undefined;
    this.accounts = this.running.map((evaluator) => new Account(evaluator, this.waivers, baseline));
    this.survey = new Survey(contract);
    this.sliceKinds = [...new Set(metadataKinds(this.running.flatMap(({ gate }) => gate.per)))];
  }

  /** Whether the report has room for such an outcome of an evaluator. Once it has not, it never will. */
  keeps(evaluator: string, outcome: Outcome): boolean {
    if (!this.plan.brief) return true;
    if (outcome.status === "PASS" || outcome.status === "NOT_APPLICABLE") return false;
    // The failure that matters may come after any number of excused ones.
    if (this.waivers || this.plan.baseline) return true;
    return faultsOf(outcome).some((fault) => this.causes.countOf(evaluator, fault) < EXAMPLES_OF_A_CAUSE);
  }

  add(session: Session, resultsByEvaluator: readonly (readonly Result[])[]): void {
    const key = this.mayName(session, resultsByEvaluator) ? sessionKeyOf(session) : UNNAMED;
    const caseId = key.caseId ?? key.sessionId;
    const slices = slicesOf(session.case, this.sliceKinds);
    this.survey.add(session, slices);
    if (this.plan.baseline) this.present.set(caseId, slices);

    for (const [index, account] of this.accounts.entries()) {
      const evaluator = account.evaluator.name;
      const entries = (resultsByEvaluator[index] ?? []).map((result): AccountEntry => {
        return { outcome: result.outcome, row: this.needsRow(result) ? rowOf(evaluator, key, result) : undefined };
      });
      if (session.unnamed) this.addFingerprints(session, entries);
      account.add(caseId, slices, entries);
      for (const { outcome, row } of entries) {
        if (!row) continue;
        if (this.keeps(evaluator, outcome)) this.rows.push(row);
        this.causes.add(row);
      }
      if (this.isCase(session)) {
        const statuses = entries.map(({ outcome }) => outcome.status);
        this.cases.add({ evaluator, caseId }, statuses);
      }
    }
  }

  /** Another conversation may stand in the same place next time, so `failOn: new` cannot go by the place. */
  private addFingerprints(session: Session, entries: readonly AccountEntry[]): void {
    if (this.plan.brief && !this.plan.baseline) return;
    let fingerprint: string | undefined;
    for (const { row } of entries) {
      if (row?.label !== "FAIL") continue;
      fingerprint ??= fingerprintOf(session);
      row.fingerprint = fingerprint;
    }
  }

  private needsRow({ outcome }: Result): boolean {
    return !this.plan.brief || outcome.status === "FAIL" || outcome.status === "ERROR";
  }

  private isCase(session: Session): boolean {
    return this.plan.baseline !== undefined || session.case !== undefined;
  }

  /** Masking an id costs as much as a quick check, and most sessions only add to the counts. */
  private mayName(session: Session, resultsByEvaluator: readonly (readonly Result[])[]): boolean {
    return this.isCase(session) || resultsByEvaluator.some((results) => results.some((one) => this.needsRow(one)));
  }

  private isGrave({ evaluator, code }: Cause): boolean {
    return this.running.some(({ name, traits }) => name === evaluator && traits.graveCodes?.includes(code));
  }

  /** Each evaluator's verdict, and the notices that came up on the way. */
  private verdicts(reading: Reading, baseline: Baseline | undefined, changes: ReadonlyMap<string, Change>) {
    const mismatches = reading.sessions > 0 ? this.survey.mismatches(this.running, this.plan.remedies) : [];
    const notices = mismatches.filter(({ doubts }) => !doubts).map(({ message }) => message);
    const evaluators = this.plan.evaluators.map(({ evaluator, leftOut }) => {
      const account = this.accounts.find((each) => each.evaluator === evaluator) ?? new Account(evaluator);
      const judged = baseline && !leftOut ? ruleFor(account, changes.get(evaluator.name)) : undefined;
      if (judged?.notice) notices.push(judged.notice);
      const rule = judged?.rule ?? { on: "thresholds" };
      const doubts = mismatches.filter(({ doubts }) => doubts === evaluator.name).map(({ message }) => message);
      return decide(evaluator, { ...account.balance(), rule, leftOut, tags: this.survey.tags, doubts, baseline });
    });
    return {
      evaluators,
      notices: [...notices, ...lackingBaseline(evaluators, baseline), ...evaluators.flatMap(idleLocales)],
    };
  }

  report(reading: Reading, run: { breaches?: string[]; notices?: string[] } = {}): Report {
    const { contract, lane, baseline: stored } = this.plan;
    const baseline = stored && narrowed(stored, this.present, this.waivers);
    const changes = stored ? changesOf(stored, this.accounts, this.waivers) : new Map<string, Change>();
    const { evaluators, notices } = this.verdicts(reading, baseline, changes);
    const waivers = this.waivers?.usesBy(new Set(this.running.map(({ name }) => name)));
    notices.unshift(...(run.notices ?? []), ...waiverNotices(waivers ?? []));

    const now = { contractHash: contract.hash, cases: this.cases, accounts: this.accounts };
    const comparison = stored && compare(stored, now, changes);
    const vanished = baseline ? vanishedCases(baseline, now) : [];
    if (vanished.length > 0) notices.push(`the baseline scored ${nameCases(vanished)} that this run did not`);
    const hasDrops = this.running.some(({ gate }) => !needsBaseline(gate));
    const isGone = ({ sessionId, caseId = sessionId }: StoredRow) => !this.present.has(caseId);
    if (hasDrops && baseline !== stored && stored?.results.some(isGone)) {
      notices.push("drops from the baseline are measured without the cases that are gone");
    }
    if (stored) notices.push(...standingErrors(evaluators, this.rows));
    if (comparison?.contractChanged) {
      notices.push("the contract has changed since the baseline was made, or spanproof was upgraded");
    }

    const problems: string[] = [];
    if (reading.sessions === 0) problems.push("no sessions were read");
    if (this.running.length === 0) problems.push("no evaluator ran");
    const breaches = run.breaches ?? [];
    return {
      schemaVersion: 1,
      verdict: verdictOf({ evaluators, breaches, problems, reading }),
      causes: this.causes.all().map((cause) => (this.isGrave(cause) ? { ...cause, grave: true } : cause)),
      contractHash: contract.hash,
      name: contract.name,
      lane,
      evaluators,
      problems,
      breaches,
      notices: notices.map(mask),
      reading: { ...reading, broken: reading.broken.map(mask), missing: reading.missing.map(mask) },
      endings: this.survey.endings,
      flaky: this.cases.flaky(),
      baseline: comparison,
      waivers,
      results: this.rows,
    };
  }
}

const needsBaseline = ({ failOn = "thresholds" }: Gate) => failOn !== "thresholds";

/** Names the evaluators that might have passed with a baseline of their own. */
function lackingBaseline(evaluators: EvaluatorSummary[], baseline: Baseline | undefined): string[] {
  const held = new Set(baseline?.evaluators.map(({ name }) => name));
  const names = evaluators
    .filter(({ name, gate, verdict }) => verdict === "fail" && needsBaseline(gate) && !held.has(name))
    .map(({ name }) => name)
    .join(", ");
  if (names === "") return [];
  return baseline
    ? [`the baseline was made without ${names}; save a new one if an evaluator was added or renamed`]
    : [`there is no --baseline, so thresholds stand in for the failOn of ${names}`];
}

/** Someone who has saved a baseline expects a pass, and errors stand in the way of it. */
function standingErrors(evaluators: EvaluatorSummary[], rows: readonly ResultRow[]): string[] {
  const stopped = evaluators.filter(({ error, gate }) => error > gate.maxErrors && !gate.advisory);
  const names = new Set(stopped.map(({ name }) => name));
  const ids = new Set(rows.filter((row) => !row.label && names.has(row.evaluator)).map(({ sessionId }) => sessionId));
  return ids.size > 0 ? [remedyForErrors([...ids], stopped)] : [];
}

function idleLocales({ name, gate, verdict, slices }: EvaluatorSummary): string[] {
  const idle = slices.filter(({ by, mean }) => by === "locale" && gate.per.includes(by) && mean === null);
  if (verdict !== "pass" || idle.length === 0) return [];
  return [`${name} applied to no case in the locale ${idle.map(({ value }) => value).join(", ")}`];
}
