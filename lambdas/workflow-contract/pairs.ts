import { contentGap } from "../../core/scoring/inspection.js";
import { endedBefore, type PlacedCall, succeeded } from "../../core/session/call-order.js";
import type { RuleOptions } from "./options.js";
import { better, type Direction, demand } from "./partner.js";
import type { Alternatives, Demand } from "./rule.js";
import { bindings, missingArgument, roundedGap, unreadableGap } from "./same.js";

const CODES = { before: "missing-predecessor", after: "missing-follow-up" };

/** The best partner for each value of `same`, the best whose arguments cannot be read, and the best of all. */
function partnersAmong(calls: readonly PlacedCall[], side: Direction, theirs: ReturnType<typeof bindings>["theirs"]) {
  const partners = new Map<string, PlacedCall>();
  let unreadable: PlacedCall | undefined;
  for (const placed of calls) {
    const key = theirs(placed)?.key;
    if (key !== undefined) partners.set(key, better(side, partners.get(key), placed));
    else if (succeeded(placed)) unreadable = better(side, unreadable, placed);
  }
  const anyPartner = [...partners.values()].reduce((held, one) => better(side, held, one), unreadable);
  return { partners, unreadable, anyPartner };
}

/** `requires` or `followedBy`: each covered call needs a call of `other` on one side of it. */
export function pairDemand(side: Direction, other: Alternatives, same: RuleOptions["same"]): Demand {
  const { ours, theirs } = bindings(side, same);

  return ({ covered, history: { calls } }, inspection) => {
    // In `{tool: "*", requires: login}`, login itself needs no login. A call that failed leaves nothing to follow up.
    const subjects = covered.filter(
      (placed) => !other.has(placed) && (side === "before" || placed.call.error === undefined),
    );
    if (subjects.length === 0) return false;

    const { partners, unreadable, anyPartner } = partnersAmong(calls.filter(other.has), side, theirs);
    const mayServe = (partner: PlacedCall | undefined, placed: PlacedCall): partner is PlacedCall =>
      partner !== undefined &&
      succeeded(partner) &&
      (side === "before" ? endedBefore(partner, placed) : endedBefore(placed, partner)) !== false;

    for (const placed of subjects) {
      const bound = ours(placed);
      if (!bound) {
        // Whatever its arguments were, the call is in breach if no partner at all is on the right side.
        if (mayServe(anyPartner, placed)) inspection.gaps.push(contentGap("arguments", placed));
        else demand(placed, anyPartner, { side, code: CODES[side], wanted: () => other.label }, inspection);
      } else if (bound.missing !== undefined) {
        inspection.findings.push(missingArgument(bound.missing, placed, other.label));
      } else {
        const doubt = mayServe(unreadable, placed) ? unreadableGap(unreadable) : undefined;
        const wanted = () => other.label + bound.describe();
        demand(placed, partners.get(bound.key), { side, code: CODES[side], wanted, doubt }, inspection);
        if (bound.rounded !== undefined) inspection.gaps.push(roundedGap(bound.rounded, placed));
      }
    }
    return true;
  };
}
