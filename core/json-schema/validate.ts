import { canonicalJson } from "../canonical-json.js";
import { isObject } from "../json.js";
import { cut } from "../text/format.js";
import { arrayRule } from "./arrays.js";
import { logicRule } from "./logic.js";
import type { LinkedSchema, Schema, SchemaNode } from "./node.js";
import { objectRule } from "./objects.js";
import { assertion, type Compile, type Evaluated, every, type Fault, merge, type Rule } from "./rule.js";
import { numberRule, stringRule } from "./scalars.js";

const accept: Rule = () => undefined;
const reject: Rule = assertion("false", "is not allowed", () => false);

/**
 * Turns a schema into closures, once. Libraries that interpret the schema for each value are several times slower and
 * compare `uniqueItems` pairwise, and those that generate code spend the whole cold-start budget on it.
 */
export function validator(linked: LinkedSchema): (value: unknown) => Fault[] {
  const follow =
    (target: number, anchor?: string): Rule =>
    (value, run, evaluated) =>
      (rules[(anchor === undefined ? target : run.anchors[anchor]) ?? target] ?? reject)(value, run, evaluated);

  const compile = (schema: Schema): Rule => {
    if (typeof schema === "boolean") return schema ? accept : reject;
    const { $ref, $dynamicRef, anchors } = schema;
    const keywords = every([
      typedRule(schema, compile),
      schema.enum && choiceRule("enum", schema.enum),
      "const" in schema && choiceRule("const", [schema.const]),
      $ref !== undefined && follow($ref),
      $dynamicRef && follow($dynamicRef.target, $dynamicRef.anchor),
      logicRule(schema, compile),
    ]);
    const rule = withUnevaluated(keywords ?? accept, schema, compile);
    if (!anchors) return rule;
    return (value, run, evaluated) => rule(value, { ...run, anchors: { ...anchors, ...run.anchors } }, evaluated);
  };

  const rules: Rule[] = linked.map(compile);
  const root = follow(0);
  const run = { exhaustive: true, anchors: {} };
  return (value) => root(value, run) ?? [];
}

/** `type`, and the keywords that apply to one type only. */
function typedRule(node: SchemaNode, compile: Compile): Rule {
  const mismatch = assertion("type", `must be of type ${node.type?.join(" or ")}`, () => false);
  const allows = (type: string) => node.type?.includes(type) ?? true;
  const forType = <T>(type: string, rule?: Rule<T>) => (allows(type) ? (rule ?? accept) : mismatch);
  const numeric = numberRule(node);
  const [fraction, whole] = [forType("number", numeric), forType(allows("number") ? "number" : "integer", numeric)];
  const string = forType("string", stringRule(node));
  const array = forType("array", arrayRule(node, compile));
  const object = forType("object", objectRule(node, compile));
  const [boolean, nothing] = [forType<unknown>("boolean"), forType<unknown>("null")];
  return (value, run, evaluated) => {
    if (typeof value === "string") return string(value, run);
    if (typeof value === "number") return (Number.isInteger(value) ? whole : fraction)(value, run);
    if (Array.isArray(value)) return array(value, run, evaluated);
    if (isObject(value)) return object(value, run, evaluated);
    return (value === null ? nothing : boolean)(value, run);
  };
}

function choiceRule(keyword: string, choices: unknown[]): Rule {
  const texts = choices.map(canonicalJson);
  const [scalars, composites] = [new Set(choices), new Set(texts)];
  const problem = `must be ${choices.length === 1 ? "" : "one of "}${cut(texts.join(", "), 160)}`;
  return assertion(keyword, problem, (value) =>
    typeof value === "object" ? composites.has(canonicalJson(value)) : scalars.has(value),
  );
}

function withUnevaluated(rule: Rule, node: SchemaNode, compile: Compile): Rule {
  const [items, properties] = [node.unevaluatedItems, node.unevaluatedProperties].map((schema) =>
    schema === undefined ? undefined : compile(schema),
  );
  if (!items && !properties) return rule;
  return (value, run, outer) => {
    const rest = Array.isArray(value) ? items : properties;
    if (!rest || typeof value !== "object" || value === null) return rule(value, run, outer);
    const evaluated: Evaluated = new Set();
    let faults = rule(value, run, evaluated);
    for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      if (faults && !run.exhaustive) break;
      outer?.add(key);
      const found = evaluated.has(key) ? undefined : rest(member, run);
      if (found) faults = merge(faults, found, key);
    }
    return faults;
  };
}
