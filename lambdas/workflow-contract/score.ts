import { conclude, newInspection } from "../../core/scoring/inspection.js";
import { notApplicable, pass } from "../../core/scoring/outcome.js";
import { despite } from "../../core/scoring/partial.js";
import type { Check } from "../../core/scoring/scorer.js";
import { locate, placeCalls, succeeded } from "../../core/session/call-order.js";
import { count, nameCall } from "../../core/text/format.js";
import type { RuleOptions, Settings } from "./options.js";
import { pairRule } from "./pairs.js";
import { type Alternatives, alternatives, type Rule } from "./rule.js";
import { stepsRule } from "./steps.js";

export function create(settings: Settings): Check<"SESSION"> {
  const rules = settings.rules.map(compile);
  return ({ session }) => {
    const { calls, gap } = placeCalls(session.turns);
    const inspection = newInspection();
    const applied = rules.filter((parts) => parts.map((part) => part(calls, inspection)).includes(true));
    const held = `${count(applied.length, "rule")} held over ${count(calls.length, "tool call")}`;
    return despite(
      gap,
      conclude(inspection, applied.length > 0 ? pass(held) : notApplicable("no call falls under a rule")),
    );
  };
}

function compile({ steps, complete = false, tool = [], requires = [], followedBy = [], same, min, max }: RuleOptions) {
  if (steps) return [stepsRule(steps, complete)];
  const subject = alternatives(tool);
  return [
    ...[requires].flat().map((names) => pairRule(subject, "before", alternatives(names), same)),
    ...[followedBy].flat().map((names) => pairRule(subject, "after", alternatives(names), same)),
    ...(min ? [minRule(subject, min)] : []),
    ...(max === undefined ? [] : [maxRule(subject, max)]),
  ];
}

function minRule(tool: Alternatives, min: number): Rule {
  return (calls, { findings }) => {
    const made = calls.filter((placed) => tool.has(placed) && succeeded(placed)).length;
    const message = `${tool.label} succeeded ${count(made, "time")}; the minimum is ${min}`;
    if (made < min) findings.push({ code: "too-few-calls", message, inferred: true });
    return true;
  };
}

function maxRule(tool: Alternatives, max: number): Rule {
  return (calls, { findings }) => {
    for (const [index, placed] of calls.filter(tool.has).slice(max).entries()) {
      const breach = max === 0 ? "is forbidden" : `is call ${max + index + 1} of ${tool.label}; the maximum is ${max}`;
      const code = max === 0 ? "forbidden-call" : "too-many-calls";
      findings.push({ code, message: `${nameCall(placed.call)} ${breach}`, ...locate(placed) });
    }
    return true;
  };
}
