import type { Waiver } from "../contract/waiver.js";
import { mask } from "../pii/mask.js";
import { groupBy } from "../values/group.js";
import type { Fault } from "./faults.js";
import type { WaiverUse } from "./report.js";
import { publicId, type SessionKey } from "./rows.js";

type RowKey = SessionKey & { evaluator: string };

/** The contract's waivers, and what each has matched. */
export class Waivers {
  private readonly uses: WaiverUse[];
  private readonly byCase: Map<string, WaiverUse[]>;

  constructor(waivers: readonly Waiver[], now: Date) {
    const today = now.toISOString().slice(0, "YYYY-MM-DD".length);
    this.uses = waivers.map((waiver) => ({
      ...waiver,
      case: publicId(String(waiver.case)),
      reason: mask(waiver.reason),
      status: waiver.expires < today ? "expired" : "unused",
      matched: 0,
    }));
    this.byCase = groupBy(this.uses, (use) => `${use.evaluator} ${use.case}`);
  }

  private naming({ evaluator, sessionId, caseId }: RowKey): WaiverUse[] {
    const ids = caseId === undefined ? [sessionId] : [caseId, sessionId];
    return ids.flatMap((id) => this.byCase.get(`${evaluator} ${id}`) ?? []);
  }

  /** Whether a waiver in force names this fault of a failed result. */
  cover(row: RowKey, fault: Pick<Fault, "code">): boolean {
    return this.naming(row).some(({ status, code = fault.code }) => status !== "expired" && code === fault.code);
  }

  /** Marks the faults of a failed result that are waived. */
  apply(row: RowKey, faults: Fault[]): void {
    for (const use of this.naming(row)) {
      if (use.code !== undefined && !faults.some(({ code }) => code === use.code)) continue;
      use.matched++;
      if (use.status === "unused") use.status = "used";
    }
    for (const fault of faults) if (this.cover(row, fault)) fault.excused = "waived";
  }

  usesBy(evaluators: ReadonlySet<string>): WaiverUse[] {
    return this.uses.filter(({ evaluator }) => evaluators.has(evaluator));
  }
}

/** A waiver that does nothing should be renewed, corrected or deleted. */
export function waiverNotices(uses: readonly WaiverUse[]): string[] {
  return uses.flatMap(({ evaluator, case: caseId, code, expires, status }) => {
    const waiver = `the waiver of ${evaluator}${code ? ` (${code})` : ""} for ${caseId}`;
    if (status === "expired") return `${waiver} expired on ${expires}, and excuses nothing`;
    const remedy = code ? "; the causes name each failure's code" : "";
    return status === "unused" ? `${waiver} matched nothing: no such failure was found${remedy}` : [];
  });
}
