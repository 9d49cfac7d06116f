import { quote } from "../../core/pii/mask.js";
import { contentGap } from "../../core/scoring/inspection.js";
import { endedBefore, locate, type PlacedCall, succeeded } from "../../core/session/call-order.js";
import { nameCall } from "../../core/text/format.js";
import { canonicalJson } from "../../core/values/canonical-json.js";
import { isObject } from "../../core/values/json.js";
import { pathKeys, valueAt } from "../../core/values/value-path.js";
import type { RuleOptions } from "./options.js";
import { better, demand, type Side } from "./partner.js";
import type { Alternatives, Rule } from "./rule.js";

const CODES = { before: "missing-predecessor", after: "missing-follow-up" };

/** `requires` or `followedBy`: each call of `tool` needs a call of `other` on one side of it. */
export function pairRule(tool: Alternatives, side: Side, other: Alternatives, same: RuleOptions["same"] = []): Rule {
  const names = isObject(same) ? Object.entries(same) : [same].flat().map((name) => [name, name] as const);
  const ours = binding(names.map(([name]) => name));
  const theirs = binding(
    names.map(([, name]) => name),
    { orResult: side === "before" },
  );

  return (calls, inspection) => {
    // In `{tool: "*", requires: login}`, login itself needs no login. A call that failed leaves nothing to follow up.
    const subjects = calls.filter(
      (placed) => tool.has(placed) && !other.has(placed) && (side === "before" || placed.call.error === undefined),
    );
    if (subjects.length === 0) return false;

    const partners = new Map<string, PlacedCall>();
    let unreadable: PlacedCall | undefined;
    for (const placed of calls.filter(other.has)) {
      const key = theirs(placed)?.key;
      if (key !== undefined) partners.set(key, better(side, partners.get(key), placed));
      else if (succeeded(placed)) unreadable = better(side, unreadable, placed);
    }
    const anyPartner = [...partners.values()].reduce((held, one) => better(side, held, one), unreadable);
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
        const message = `${nameCall(placed.call)} has no argument ${bound.missing} to compare with ${other.label}`;
        inspection.findings.push({ code: "missing-argument", message, ...locate(placed) });
      } else {
        const doubt = mayServe(unreadable, placed)
          ? contentGap(isObject(unreadable.call.arguments) ? "result" : "arguments", unreadable)
          : undefined;
        const wanted = () => other.label + bound.describe();
        demand(placed, partners.get(bound.key), { side, code: CODES[side], wanted, doubt }, inspection);
        if (bound.rounded === undefined) continue;
        const message = `${bound.rounded} of ${nameCall(placed.call)} is too large a number to compare; send it as text`;
        inspection.gaps.push({ code: "NUMBER_TOO_LARGE", message });
      }
    }
    return true;
  };
}

/**
 * Reads the named arguments of a call, or gives `undefined` if they are not on record. `orResult` is for a predecessor,
 * which often looks up the id that the later call uses.
 */
function binding(names: string[], { orResult = false } = {}) {
  const paths = names.map(pathKeys);
  return ({ call }: PlacedCall) => {
    if (names.length > 0 && (call.arguments === undefined || typeof call.arguments === "string")) return undefined;
    const values = paths.map(
      (path) => valueAt(call.arguments, path) ?? (orResult ? valueAt(call.result, path) : null) ?? null,
    );
    if (orResult && values.includes(null) && call.result === undefined) return undefined;
    const shown = (name: string, index: number) => quote(`${name}: ${JSON.stringify(values[index])}`, 80);
    return {
      // Tools disagree on whether an id is 42 or "42".
      key: canonicalJson(values.map((value) => (typeof value === "number" ? String(value) : value))),
      missing: names[values.indexOf(null)],
      // JSON.parse rounds past 2^53, so two such ids can look equal.
      rounded: names[values.findIndex((value) => Number.isInteger(value) && !Number.isSafeInteger(value))],
      describe: () => (names.length === 0 ? "" : ` with ${names.map(shown).join(" and ")}`),
    };
  };
}
