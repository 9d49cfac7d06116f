import * as z from "zod";
import { toolName } from "../../core/scoring/options.js";
import { toolMatcher } from "../../core/session/tool-names.js";

const anyOf = z.union([toolName, z.array(toolName).min(1)], "expected a tool's name or a list of names");
const allOf = z.union([toolName, z.array(anyOf).min(1)], "expected a tool's name or a list of names");
const argument = z.string().min(1);
const calls = z.int().min(0);

const fields = z.strictObject({
  steps: z
    .array(anyOf)
    .min(1)
    .optional()
    .describe("Tools in order: each call needs the step before it. A nested list holds alternatives."),
  complete: z.boolean().optional().describe("With `steps`: every session must reach all of them."),
  tool: anyOf.optional().describe("The tool, or tools, that the rest of the rule is about."),
  requires: allOf
    .optional()
    .describe("Tools that must all have succeeded before each call begins. A nested list holds alternatives."),
  followedBy: allOf
    .optional()
    .describe("Tools that must all succeed after each call that did not fail. A nested list holds alternatives."),
  same: z
    .union([argument, z.array(argument).min(1), z.record(argument, argument)])
    .optional()
    .describe("Arguments that both calls must share, or a map from this tool's argument to the other's."),
  min: calls.optional().describe("The fewest successful calls in a session."),
  max: calls.optional().describe("The most calls in a session, failed ones included; 0 forbids the tool."),
});

export type RuleOptions = z.infer<typeof fields>;

function faultOf({ steps, complete, ...rest }: RuleOptions): string | undefined {
  if (steps) {
    const [stray] = Object.keys(rest);
    if (stray) return `"${stray}" does not go with "steps"; give it a rule of its own`;
    return steps.length < 2 && !complete ? "one step can never fail; add another, or complete: true" : undefined;
  }
  const { tool, requires, followedBy, same, min = 0, max } = rest;
  if (complete !== undefined) return '"complete" needs "steps"';
  if (!tool) return 'a rule needs "steps" or "tool"';
  if (same && !requires && !followedBy) return '"same" needs "requires" or "followedBy"';
  if (same && Object.keys(same).length === 0) return '"same" names no argument';
  if (max !== undefined && min > max) return `min (${min}) is above max (${max})`;
  const own = [requires, followedBy].flat(3).find((name) => name && [tool].flat().some(toolMatcher(name)));
  if (own) return `"${own}" names the rule's own tool, which cannot require or follow itself`;
  if (requires || followedBy || min > 0 || max !== undefined) return undefined;
  return 'the rule can never fail; add "requires", "followedBy", "max" or a "min" above 0';
}

const rule = fields.superRefine((given, context) => {
  const message = faultOf(given);
  if (message) context.addIssue({ code: "custom", message });
});

export const options = z.strictObject({
  rules: z.array(rule).min(1).describe("Each rule has either `steps` or `tool`, and holds for every call."),
});

export type Settings = z.infer<typeof options>;
export type Options = z.input<typeof options>;
