import { Observations } from "../../core/draft/observations.js";
import type { Reading } from "../../core/gate/report.js";
import type { Conversation } from "../../core/session/endings.js";
import { contractOf } from "../contract/load.js";
import { IncompleteError, InputError } from "../errors.js";
import { localBackend } from "../gate/backend.js";
import { attemptUntilWhole, type SessionSource, type Sessions, withEndings } from "../input/source.js";
import { unreadOf } from "../reports/text-reading.js";
import { contractValue } from "./contract-text.js";
import { EndingsSeen } from "./endings.js";
import type { Proposed } from "./proposals.js";
import { gatherProposals } from "./proposals.js";
import { type Settled, settle } from "./settle.js";
import { Trial } from "./trial.js";

export interface ContractDraft {
  proposals: Settled[];
  conversation?: Conversation;
  reading: Reading;
}

async function observe(sessions: Sessions) {
  const seen = new Observations();
  const endings = new EndingsSeen();
  for await (const { session } of sessions) {
    seen.add(session);
    endings.add(session);
  }
  return { seen, conversation: endings.draft() };
}

/** Scores the sessions with each proposal as it would be read back from the file, and with its fallback. */
async function tryOut(proposals: readonly Proposed[], source: SessionSource, conversation?: Conversation) {
  const candidates = proposals
    .filter(({ off }) => off === undefined)
    .flatMap((proposal) => [
      { proposal, entry: proposal },
      ...(proposal.fallback
        ? [{ proposal, entry: { ...proposal, name: `${proposal.name}-looser`, options: proposal.fallback } }]
        : []),
    ]);
  const { evaluators } = await contractOf(contractValue({ proposals: candidates.map(({ entry }) => entry) }));
  const scorers = await Promise.all(evaluators.map((evaluator) => localBackend.scorerFor(evaluator)));

  const { result } = await attemptUntilWhole(await source(), async (sessions) => {
    const trials = candidates.map(({ proposal }, at) => ({
      proposal,
      trial: new Trial(proposal, evaluators[at]?.traits.graveCodes),
    }));
    for await (const loaded of withEndings(sessions, conversation)) {
      const results = await Promise.all(scorers.map((score) => score(loaded)));
      for (const [at, { trial }] of trials.entries()) trial.add(loaded.session, results[at] ?? []);
    }
    return trials;
  });
  return result;
}

/** Reads the source twice: to propose evaluators, and to keep only what its sessions pass. */
export async function draftFrom(source: SessionSource): Promise<ContractDraft> {
  const { result, reading } = await attemptUntilWhole(await source(), observe);
  const { seen, conversation } = result;
  // A draft is never overwritten, so one made from part of the input would be in the way of the right one.
  if (reading.broken.length > 0) throw new InputError([...unreadOf(reading), "nothing was written"].join("\n"));
  if (reading.turns === 0) {
    throw new IncompleteError([...unreadOf(reading), "no agent run was read, so nothing was written"].join("\n"));
  }
  const proposed = await gatherProposals((drafting) => drafting.propose(seen));
  const trials = await tryOut(proposed, source, conversation);
  const settled = proposed.flatMap((proposal) => {
    const own = trials.filter((one) => one.proposal === proposal).map(({ trial }) => trial);
    return settle(proposal, own, reading.sessions) ?? [];
  });
  const proposals = settled.filter(({ needs }) => needs === undefined || settled.some(({ name }) => name === needs));
  return { proposals, conversation, reading };
}
