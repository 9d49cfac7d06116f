import { publicId, type Result } from "../../core/gate/rows.js";
import type { Outcome } from "../../core/scoring/outcome.js";
import type { Session } from "../../core/session/session.js";

const EXAMPLES_KEPT = 3;
const FAILED_CALL = new Set(["call-failed", "failed-call"]);
/** The run or its recording is at fault, whatever the contract says. */
const BROKEN_RUN = new Set(["NO_ANSWER", "NO_AGENT_RUN", "CALL_UNFINISHED"]);

/** Results of one kind, counted, with the first few as masked examples. */
export class Cases {
  count = 0;
  readonly examples: { sessionId: string; message: string }[] = [];

  add(session: Session, message: string): void {
    this.count++;
    if (this.examples.length < EXAMPLES_KEPT) this.examples.push({ sessionId: publicId(session.id), message });
  }
}

/** How one proposed evaluator fared on the sessions that it was drafted from. */
export class Trial {
  passes = 0;
  /** Sessions in which it had something to check. */
  sessions = 0;
  hasLocales = false;
  /** Real faults, on which the gate is meant to stop. */
  readonly faults = new Cases();
  /** Failures that may be false alarms. */
  readonly alarms = new Cases();
  /** Errors in sessions that are otherwise whole. */
  readonly errors = new Cases();

  constructor(private readonly certain: boolean) {}

  /** `isBroken` says that the session lacks an answer or its content, so that errors are to be expected. */
  add(session: Session, results: readonly Result[], isBroken: boolean): void {
    if (results.some(({ outcome }) => outcome.status === "PASS" || outcome.status === "FAIL")) this.sessions++;
    this.hasLocales ||= session.case?.locale !== undefined;
    for (const { outcome } of results) {
      if (outcome.status === "PASS") this.passes++;
      else if (outcome.status === "FAIL") this.casesFor(outcome).add(session, outcome.explanation);
      else if (outcome.status === "ERROR") {
        (isBroken || BROKEN_RUN.has(outcome.code) ? this.faults : this.errors).add(session, outcome.message);
      }
    }
  }

  private casesFor({ findings }: Extract<Outcome, { findings: unknown }>): Cases {
    return this.certain || findings.every(({ code }) => FAILED_CALL.has(code)) ? this.faults : this.alarms;
  }
}
