import type { Inspection } from "../../core/scoring/inspection.js";
import type { PlacedCall } from "../../core/session/call-order.js";
import { anyToolMatcher } from "../../core/session/tool-names.js";
import { memoByName } from "../../core/values/memo.js";
import type { Conditions } from "./conditions.js";
import type { History } from "./history.js";

/** Adds what it finds to the inspection, and says whether the session gave it anything to judge. */
export type Rule = (history: History, inspection: Inspection) => boolean;

/** The calls that a rule is about. */
export interface Subjects {
  covered: readonly PlacedCall[];
  /** For how many more calls `when` could not be told. */
  undecided: number;
  history: History;
  conditions: Conditions;
}

/** One thing that a rule asks of its calls. It reports as a `Rule` does. */
export type Demand = (subjects: Subjects, inspection: Inspection) => boolean;

/** Tools of which any one will do. */
export interface Alternatives {
  label: string;
  has(placed: PlacedCall): boolean;
}

export function alternatives(names: string | string[]): Alternatives {
  const list = [names].flat();
  const isListed = memoByName(anyToolMatcher(list));
  return { label: list.join(" or "), has: ({ call }) => isListed(call.name) };
}
