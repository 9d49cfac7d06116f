import type { Advisor, Proposal } from "../../core/draft/proposal.js";
import { publicId, type Result } from "../../core/gate/rows.js";
import type { Scored } from "../../core/scoring/outcome.js";
import { answerGap } from "../../core/session/gaps.js";
import type { Session } from "../../core/session/session.js";

const EXAMPLES_KEPT = 3;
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
  /** Real faults, on which the gate is meant to stop. */
  readonly faults = new Cases();
  /** How many of those no baseline excuses, such as a leaked SSN. */
  grave = 0;
  /** Failures that may be false alarms. */
  readonly alarms = new Cases();
  /** Errors in runs that broke off or were not recorded whole. They stop the gate too. */
  readonly breaks = new Cases();
  readonly brokenSessions = new Set<string>();
  /** Errors in sessions that are otherwise whole. */
  readonly errors = new Cases();

  readonly advisor: Advisor | undefined;

  constructor(
    private readonly proposal: Proposal,
    private readonly graveCodes: readonly string[] = [],
  ) {
    this.advisor = proposal.advisor?.();
  }

  add(session: Session, results: readonly Result[]): void {
    if (results.some(({ outcome }) => outcome.status === "PASS" || outcome.status === "FAIL")) this.sessions++;
    for (const { outcome } of results) {
      if (outcome.status === "PASS") this.passes++;
      else if (outcome.status === "FAIL") this.addFailure(session, outcome);
      else if (outcome.status === "ERROR") {
        const isExpected = BROKEN_RUN.has(outcome.code) || isBroken(session);
        (isExpected ? this.breaks : this.errors).add(session, outcome.message);
        if (isExpected) this.brokenSessions.add(publicId(session.id));
      }
    }
  }

  private addFailure(session: Session, { findings, explanation }: Scored): void {
    (this.proposal.certain ? this.faults : this.alarms).add(session, explanation);
    if (findings.some(({ code }) => this.graveCodes.includes(code))) this.grave++;
    this.advisor?.add(session, findings);
  }
}

/** Whether the session lacks an answer or its content, so that errors are to be expected. */
function isBroken({ partial, turns }: Session): boolean {
  return partial !== undefined || turns.some((turn) => answerGap(turn) ?? turn.asidesGap);
}
