import type { PlacedCall } from "../../core/call-order.js";

export type Group = [PlacedCall, ...PlacedCall[]];

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy(calls: readonly PlacedCall[], keyOf: (placed: PlacedCall) => string): Map<string, Group> {
  const groups = new Map<string, Group>();
  for (const placed of calls) {
    const key = keyOf(placed);
    const group = groups.get(key);
    if (group) group.push(placed);
    else groups.set(key, [placed]);
  }
  return groups;
}
