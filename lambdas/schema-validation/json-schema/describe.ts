import { quote } from "../../../core/pii/mask.js";
import { count } from "../../../core/text/format.js";
import { isObject } from "../../../core/values/json.js";
import type { SchemaFault } from "./faults.js";

const CAUSES_SHOWN = 3;

/** `/price: "189.20" must be of type number`. */
export function describeFault({ path, value, problem, causes }: SchemaFault): string {
  // Path and value are masked as one text, because a key such as `password` is what marks its value as a secret.
  const subject = quote([path, show(value)].filter(Boolean).join(": "));
  if (!causes) return `${subject} ${problem}`;
  const reasons = causes.map((cause) => (cause.path ? describeFault({ ...cause, causes: undefined }) : cause.problem));
  return `${subject} ${problem} (${[...new Set(reasons)].slice(0, CAUSES_SHOWN).join(", or ")})`;
}

function show(value: unknown): string | undefined {
  if (Array.isArray(value)) return `a list of ${count(value.length, "item")}`;
  return isObject(value) ? "an object" : JSON.stringify(value);
}
