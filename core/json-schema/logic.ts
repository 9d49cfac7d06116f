import type { SchemaNode } from "./node.js";
import { attempt, type Compile, every, type Fault, type Rule } from "./rule.js";

/** `allOf`, `anyOf`, `oneOf`, `not` and `if`. */
export function logicRule(node: SchemaNode, compile: Compile): Rule | undefined {
  return every([
    ...(node.allOf ?? []).map(compile),
    node.anyOf && unionRule("anyOf", node.anyOf.map(compile)),
    node.oneOf && unionRule("oneOf", node.oneOf.map(compile)),
    node.not !== undefined && notRule(compile(node.not)),
    node.if !== undefined && ifRule(compile(node.if), compile(node.then ?? true), compile(node.else ?? true)),
  ]);
}

function unionRule(keyword: "anyOf" | "oneOf", branches: Rule[]): Rule {
  return (value, run, evaluated) => {
    const refusals: Fault[] = [];
    for (const branch of branches) {
      const fault = attempt(branch, value, run, evaluated);
      if (fault) refusals.push(fault);
      else if (keyword === "anyOf" && !evaluated) return undefined;
    }
    const matches = branches.length - refusals.length;
    if (matches === 0) {
      // An optional field is a union with null, where only the branch of the value's own type says anything useful.
      const near = refusals.filter((fault) => fault.keyword !== "type" || fault.path !== "");
      if (near.length === 1) return near;
      const tagged = near.filter((fault) => fault.keyword !== "const" || fault.path.lastIndexOf("/") !== 0);
      if (tagged.length === 1) return tagged;
      return [{ path: "", keyword, value, problem: "matches no alternative", causes: near.length ? near : refusals }];
    }
    if (keyword === "anyOf" || matches === 1) return undefined;
    return [{ path: "", keyword, value, problem: `must match exactly one alternative, not ${matches}` }];
  };
}

function notRule(rule: Rule): Rule {
  return (value, run) =>
    attempt(rule, value, run) ? undefined : [{ path: "", keyword: "not", value, problem: 'is ruled out by "not"' }];
}

function ifRule(condition: Rule, whenValid: Rule, otherwise: Rule): Rule {
  return (value, run, evaluated) =>
    (attempt(condition, value, run, evaluated) ? otherwise : whenValid)(value, run, evaluated);
}
