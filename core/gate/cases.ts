import { count } from "../text/format.js";
import type { CaseRef, FlakyCase, ResultRow } from "./report.js";

const CASES_NAMED = 5;
const SESSIONS_NAMED = 20;

export function nameCases(ids: readonly string[]): string {
  return `${count(ids.length, "case")} (${ids.slice(0, CASES_NAMED).join(", ")}${ids.length > CASES_NAMED ? ", …" : ""})`;
}

/** What to do about sessions that could not be evaluated, given each evaluator's number of errors. */
export function remedyForErrors(
  sessionIds: readonly string[],
  errors: readonly { name: string; error: number }[],
): string {
  const named = sessionIds.slice(0, SESSIONS_NAMED).join(", ");
  const rest = sessionIds.length > SESSIONS_NAMED ? ", and the others with an errorCode in --format json" : "";
  const limits = errors.map(({ name, error }) => `evaluators.${name}.gate.maxErrors to ${error}`).join(", ");
  return (
    `no baseline excuses an error. Remove or record again the ${count(sessionIds.length, "session")} that could not be ` +
    `evaluated (${named}${rest}), or allow that many errors by setting ${limits}`
  );
}

export interface CaseRecord extends CaseRef {
  /** Repeats of the case that passed and that failed. */
  pass: number;
  fail: number;
}

/** How each case fared with each evaluator, over its repeats. */
export class CaseLog {
  private readonly records = new Map<string, CaseRecord>();

  /** Takes the statuses of one evaluator's results in one session. One failing target fails the repeat. */
  add(ref: CaseRef, statuses: readonly (string | undefined)[]): void {
    const failed = statuses.includes("FAIL");
    if (!failed && (!statuses.includes("PASS") || statuses.includes("ERROR"))) return;
    const record = this.get(ref) ?? { ...ref, pass: 0, fail: 0 };
    record[failed ? "fail" : "pass"]++;
    this.records.set(`${ref.evaluator} ${ref.caseId}`, record);
  }

  get({ evaluator, caseId }: CaseRef): CaseRecord | undefined {
    return this.records.get(`${evaluator} ${caseId}`);
  }

  all(): CaseRecord[] {
    return [...this.records.values()];
  }

  flaky(): FlakyCase[] {
    return this.all().filter(({ pass, fail }) => pass > 0 && fail > 0);
  }

  static of(rows: readonly Pick<ResultRow, "evaluator" | "sessionId" | "caseId" | "label">[]): CaseLog {
    const repeats = new Map<string, { ref: CaseRef; statuses: string[] }>();
    for (const { evaluator, sessionId, caseId = sessionId, label = "ERROR" } of rows) {
      const key = `${evaluator} ${sessionId}`;
      const repeat = repeats.get(key) ?? { ref: { evaluator, caseId }, statuses: [] };
      repeat.statuses.push(label);
      repeats.set(key, repeat);
    }
    const log = new CaseLog();
    for (const { ref, statuses } of repeats.values()) log.add(ref, statuses);
    return log;
  }
}
