import type { Drafting, Proposal } from "../../core/draft/proposal.js";
import { loadEveryScorer } from "../../lambdas/catalogue.js";

export interface Proposed extends Proposal {
  scorer: string;
}

/** Asks every built-in scorer what it would draft. */
export async function gatherProposals(ask: (drafting: Drafting) => Proposal[] | undefined): Promise<Proposed[]> {
  return (await loadEveryScorer()).flatMap(({ id: scorer, draft }) =>
    ((draft && ask(draft)) ?? []).map((proposal) => ({ ...proposal, scorer })),
  );
}
