import { canonicalJson } from "../canonical-json.js";
import { count } from "../text/format.js";
import type { Schema, SchemaNode } from "./node.js";
import { attempt, type Compile, every, type Faults, merge, type Rule, sizeRule } from "./rule.js";

export function arrayRule(node: SchemaNode, compile: Compile): Rule<unknown[]> | undefined {
  const { prefixItems, items, contains } = node;
  return every<unknown[]>([
    sizeRule(
      "Items",
      (n) => count(n, "item"),
      [node.minItems, node.maxItems],
      (list) => list.length,
    ),
    (prefixItems !== undefined || items !== undefined) && itemsRule(prefixItems ?? [], items, compile),
    contains !== undefined && containsRule(compile(contains), node),
    node.uniqueItems && unique,
  ]);
}

function itemsRule(prefixItems: Schema[], items: Schema | undefined, compile: Compile): Rule<unknown[]> {
  const prefix = prefixItems.map(compile);
  const rest = items === undefined ? undefined : compile(items);
  return (list, run, evaluated) => {
    let faults: Faults;
    for (let index = 0; index < list.length; index++) {
      const rule = index < prefix.length ? prefix[index] : rest;
      if (!rule) break;
      evaluated?.add(index);
      const found = rule(list[index], run);
      if (!found) continue;
      faults = merge(faults, found, index);
      if (!run.exhaustive) break;
    }
    return faults;
  };
}

function containsRule(rule: Rule, { minContains = 1, maxContains = Infinity }: SchemaNode): Rule<unknown[]> {
  return (list, run, evaluated) => {
    let matches = 0;
    for (const [index, item] of list.entries()) {
      if (attempt(rule, item, run)) continue;
      matches++;
      evaluated?.add(index);
    }
    if (matches >= minContains && matches <= maxContains) return undefined;
    const limit = matches < minContains ? `at least ${minContains}` : `at most ${maxContains}`;
    const problem = `must have ${limit} matching "contains", not ${matches}`;
    return [{ path: "", keyword: "contains", value: list, problem }];
  };
}

function unique(list: unknown[]): Faults {
  const firstAt = new Map<string, number>();
  for (const [index, value] of list.entries()) {
    const key = canonicalJson(value);
    const first = firstAt.get(key);
    if (first !== undefined)
      return [{ path: `/${index}`, keyword: "uniqueItems", value, problem: `repeats item ${first}` }];
    firstAt.set(key, index);
  }
  return undefined;
}
