import { count } from "../../core/text/format.js";
import type { Proposed } from "./proposals.js";
import type { Trial } from "./trial.js";

/** A check that objects to more of the user's own sessions than this does not suit the agent. */
const MOST_TOLERATED = 0.2;
/** What fewer sessions than this called for may well be absent from the next run. */
const STEADY = 10;

/** A proposal after it was scored, with the trial of the options that it ended up with. */
export interface Settled extends Proposed {
  trial?: Trial;
}

const alarmShare = ({ alarms, passes }: Trial) => alarms.count / (alarms.count + passes || 1);

/** Loosens or switches off a proposal that objects to too much, and points the rest at a baseline. Gives nothing if it has no use. */
export function settle(proposal: Proposed, trials: readonly Trial[], sessions: number): Settled | undefined {
  const [first, looser] = trials;
  if (!first) return proposal;
  if (first.sessions === 0 && proposal.occasional) return undefined;
  const fallsBack = looser !== undefined && alarmShare(first) > MOST_TOLERATED && alarmShare(looser) <= MOST_TOLERATED;
  const trial = fallsBack ? looser : first;
  const advice = trial.advisor?.advice();
  const settled = {
    ...proposal,
    options: fallsBack ? proposal.fallback : proposal.options,
    comments: [...proposal.comments, ...(advice?.comments ?? [])],
    suggestedOptions: advice?.suggestedOptions ?? proposal.suggestedOptions,
    trial,
  };
  const { passes, alarms, errors } = trial;
  const results = passes + alarms.count + errors.count;
  const failed = `${alarms.count} of ${count(passes + alarms.count, "result")} failed`;
  const unjudged = `${errors.count} of ${count(results, "result")} could not be evaluated`;
  if (alarmShare(trial) > MOST_TOLERATED) return { ...settled, off: failed };
  if (errors.count > results * MOST_TOLERATED) return { ...settled, off: unjudged };

  const gate: Proposed["gate"] = {};
  const comments = [...settled.comments];
  const failures = alarms.count + trial.faults.count;
  if (trial.grave > 0) {
    comments.push(`${count(trial.grave, "result")} failed in a way that no baseline excuses. Fix or waive each.`);
  }
  if (failures > trial.grave) {
    gate.failOn = "new";
    comments.push(
      `${failures} of ${count(passes + failures, "result")} failed when this was drafted. Fix them, or save a report ` +
        "and give it to `gate --baseline`: only new failures then stop the gate.",
    );
  }
  if (errors.count > 0) {
    gate.maxErrors = errors.count;
    comments.push(`${unjudged} when this was drafted.`);
  }
  if (
    trial.sessions < STEADY &&
    (proposal.occasional || (trial.sessions < sessions && !proposal.appliesToEverySession))
  ) {
    gate.minScored = 0;
  }
  return { ...settled, comments, gate: Object.keys(gate).length > 0 ? gate : undefined };
}
