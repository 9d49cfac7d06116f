import type { PlacedCall } from "../../core/call-order.js";
import type { Finding } from "../../core/outcome.js";
import type { Gap } from "../../core/session.js";
import { toolMatcher } from "../../core/tool-names.js";

export interface Report {
  findings: Finding[];
  /** What kept a call from being judged. */
  gaps: Gap[];
}

/** Adds what it finds to the report, and says whether the session gave it anything to judge. */
export type Rule = (calls: readonly PlacedCall[], report: Report) => boolean;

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
