import type { Evaluator } from "../../core/contract/contract.js";
import type { Planted } from "../../core/faults/kind.js";
import type { BoundKind } from "./kinds.js";
import type { Reaction } from "./reaction.js";
import type { FaultTrial } from "./report.js";

type Reacted = Reaction & { evaluator: Evaluator };
type Judgement = Pick<FaultTrial, "outcome" | "knownLimit" | "caughtBy" | "missedBy">;

/** What became of a fault, or nothing if an evaluator that should catch it could not tell. */
export function judge(fault: BoundKind, { owners, knownLimit }: Planted, reactions: Reacted[]): Judgement | undefined {
  const catches = ({ kind, evaluator }: Reacted) =>
    fault.hidesEvidence ? kind !== "passes" && kind !== "tolerates" && !evaluator.gate.advisory : kind === "blocks";
  // A scorer that objects to its own kind of fault has shown that it watches there.
  const isDue = ({ kind, evaluator }: Reacted) =>
    owners.some(({ name }) => name === evaluator.name) ||
    (evaluator.scorer === fault.scorer && (kind === "tolerates" || kind === "blocks"));
  const earnsCredit = (reacted: Reacted) => {
    const { scorer, code, traits } = reacted.evaluator;
    // A comparison with a golden case fails on any change at all, and guards nothing in other sessions.
    const helps = fault.alsoBy?.includes(scorer) && !traits.needsGroundTruth;
    return fault.hidesEvidence || isDue(reacted) || code?.file !== undefined || helps;
  };

  const due = reactions.filter(isDue);
  const missed = due.some(catches) ? [] : due;
  if (missed.some(({ kind }) => kind === "errs")) return undefined;
  const caught = reactions.filter((reacted) => catches(reacted) && earnsCredit(reacted));
  const outcome = missed.length > 0 ? "survived" : caught.length > 0 ? "caught" : "not-covered";
  return {
    outcome,
    knownLimit: outcome === "not-covered" ? knownLimit : undefined,
    caughtBy: caught.map(({ evaluator, said }) => ({ evaluator: evaluator.name, explanation: said })),
    missedBy: missed.map(({ evaluator, kind, said }) => ({
      evaluator: evaluator.name,
      noticed: kind === "tolerates",
      reason: kind === "tolerates" ? said : "it found nothing wrong",
    })),
  };
}
