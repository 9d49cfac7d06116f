import type { Inspection } from "../../core/scoring/inspection.js";
import type { PlacedCall } from "../../core/session/call-order.js";
import { toolMatcher } from "../../core/session/tool-names.js";

/** Adds what it finds to the inspection, and says whether the session gave it anything to judge. */
export type Rule = (calls: readonly PlacedCall[], inspection: Inspection) => boolean;

/** Tools of which any one will do. */
export interface Alternatives {
  label: string;
  has(placed: PlacedCall): boolean;
}

export function alternatives(names: string | string[]): Alternatives {
  const list = [names].flat();
  const matchers = list.map(toolMatcher);
  return { label: list.join(" or "), has: ({ call }) => matchers.some((matches) => matches(call.name)) };
}
