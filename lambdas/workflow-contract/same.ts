import { quote } from "../../core/pii/mask.js";
import { contentGap } from "../../core/scoring/inspection.js";
import type { Finding } from "../../core/scoring/outcome.js";
import { locate, type PlacedCall } from "../../core/session/call-order.js";
import type { Gap } from "../../core/session/session.js";
import { nameCall } from "../../core/text/format.js";
import { canonicalJson } from "../../core/values/canonical-json.js";
import { isObject, isRounded } from "../../core/values/json.js";
import { pathKeys, valueAt } from "../../core/values/value-path.js";
import type { RuleOptions } from "./options.js";
import type { Direction } from "./partner.js";

/** Reads what `same` names: `ours` from the call that is judged, and `theirs` from a call on that side of it. */
export function bindings(side: Direction, same: RuleOptions["same"] = []) {
  const names = isObject(same) ? Object.entries(same) : [same].flat().map((name) => [name, name] as const);
  return {
    ours: binding(names.map(([name]) => name)),
    theirs: binding(
      names.map(([, name]) => name),
      { orResult: side === "before" },
    ),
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
      rounded: names[values.findIndex(isRounded)],
      describe: () => (names.length === 0 ? "" : ` with ${names.map(shown).join(" and ")}`),
    };
  };
}

/** Why `theirs` could not read a call. */
export function unreadableGap(placed: PlacedCall): Gap {
  return contentGap(isObject(placed.call.arguments) ? "result" : "arguments", placed);
}

export function roundedGap(name: string, { call }: PlacedCall): Gap {
  const message = `${name} of ${nameCall(call)} is too large a number to compare; send it as text`;
  return { code: "NUMBER_TOO_LARGE", message };
}

export function missingArgument(name: string, placed: PlacedCall, other: string): Finding {
  const message = `${nameCall(placed.call)} has no argument ${name} to compare with ${other}`;
  return { code: "missing-argument", message, ...locate(placed) };
}
