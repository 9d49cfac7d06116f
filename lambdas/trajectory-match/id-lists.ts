import { canonicalJson } from "../../core/values/canonical-json.js";
import { asArray, isObject } from "../../core/values/json.js";

const NAMES_IDS = /(?:^|[_-])ids$|[a-z]I[dD]s$/;

/**
 * The arguments with their lists of ids in the order of the expected ones, if they hold the same items. Lists of one
 * length move together, since `item_ids` and `new_item_ids` pair up by position.
 */
export function withIdsOrderedAs(actual: unknown, wanted: unknown): unknown {
  if (!isObject(actual) || !isObject(wanted)) return actual;
  const ordered = { ...actual };
  for (const key of Object.keys(wanted).filter((name) => NAMES_IDS.test(name))) {
    const { length } = asArray(wanted[key]);
    const columns = Object.keys(wanted).filter((name) => length > 1 && asArray(wanted[name]).length === length);
    if (columns.some((name) => asArray(actual[name]).length !== length)) continue;
    const rowsOf = (args: typeof wanted) =>
      Array.from({ length }, (_, at) => canonicalJson(columns.map((name) => asArray(args[name])[at]))).sort();
    if (canonicalJson(rowsOf(actual)) !== canonicalJson(rowsOf(wanted))) continue;
    for (const name of columns) ordered[name] = wanted[name];
  }
  return ordered;
}
