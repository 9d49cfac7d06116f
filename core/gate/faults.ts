import type { Finding, Outcome } from "../scoring/outcome.js";
import type { Excuse, ResultRow } from "./report.js";

/** One thing that is wrong with a result: a finding of a failure, or an error. */
export interface Fault extends Pick<Finding, "code" | "message" | "tool" | "type"> {
  excused?: Excuse;
}

/** The code of a failure that comes without findings, as those from the Evaluate API do. */
export const UNSPECIFIED = "failed";

export function faultsOfRow(row: ResultRow): Fault[] {
  if (row.label === undefined) return [{ code: row.errorCode, message: row.errorMessage }];
  if (row.label !== "FAIL") return [];
  return row.findings?.length ? row.findings : [{ code: UNSPECIFIED, message: row.explanation, excused: row.excused }];
}

export function faultsOf(outcome: Outcome): Fault[] {
  if (outcome.status === "ERROR") return [outcome];
  if (outcome.status !== "FAIL") return [];
  return outcome.findings.length > 0 ? outcome.findings : [{ code: UNSPECIFIED, message: outcome.explanation }];
}

/** Faults count as excused only if each one is. */
export function excuseOf(faults: readonly Fault[]): Excuse | undefined {
  if (faults.length === 0 || faults.some(({ excused }) => !excused)) return undefined;
  return faults.some(({ excused }) => excused === "waived") ? "waived" : "known";
}

/** Whether no pass rate and no baseline may excuse a fault of a result with this value. */
export function isGrave({ code }: Fault, value: number | undefined, graveCodes: readonly string[] = []): boolean {
  return code === UNSPECIFIED ? value === 0 && graveCodes.length > 0 : graveCodes.includes(code);
}
