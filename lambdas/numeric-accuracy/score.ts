import { fail, notApplicable, type Outcome, pass } from "../../core/scoring/outcome.js";
import { despite } from "../../core/scoring/partial.js";
import type { Check, Target } from "../../core/scoring/scorer.js";
import { answerOf } from "../../core/session/gaps.js";
import { count } from "../../core/text/format.js";
import { auditOf } from "./audit.js";
import { isSpecific } from "./conclude.js";
import { findingOf } from "./findings.js";
import type { Settings } from "./index.js";
import { referenceCheck } from "./reference.js";

export function create(settings: Settings): Check<"TRACE"> {
  return settings.reference ? referenceCheck({ ...settings, reference: settings.reference }) : againstEvidence;
}

function againstEvidence({ session, turn }: Target<"TRACE">): Outcome {
  answerOf(turn);
  const { verdicts, missing } = auditOf(session, turn);
  const checked = verdicts.filter(({ status }) => status !== "unchecked");
  if (checked.length === 0) {
    const outcome = notApplicable("the answer has no figure to check");
    return verdicts.some(({ claim }) => isSpecific(claim.figure)) ? despite(missing?.gap, outcome) : outcome;
  }
  const isAfterGap = (order = 0) => order > (missing?.order ?? -1);
  const findings = checked
    .filter(({ status }) => status === "wrong" || status === "unsupported")
    // A result that was not recorded may have replaced the one that a figure contradicts.
    .map((verdict) =>
      findingOf(verdict, turn.traceId, verdict.status === "unsupported" || !isAfterGap(verdict.fact?.row.origin.order)),
    );
  if (findings.length > 0)
    return despite(missing?.gap, fail(findings, { value: 1 - findings.length / checked.length }));
  const derived = checked.filter(({ status }) => status === "derived").length;
  const unchecked = verdicts.length - checked.length;
  const notes = [
    derived > 0 && `${derived} derived from it`,
    unchecked > 0 && `${count(unchecked, "other number")} not checked`,
  ];
  const detail = notes.filter(Boolean).join("; ");
  const outcome = pass(`the evidence supports ${count(checked.length, "figure")}${detail && ` (${detail})`}`);
  const isSettled = checked.every(({ fact }) => (fact ? isAfterGap(fact.row.origin.order) : !missing?.inThisTurn));
  return isSettled ? outcome : despite(missing?.gap, outcome);
}
