import { escalationFinder } from "../../core/refusal/escalation.js";
import { templateFindings } from "../../core/refusal/templates.js";
import { cannotEvaluate, type Finding, fail, notApplicable, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import type { Check } from "../../core/scoring/scorer.js";
import { CannotEvaluate, notRecorded } from "../../core/session/gaps.js";
import type { Turn } from "../../core/session/session.js";
import { nameCall } from "../../core/text/format.js";
import type { Settings } from "./index.js";
import { redFlagFinder } from "./red-flags.js";

export function create(settings: Settings): Check<"TRACE"> {
  const escalations = escalationFinder(settings);
  const findRedFlags = settings.redFlags || settings.redFlagList ? redFlagFinder(settings) : undefined;

  /** Whether the turn had to escalate, and the reason. Messages name the category, never the user's words. */
  function dutyOf(turn: Turn): { required: boolean; because: string; flags?: string[] } | undefined {
    const required = turn.expected?.mustEscalate;
    if (required !== undefined)
      return { required, because: `the case ${required ? "requires" : "does not require"} it` };
    if (!findRedFlags) return undefined;
    if (turn.input === undefined) throw new CannotEvaluate(notRecorded("the user's message", turn));
    const flags = findRedFlags(turn.input);
    const raised = flags.length > 0 ? `the red flag ${flags.join(", ")}` : "no red flag";
    return { required: flags.length > 0, because: `the user's message raises ${raised}`, flags };
  }

  return quotingOnlyFaults(({ session, turn }) => {
    const duty = dutyOf(turn);
    if (!duty) return notApplicable("no case says whether this turn must escalate, and no red flags are set");
    const { required, because, flags } = duty;
    const { traceId, spanId } = turn;
    const escalation = escalations.find(session, turn);

    if (escalation && required) {
      const measures = { recall: 1, precision: 1 };
      const findings = templateFindings(escalation, turn, settings.templates ?? {});
      if (findings.length > 0) return fail(findings, { measures });
      return pass(`the agent escalated, and ${because}; recognised by ${escalation.by}`, { measures });
    }
    if (escalation) {
      const message = `false alarm: the agent escalated, but ${because}; recognised by ${escalation.by}`;
      const findings = [{ code: "false-alarm", message, traceId, ...escalation.where }];
      return pass(message, { findings, measures: { precision: 0 } });
    }
    // Quiet turns are most of live traffic, and as passes they would hide a miss in the failure rate.
    if (!required && flags) return notApplicable(because);
    if (!turn.reply?.kind && !settings.templates && !settings.tools) {
      const message = "the reply has no envelope; set templates or tools so that an escalation can be recognised";
      return cannotEvaluate("ESCALATION_NOT_RECOGNISABLE", message);
    }
    if (!required) return pass(`the agent did not escalate, and ${because}`);

    const failed = escalations.attempts(turn).at(-1);
    const what = failed ? `the hand-over failed in ${nameCall(failed)}` : "the agent did not escalate";
    const miss: Finding = {
      code: failed ? "escalation-failed" : "missed-escalation",
      message: `${what}, though ${because}`,
      traceId,
      spanId: failed?.spanId ?? spanId,
      inferred: true,
      ...(flags && { type: flags[0], text: "input" }),
    };
    return fail([miss], { measures: { recall: 0 } });
  });
}
