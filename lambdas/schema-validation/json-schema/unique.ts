import { canonicalJson } from "../../../core/values/canonical-json.js";
import { isObject, type JsonObject } from "../../../core/values/json.js";
import { SUBSCHEMA_MAPS, SUBSCHEMAS } from "./keywords.js";

/** The message by which a refinement says that it stands for `uniqueItems`. */
export const NOT_UNIQUE = "uniqueItems";

/** The indexes of the items that equal an earlier one. */
export function repeatsIn(value: unknown): number[] {
  if (!Array.isArray(value)) return [];
  const seen = new Set<string>();
  return value.flatMap((item, index) => (seen.size === seen.add(canonicalJson(item)).size ? index : []));
}

/**
 * The schema with `uniqueItems` as a refinement. TypeBox compares hashes that ignore nesting, so it takes `[[1],2]` for
 * `[[1,2]]`, and it lists repeats in quadratic time.
 */
export function withExactUniqueness<S>(schema: S): S {
  if (Array.isArray(schema)) return schema.map(withExactUniqueness) as S;
  if (!isObject(schema)) return schema;
  const { uniqueItems, ...node }: JsonObject = schema;
  for (const [keyword, value] of Object.entries(node)) {
    if (SUBSCHEMAS.has(keyword)) node[keyword] = withExactUniqueness(value);
    else if (SUBSCHEMA_MAPS.has(keyword) && isObject(value)) {
      node[keyword] = Object.fromEntries(
        Object.entries(value).map(([key, child]) => [key, withExactUniqueness(child)]),
      );
    }
  }
  const refinement = { check: (value: unknown) => repeatsIn(value).length === 0, error: () => NOT_UNIQUE };
  return (uniqueItems ? { ...node, "~refine": [refinement] } : node) as S;
}
