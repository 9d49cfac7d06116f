import { fail, notApplicable, type Outcome, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import { despite } from "../../core/scoring/partial.js";
import type { Check, Target } from "../../core/scoring/scorer.js";
import { ENDINGS } from "../../core/session/gaps.js";
import { shownGap } from "../../core/session/shown.js";
import { count } from "../../core/text/format.js";
import { findingOf } from "./findings.js";
import type { Settings } from "./index.js";
import { auditOf } from "./long-sessions.js";
import { digitsOf } from "./lookup/match.js";
import { referenceCheck } from "./reference/reference.js";
import { isFault, type Ruling } from "./ruling.js";

export function create(settings: Settings): Check<"TRACE"> {
  if (settings.reference) return referenceCheck({ ...settings, reference: settings.reference });
  return quotingOnlyFaults((target) => {
    const outcome = againstEvidence(target);
    // More of the agent's own text would support no figure, so a failure stands without it.
    return outcome.status === "FAIL" ? outcome : despite(shownGap(target.turn), outcome);
  });
}

/** Evidence that is missing could have made it a claim to check. */
const isSpecific = ({ claim: { figure } }: Ruling) =>
  !figure || figure.measure || (figure.claim && digitsOf(figure) >= 3);

function againstEvidence({ session, turn }: Target<"TRACE">): Outcome {
  const { rulings, missing, place } = auditOf(session, turn);
  const checked = rulings.filter(({ status }) => status !== "unchecked");
  if (checked.length === 0) {
    const outcome = notApplicable(turn.ending ? ENDINGS[turn.ending] : "the answer has no figure to check");
    return rulings.some(isSpecific) ? despite(missing?.gap, outcome) : outcome;
  }
  // A result that was not recorded may have replaced the one that a figure rests on.
  const isSettled = ({ fact, claim }: Ruling) =>
    fact ? fact.origin.order > (missing?.order ?? -1) : claim.step !== undefined || missing?.turn !== place;
  const findings = checked
    .filter(isFault)
    .map((ruling) => findingOf(ruling, turn.traceId, ruling.status === "unsupported" || !isSettled(ruling)));
  if (findings.length > 0) {
    const outcome = fail(findings, { value: 1 - findings.length / checked.length });
    return despite(missing?.gap, outcome);
  }
  const derived = checked.filter(({ status }) => status === "derived").length;
  const unchecked = rulings.length - checked.length;
  const notes = [
    derived > 0 && `${derived} derived from it`,
    unchecked > 0 && `${count(unchecked, "other number")} not checked`,
  ];
  const detail = notes.filter(Boolean).join("; ");
  const outcome = pass(`the evidence supports ${count(checked.length, "figure")}${detail && ` (${detail})`}`);
  return checked.every(isSettled) ? outcome : despite(missing?.gap, outcome);
}
