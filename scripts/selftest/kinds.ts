import type { Evaluator } from "../../core/contract/contract.js";
import type { FaultKind, Site } from "../../core/faults/kind.js";
import { mask } from "../../core/pii/mask.js";
import { plainCopier } from "../../core/scoring/plain.js";
import type { Scorer } from "../../core/scoring/scorer.js";
import type { Session } from "../../core/session/session.js";
import { messageOf } from "../../core/text/format.js";
import { groupBy } from "../../core/values/group.js";
import { loadEveryScorer } from "../../lambdas/catalogue.js";
import { InputError } from "../errors.js";

/** A kind of fault, tied to its scorer and to the contract's evaluators of that scorer. */
export interface BoundKind extends Omit<FaultKind, "sites"> {
  scorer: string;
  sites(session: Session): Site[];
}

function bound({ id: scorer, faults = [] }: Scorer, evaluators: readonly Evaluator[]): BoundKind[] {
  const watchers = evaluators.map(({ name, level, code }) =>
    Object.assign({}, code?.settings, { name, level, settings: code?.settings }),
  );
  return faults.map((kind) => ({ ...kind, scorer, sites: (session) => kind.sites(session, watchers) }));
}

/** A user's code plants in plain data of its own, so that it cannot change the session that other faults go into. */
function guarded(kind: BoundKind, file: string): BoundKind {
  const attempt = <T>(step: () => T): T => {
    try {
      return step();
    } catch (error) {
      throw new InputError(`${file}: the fault ${kind.id} could not be planted: ${mask(messageOf(error))}`, {
        cause: error,
      });
    }
  };
  const sitesIn = (session: Session) => attempt(() => kind.sites(plainCopier()(session)));
  return {
    ...kind,
    sites: (session) =>
      sitesIn(session).map(({ subject }, at) => ({
        subject,
        plant() {
          const site = sitesIn(session)[at];
          return attempt(() => site?.plant());
        },
      })),
  };
}

/**
 * Every kind of fault, in the order of the report. Those of built-in scorers that the contract lacks show what it misses,
 * and those of its custom scorers come last.
 */
export async function faultKindsFor(evaluators: readonly Evaluator[]): Promise<BoundKind[]> {
  const builtIn = (await loadEveryScorer()).flatMap((scorer) =>
    bound(
      scorer,
      evaluators.filter(({ code }) => code?.definition === scorer),
    ),
  );
  const custom = [...groupBy(evaluators, ({ code }) => code?.file)].flatMap(([file, sharing]) => {
    const scorer = sharing[0].code?.definition;
    return file && scorer ? bound(scorer, sharing).map((kind) => guarded(kind, file)) : [];
  });
  return [...builtIn, ...custom];
}
