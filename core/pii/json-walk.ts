import { isObject } from "../values/json.js";
import { ownLabelOf, WRAPPER } from "./columns.js";

/** Rewrites one string, number or key. `keys` are the nearest keys around it, outermost first. */
export type Rewrite = (leaf: string | number, keys: readonly string[]) => string | number;

/** A copy of a JSON value with every string, number and key rewritten. */
export function rewriteJson(value: unknown, rewrite: Rewrite, keys: readonly string[] = []): unknown {
  if (typeof value === "string" || typeof value === "number") return rewrite(value, keys);
  if (Array.isArray(value)) return value.map((item) => rewriteJson(item, rewrite, keys));
  if (!isObject(value)) return value;
  const label = ownLabelOf(value);
  const copy = new Map<string, unknown>();
  for (const [key, item] of Object.entries(value)) {
    const inner = WRAPPER.test(key) ? (label === undefined ? keys : [label]) : [...keys.slice(-1), key];
    const name = String(rewrite(key, []));
    let unique = name;
    // Two keys may be masked alike, and neither entry may be lost.
    if (copy.has(name)) unique = `${name} ${copy.size + 1}`;
    copy.set(unique, rewriteJson(item, rewrite, inner));
  }
  return Object.fromEntries(copy);
}
