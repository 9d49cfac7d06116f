import { heldIn } from "../../core/pii/held.js";
import { identityOf } from "../../core/pii/same.js";
import type { HeldValue, PiiValue } from "../../core/pii/types.js";
import type { Location } from "../../core/scoring/outcome.js";
import type { Turn } from "../../core/session/session.js";
import { memoByObject } from "../../core/values/memo.js";

const firstReturnedOf = memoByObject((values: readonly HeldValue[]): Map<string, HeldValue> => {
  const returned = values.filter(({ origin }) => origin);
  return new Map(returned.toReversed().map((value) => [identityOf(value), value]));
});

/** Where a result or a retrieved document first held the value, if one did. */
export function originOf(found: PiiValue, turns: readonly Turn[]): Location | undefined {
  return firstReturnedOf(heldIn(turns).valuesLike(found.type)).get(identityOf(found))?.origin?.();
}
