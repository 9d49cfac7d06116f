import { cannotEvaluate, type Outcome, type Scored } from "../../core/scoring/outcome.js";

/** A response cuts its explanation at about 2,000 characters. */
const LONG_EXPLANATION = 1900;

const told = (outcome: Outcome) =>
  outcome.status === "ERROR" ? `${outcome.code}: ${outcome.message}` : `${outcome.status}: ${outcome.explanation}`;

const bothSides = (remote: Outcome, local: Outcome) =>
  `the function gave ${told(remote)}; this command gave ${told(local)}`;

/** Evaluate gets ids at full length, so the function may quote one with zeros in front. */
const withoutIds = (text: string) => text.replace(/\b(?:(?:span|trace) \w+|[\da-f]{8,}\b)…?/g, "");

function saySame(remote: Scored, local: Scored): boolean {
  if (remote.value !== local.value) return false;
  const [there, here] = [withoutIds(remote.explanation), withoutIds(local.explanation)];
  // Longer ids also move the place at which a long explanation is cut, so only its start is compared.
  return remote.explanation.length < LONG_EXPLANATION
    ? here === there
    : here.startsWith(there.slice(0, there.length / 2));
}

/** The finding of its own keeps a waiver or a baseline from excusing a failure that only the other side saw. */
function disputed(failure: Scored, remote: Outcome, local: Outcome): Scored {
  const message = bothSides(remote, local);
  const findings = [...(local.status === "FAIL" ? local.findings : []), { code: "remote-differs", message }];
  const value = Math.min(...[remote, local].flatMap((each) => (each.status === "FAIL" ? each.value : [])));
  return { ...failure, value, explanation: message, findings };
}

/**
 * A function returns no findings, which causes, waivers and baselines go by, and no measures for limits on a whole run.
 * A local run of the same code gives them. The two differ if AgentCore changed the spans on their way, and then a failure
 * on either side stands, and nothing passes that could not be checked here.
 */
export function reconciled(remote: Outcome, local: Outcome | undefined): Outcome {
  if (!local) return remote;
  if (local.status === "FAIL") {
    // The function gave no verdict to differ from.
    if (remote.status === "ERROR") return local;
    return remote.status === "FAIL" && saySame(remote, local) ? local : disputed(local, remote, local);
  }
  if (remote.status === "ERROR") return remote;
  const measures = local.status === "PASS" ? local.measures : undefined;
  if (remote.status === "FAIL") return disputed({ ...remote, measures }, remote, local);
  if (remote.status === local.status) return remote.status === "PASS" ? { ...remote, measures } : remote;
  return cannotEvaluate("REMOTE_DIFFERS", bothSides(remote, local));
}
