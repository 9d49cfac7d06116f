import type { Proposal } from "../../core/draft/proposal.js";
import { count } from "../../core/text/format.js";
import type { OwnContacts } from "../../lambdas/pii-leak/own-contacts.js";
import type { Trial } from "./trial.js";

/** A check that objects to more of the user's own sessions than this does not suit the agent. */
const MOST_TOLERATED = 0.2;
/** What fewer sessions than this called for may well be absent from the next run. */
const STEADY = 10;

/** A proposal after it was scored, with the trial of the options that it ended up with. */
export interface Settled extends Proposal {
  trial?: Trial;
}

const alarmShare = ({ alarms, passes }: Trial) => alarms.count / (alarms.count + passes || 1);

/** Loosens or switches off a proposal until the sessions pass it, real faults apart. Gives nothing if it has no use. */
export function settle(proposal: Proposal, trials: readonly Trial[], sessions: number): Settled | undefined {
  const [first, looser] = trials;
  if (!first) return proposal;
  if (first.sessions === 0 && proposal.occasional) return undefined;
  const fallsBack = looser !== undefined && alarmShare(first) > MOST_TOLERATED && alarmShare(looser) <= MOST_TOLERATED;
  const trial = fallsBack ? looser : first;
  const settled = { ...proposal, options: fallsBack ? proposal.fallback : proposal.options, trial };
  const { passes, alarms, errors } = trial;
  const results = passes + alarms.count + errors.count;
  const failed = `${alarms.count} of ${count(passes + alarms.count, "result")} failed`;
  const unjudged = `${errors.count} of ${count(results, "result")} could not be evaluated`;
  if (alarmShare(trial) > MOST_TOLERATED) return { ...settled, off: failed };
  if (errors.count > results * MOST_TOLERATED) return { ...settled, off: unjudged };

  const gate: Proposal["gate"] = {};
  const comments = [...proposal.comments];
  if (alarms.count > 0) {
    // One standard error below the observed rate, so that the next run does not fail by chance.
    const rate = 1 - alarmShare(trial);
    const margin = Math.sqrt((rate * (1 - rate)) / (passes + alarms.count));
    gate.minPassRate = Math.floor((rate - margin) * 100) / 100;
    // The failures may all be in one locale, which would have to meet the rate on its own.
    if (trial.hasLocales) gate.per = [];
    comments.push(`${failed} when this was drafted. If the agent was at fault, fix it and delete minPassRate.`);
  }
  if (errors.count > 0) {
    gate.maxErrors = errors.count;
    comments.push(`${unjudged} when this was drafted.`);
  }
  if (
    trial.sessions < STEADY &&
    (proposal.occasional || (trial.sessions < sessions && proposal.scorer !== "pii-leak"))
  ) {
    gate.minScored = 0;
  }
  return { ...settled, comments, gate: Object.keys(gate).length > 0 ? gate : undefined };
}

/** Adds what can be said about `allow` without writing down anybody's details. */
export function withAllowHints(proposal: Settled, contacts: OwnContacts): Settled {
  const allow = contacts.suggestions();
  const comments = [...proposal.comments];
  if (allow.length > 0)
    comments.push("Answers held contact details that look like your own. If they are, uncomment `allow`.");
  else comments.push("List your own public addresses and phone numbers under `allow`.");
  if (contacts.others) {
    comments.push(
      "Contact details that may be a customer's are not copied here; `spanproof gate` shows where they are.",
    );
  }
  return { ...proposal, comments, suggestedOptions: { allow: allow.length > 0 ? allow : ["support@example.com"] } };
}
