import { heldIn } from "../../core/pii/held.js";
import { identityOf } from "../../core/pii/same.js";
import type { HeldValue, PiiValue } from "../../core/pii/types.js";
import type { Location } from "../../core/scoring/outcome.js";
import type { Turn } from "../../core/session/session.js";

const bySession = new WeakMap<readonly Turn[], Map<string, HeldValue>>();

/** Where a result or a retrieved document first held the value, if one did. */
export function originOf(found: PiiValue, turns: readonly Turn[]): Location | undefined {
  let first = bySession.get(turns);
  if (!first) {
    const returned = heldIn(turns).values.filter(({ origin }) => origin);
    first = new Map(returned.toReversed().map((value) => [identityOf(value), value]));
    bySession.set(turns, first);
  }
  return first.get(identityOf(found))?.origin?.();
}
