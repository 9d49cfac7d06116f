import { isObject, type JsonObject } from "../json.js";
import { count } from "../text/format.js";
import { pointerSegment } from "../value-path.js";
import type { SchemaNode } from "./node.js";
import { attempt, type Compile, every, type Faults, merge, type Rule, sizeRule } from "./rule.js";

export function objectRule(node: SchemaNode, compile: Compile): Rule<JsonObject> | undefined {
  const { required, propertyNames, dependentRequired = {}, dependentSchemas = {} } = node;
  const hasMembers = (node.properties ?? node.patternProperties ?? node.additionalProperties) !== undefined;
  return every<JsonObject>([
    tagsRule(node, compile),
    required && requiredRule(required, "is missing"),
    hasMembers && membersRule(node, compile),
    sizeRule(
      "Properties",
      (n) => count(n, "property", "properties"),
      [node.minProperties, node.maxProperties],
      (object) => Object.keys(object).length,
    ),
    propertyNames !== undefined && namesRule(compile(propertyNames)),
    ...Object.entries(dependentRequired).map(([key, names]) =>
      whenPresent(key, requiredRule(names, `is missing, and "${key}" needs it`)),
    ),
    ...Object.entries(dependentSchemas).map(([key, schema]) => whenPresent(key, compile(schema))),
  ]);
}

/**
 * While trying an alternative, looks at constant properties first. A tagged union then turns the wrong branches away
 * before it descends into them, and can say which branch was meant.
 */
function tagsRule({ properties = {} }: SchemaNode, compile: Compile): Rule<JsonObject> | undefined {
  const tags = Object.entries(properties).filter(
    ([, schema]) => isObject(schema) && ("const" in schema || schema.enum),
  );
  if (tags.length === 0) return undefined;
  const rule = membersRule({ properties: Object.fromEntries(tags) }, compile);
  return (object, run) => (run.exhaustive ? undefined : rule(object, run));
}

function requiredRule(names: string[], problem: string): Rule<JsonObject> {
  return (object) => {
    let faults: Faults;
    for (const name of names) {
      if (!Object.hasOwn(object, name)) faults = merge(faults, [{ path: "", keyword: "required", problem }], name);
    }
    return faults;
  };
}

function whenPresent(key: string, rule: Rule<JsonObject>): Rule<JsonObject> {
  return (object, run, evaluated) => (Object.hasOwn(object, key) ? rule(object, run, evaluated) : undefined);
}

function membersRule(node: SchemaNode, compile: Compile): Rule<JsonObject> {
  const { properties = {}, patternProperties = {}, additionalProperties } = node;
  const named = new Map(Object.entries(properties).map(([key, schema]) => [key, compile(schema)]));
  const patterned = Object.entries(patternProperties).map(([source, schema]) => ({
    pattern: new RegExp(source, "u"),
    rule: compile(schema),
  }));
  const other = additionalProperties === undefined ? undefined : compile(additionalProperties);
  const ruleFor =
    patterned.length === 0
      ? (key: string) => named.get(key)
      : (key: string) => every([named.get(key), ...patterned.map(({ pattern, rule }) => pattern.test(key) && rule)]);

  return (object, run, evaluated) => {
    let faults: Faults;
    for (const key in object) {
      const rule = ruleFor(key) ?? other;
      if (!rule) continue;
      evaluated?.add(key);
      const found = rule(object[key], run);
      if (!found) continue;
      faults = merge(faults, found, key);
      if (!run.exhaustive) break;
    }
    return faults;
  };
}

function namesRule(rule: Rule): Rule<JsonObject> {
  return (object, run) => {
    let faults: Faults;
    for (const key in object) {
      const fault = attempt(rule, key, run);
      if (!fault) continue;
      const problem = `has a name that ${fault.problem}`;
      faults = merge(faults, [{ path: pointerSegment(key), keyword: "propertyNames", problem }]);
    }
    return faults;
  };
}
