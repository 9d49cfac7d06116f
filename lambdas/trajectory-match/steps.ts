import { quote } from "../../core/pii/mask.js";
import type { PlacedCall } from "../../core/session/call-order.js";
import type { ExpectedCall } from "../../core/session/session.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { canonicalJson } from "../../core/values/canonical-json.js";
import { isObject } from "../../core/values/json.js";
import { pointerSegment, valueAt } from "../../core/values/value-path.js";
import { withIdsOrderedAs } from "./id-lists.js";

/** An expected call. Equal entries of the list share one object. */
export interface ExpectedStep {
  label: string;
  tool: string;
  wanted?: unknown;
  /** Indexes of the calls that fit, rising, whether they succeeded or not. */
  attempts: number[];
  /** Those of `attempts` that can stand for the step. */
  candidates: number[];
  /** A call of the right tool whose arguments are needed and were not recorded. */
  unreadable?: PlacedCall;
}

export function stepsOf(
  expected: readonly ExpectedCall[],
  calls: readonly PlacedCall[],
  counts: (placed: PlacedCall) => boolean,
  isAnyOrder: boolean,
): ExpectedStep[] {
  const known = new Map<string, ExpectedStep>();
  const fits = (args: unknown, wanted: unknown) =>
    differences(isAnyOrder ? withIdsOrderedAs(args, wanted) : args, wanted).length === 0;
  return expected.map((given) => {
    const { tool, arguments: wanted } = typeof given === "string" ? { tool: given, arguments: undefined } : given;
    const label = wanted ? `${tool} with ${canonicalJson(wanted)}` : tool;
    const shared = known.get(label);
    if (shared) return shared;
    const step: ExpectedStep = { label, tool, wanted, attempts: [], candidates: [] };
    known.set(label, step);
    const matches = toolMatcher(tool);
    for (const [index, placed] of calls.entries()) {
      if (!matches(placed.call.name)) continue;
      if (wanted && placed.call.arguments === undefined) step.unreadable ??= placed;
      if (wanted && !fits(placed.call.arguments, wanted)) continue;
      step.attempts.push(index);
      if (counts(placed)) step.candidates.push(index);
    }
    return step;
  });
}

/** A place where a call's arguments are not the expected ones. */
export interface Difference {
  path: string;
  actual: unknown;
  wanted: unknown;
}

/** Fields that `wanted` does not name are free. Lists must have the same length and order. */
export function differences(actual: unknown, wanted: unknown, path = ""): Difference[] {
  const alike = Array.isArray(wanted)
    ? Array.isArray(actual) && actual.length === wanted.length
    : isObject(wanted) && isObject(actual);
  if (!alike) return actual === wanted ? [] : [{ path, actual, wanted }];
  return Object.entries(Object(wanted)).flatMap(([key, value]) =>
    differences(valueAt(actual, [key]), value, path + pointerSegment(key)),
  );
}

/** `/cabin: "economy" where /cabin: "business" was expected`. The path stays by each value, to tell the mask what it is. */
export function describeDifference({ path, actual, wanted }: Difference): string {
  const shown = (value: unknown) => quote(`${path}: ${JSON.stringify(value)}`);
  return `${actual === undefined ? `no ${path}` : shown(actual)} where ${shown(wanted)} was expected`;
}
