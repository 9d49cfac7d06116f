import type { PlacedCall } from "../../core/session/call-order.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { canonicalJson } from "../../core/values/canonical-json.js";
import { isObject } from "../../core/values/json.js";
import type { Settings } from "./index.js";

/** An expected call. Equal entries of the list share one object. */
export interface Step {
  label: string;
  /** Indexes of the calls that fit, rising, whether they succeeded or not. */
  attempts: number[];
  /** Those of `attempts` that can stand for the step. */
  candidates: number[];
  /** A call of the right tool whose arguments are needed and were not recorded. */
  unreadable?: PlacedCall;
}

export function stepsOf(
  expected: Readonly<NonNullable<Settings["expected"]>>,
  calls: readonly PlacedCall[],
  counts: (placed: PlacedCall) => boolean,
): Step[] {
  const known = new Map<string, Step>();
  return expected.map((given) => {
    const { tool, arguments: wanted } = typeof given === "string" ? { tool: given, arguments: undefined } : given;
    const label = wanted ? `${tool} with ${canonicalJson(wanted)}` : tool;
    const shared = known.get(label);
    if (shared) return shared;
    const step: Step = { label, attempts: [], candidates: [] };
    known.set(label, step);
    const matches = toolMatcher(tool);
    for (const [index, placed] of calls.entries()) {
      if (!matches(placed.call.name)) continue;
      if (wanted && placed.call.arguments === undefined) step.unreadable ??= placed;
      if (wanted && !holds(placed.call.arguments, wanted)) continue;
      step.attempts.push(index);
      if (counts(placed)) step.candidates.push(index);
    }
    return step;
  });
}

function holds(actual: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    return (
      Array.isArray(actual) && actual.length === wanted.length && wanted.every((item, i) => holds(actual[i], item))
    );
  }
  if (!isObject(wanted)) return actual === wanted;
  return isObject(actual) && Object.entries(wanted).every(([key, value]) => holds(actual[key], value));
}
