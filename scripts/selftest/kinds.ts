import type { Evaluator } from "../../core/contract/contract.js";
import type { FaultKind, Site } from "../../core/faults/kind.js";
import type { Scorer } from "../../core/scoring/scorer.js";
import type { Session } from "../../core/session/session.js";
import { loadEveryScorer } from "../../lambdas/catalogue.js";

/** A kind of fault, tied to its scorer and to the contract's evaluators of that scorer. */
export interface BoundKind extends Omit<FaultKind, "sites"> {
  scorer: string;
  sites(session: Session): Site[];
}

function bound({ id: scorer, faults = [] }: Scorer, evaluators: readonly Evaluator[]): BoundKind[] {
  const watchers = evaluators.map(({ name, level, code }) => Object.assign({}, code?.settings, { name, level }));
  return faults.map((kind) => ({ ...kind, scorer, sites: (session) => kind.sites(session, watchers) }));
}

/** Every kind of fault, in the order of the report. Those of scorers that the contract lacks show what it misses. */
export async function faultKindsFor(evaluators: readonly Evaluator[]): Promise<BoundKind[]> {
  return (await loadEveryScorer()).flatMap((scorer) =>
    bound(
      scorer,
      evaluators.filter(({ code }) => code?.definition === scorer),
    ),
  );
}
