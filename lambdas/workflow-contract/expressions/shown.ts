import { quote } from "../../../core/pii/mask.js";
import type { Location } from "../../../core/scoring/outcome.js";
import { locate, type PlacedCall } from "../../../core/session/call-order.js";
import { count } from "../../../core/text/format.js";
import { asArray, isObject, isRounded } from "../../../core/values/json.js";
import { pointerSegment, valueAt } from "../../../core/values/value-path.js";
import type { Expression } from "./language.js";
import type { Named } from "./scope.js";
import type { SelectedValue } from "./selections.js";

const VALUES_SHOWN = 8;
const CALLS_SHOWN = 5;

/** The value, or `undefined` if it cannot be read: the expression then got by without it. */
function valueFor(scope: object, { keys }: SelectedValue): unknown {
  try {
    return valueAt(scope, keys);
  } catch {
    return undefined;
  }
}

/** The name of a whole number that was read and that JSON parsing may have rounded, so that two ids look equal. */
export function roundedIn({ readings }: Expression, scope: object): string | undefined {
  return readings.find((reading) => isRounded(valueFor(scope, reading)))?.keys.join(".");
}

function sizeOf(value: unknown): number {
  return isObject(value) ? Object.keys(value).length : (typeof value === "string" ? [...value] : asArray(value)).length;
}

function describe(reading: SelectedValue, value: unknown, named: Named): string {
  const path = reading.keys.join(".");
  if (reading.sized) return `size(${path}): ${sizeOf(value)}`;
  if (path === "calls") {
    const names = asArray(value).map((call) => valueAt(call, ["name"]));
    const latest = names.length > CALLS_SHOWN ? [count(names.length - CALLS_SHOWN, "call")] : [];
    return `calls: [${latest.concat(names.slice(-CALLS_SHOWN).map(String)).join(", ")}]`;
  }
  const isCall = Object.hasOwn(named, path) || (reading.keys[0] === "calls" && reading.keys.length === 2);
  // Path and value are masked as one text, because a key such as `password` is what marks its value as a secret.
  return quote(`${path}: ${JSON.stringify(isCall ? valueAt(value, ["name"]) : value)}`, path.length + 100);
}

/** `args.amount: 720.5, booking.result.cabin: "economy"`. */
export function valuesRead({ readings }: Expression, scope: object, named: Named): string {
  const shown = readings.flatMap((reading) => {
    const value = valueFor(scope, reading);
    return value === undefined ? [] : describe(reading, value, named);
  });
  return shown.slice(0, VALUES_SHOWN).join(", ");
}

function placeIn(placed: PlacedCall, [part, ...keys]: string[]): Location {
  if (part !== "args" && part !== "result") return locate(placed);
  const path = keys.map(pointerSegment).join("") || undefined;
  return { ...locate(placed), text: part === "args" ? "arguments" : "result", path };
}

/** Where the first value stands that an expression read of the call itself, and the first that it read elsewhere. */
export function placesRead(
  { readings }: Expression,
  scope: object,
  placed: PlacedCall,
  named: Named,
): Location & { evidence?: Location } {
  const read = readings.filter((reading) => valueFor(scope, reading) !== undefined).map(({ keys }) => keys);
  const own = read.find(([root]) => root === "args" || root === "result") ?? [];
  const others = read.flatMap(([root = "", ...keys]): Location[] => {
    if (root === "user") return [{ traceId: placed.turn.traceId, text: "input" }];
    const find = Object.hasOwn(named, root) ? named[root] : undefined;
    return find ? [placeIn(find(placed), keys)] : [];
  });
  return { ...placeIn(placed, own), evidence: others[0] };
}
