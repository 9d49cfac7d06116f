import { groupBy } from "../values/group.js";
import { excuseOf, type Fault, faultsOfRow } from "./faults.js";
import type { Cause, ResultRow } from "./report.js";

/** How many results of each cause a report for people quotes or names. */
export const EXAMPLES_OF_A_CAUSE = 10;

/** What tells the causes of one evaluator apart. */
export function causeKey({ code, tool = "" }: Pick<Fault, "code" | "tool">): string {
  return `${code} ${tool}`;
}

/** How many of a cause's results have no excuse. */
export function standingOf({ count, known = 0, waived = 0 }: Cause): number {
  return count - known - waived;
}

/** Groups failures and errors as they come. */
export class CauseLog {
  private readonly causes = new Map<string, Cause>();

  add(row: ResultRow): void {
    const { evaluator, sessionId, caseId = sessionId } = row;
    for (const [key, faults] of groupBy(faultsOfRow(row), causeKey)) {
      const first = faults.find(({ excused }) => !excused) ?? faults[0];
      if (!first) continue;
      const { code, tool, message: example } = first;
      const error = row.label === undefined || undefined;
      const cause = this.causes.get(`${evaluator} ${key}`) ?? {
        evaluator,
        code,
        tool,
        count: 0,
        example,
        caseId,
        error,
      };
      this.causes.set(`${evaluator} ${key}`, cause);
      const excuse = excuseOf(faults);
      if (!excuse && standingOf(cause) === 0) Object.assign(cause, { example, caseId });
      if (excuse) cause[excuse] = (cause[excuse] ?? 0) + 1;
      cause.count++;
    }
  }

  countOf(evaluator: string, fault: Fault): number {
    return this.causes.get(`${evaluator} ${causeKey(fault)}`)?.count ?? 0;
  }

  all(): Cause[] {
    return [...this.causes.values()].sort((a, b) => b.count - a.count);
  }
}

export function causesOf(rows: readonly ResultRow[]): Cause[] {
  const log = new CauseLog();
  for (const row of rows) log.add(row);
  return log.all();
}
