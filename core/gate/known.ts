import { append, type Group, groupBy } from "../values/group.js";
import type { Baseline, StoredRow } from "./baseline-schema.js";
import { type Fault, UNSPECIFIED } from "./faults.js";

/** What a case's failures were in the baseline, at their most in any one repeat. */
interface Held {
  /** Failed results. */
  results: number;
  /** Findings, by kind. */
  findings: Map<string, number>;
  messages: Set<string>;
}

type Kind = Pick<Fault, "code" | "tool" | "type">;

/**
 * The failures that a baseline holds for one evaluator. Turn and span ids are new in each run, so a failure is told by
 * its case and kind, and one more of a kind than the baseline has is new.
 */
export class KnownFailures {
  private readonly byCase = new Map<string, Held>();
  /** Sessions without an id. Several may have the same messages, and each then excuses one. */
  private readonly byFingerprint = new Map<string, Held[]>();
  private readonly kindOf: (fault: Kind) => string;

  constructor(evaluator: string, { results, causes }: Baseline) {
    // A report without causes is from a release whose findings named neither their tool nor their rule.
    this.kindOf = ({ code, tool = "", type = "" }) => (causes ? `${code} ${tool} ${type}` : code);
    const failed = results.filter((row) => row.evaluator === evaluator && row.label === "FAIL");
    for (const rows of groupBy(failed, ({ sessionId }) => sessionId).values()) this.addRepeat(rows);
  }

  private heldFor({ sessionId, caseId = sessionId, fingerprint }: StoredRow): Held {
    const held = this.byCase.get(caseId) ?? { results: 0, findings: new Map(), messages: new Set() };
    if (fingerprint) append(this.byFingerprint, fingerprint, held);
    else this.byCase.set(caseId, held);
    return held;
  }

  private addRepeat(rows: Group<StoredRow>): void {
    const held = this.heldFor(rows[0]);
    // What was waived then is not known now, or a new baseline would keep a waiver from ever expiring.
    const isUnwaived = ({ excused }: { excused?: string }) => excused !== "waived";
    const findings = rows.flatMap((row) => row.findings).filter(isUnwaived);
    held.results = Math.max(held.results, rows.filter(isUnwaived).length);
    for (const [kind, { length }] of groupBy(findings, this.kindOf)) {
      held.findings.set(kind, Math.max(held.findings.get(kind) ?? 0, length));
    }
    for (const { message } of findings) held.messages.add(message);
  }

  /** Marks the known faults of one session. `failures` has the faults of each failed result that may be excused. */
  apply({ caseId, fingerprint = "" }: { caseId: string; fingerprint?: string }, failures: Fault[][]): void {
    const held = this.byFingerprint.get(fingerprint)?.shift() ?? this.byCase.get(caseId);
    if (!held) return;
    const faults = failures.flat();
    // The Evaluate API returns no findings, so a run or a baseline made through it is compared by failed results.
    if (held.findings.size === 0 || faults.some(({ code }) => code === UNSPECIFIED)) {
      for (const fault of failures.slice(0, held.results).flat()) fault.excused = "known";
      return;
    }
    for (const [kind, ofKind] of groupBy(faults, this.kindOf)) {
      // Those in the baseline's very words go first, so that the one that is left over is the one that is new.
      const isRepeated = ({ message }: Fault) => Number(held.messages.has(message));
      ofKind.sort((a, b) => isRepeated(b) - isRepeated(a));
      for (const fault of ofKind.slice(0, held.findings.get(kind) ?? 0)) fault.excused = "known";
    }
  }
}
