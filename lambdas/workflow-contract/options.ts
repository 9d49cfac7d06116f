import * as z from "zod";
import { toolName } from "../../core/scoring/options.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { VARIABLES } from "./expressions/language.js";

const anyOf = z.union([toolName, z.array(toolName).min(1)], "expected a tool's name or a list of names");
const allOf = z.union([toolName, z.array(anyOf).min(1)], "expected a tool's name or a list of names");
const argument = z.string().min(1);
const calls = z.int().min(0);
const same = z.union([argument, z.array(argument).min(1), z.record(argument, argument)]);
// YAML reads a bare `true` or `false` as a boolean, and it is an expression all the same.
const expression = z.union([z.string().min(1), z.boolean().transform(String)], "expected a CEL expression");

const namedCall = z.strictObject({
  tool: anyOf.describe("The tool, or tools, of the earlier call."),
  same: same.optional().describe("Arguments that it must share with the call that is judged."),
});
export type NamedCall = z.infer<typeof namedCall>;

const callName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "a name holds only letters, digits and _, and starts with no digit")
  .refine((name) => !Object.hasOwn(VARIABLES, name), "expressions already see this name; choose another");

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
  same: same
    .optional()
    .describe("Arguments that both calls must share, or a map from this tool's argument to the other's."),
  min: calls.optional().describe("The fewest successful calls in a session."),
  max: calls.optional().describe("The most calls in a session, failed ones included; 0 forbids the tool."),
  with: z
    .record(callName, namedCall)
    .optional()
    .describe("Names for earlier calls: each is the latest successful one that fits. With none, the rule fails."),
  when: expression.optional().describe("An expression. The rule covers only the calls for which it is true."),
  assert: expression.optional().describe("An expression that must be true of each call, failed ones included."),
  confirmed: z.boolean().optional().describe("The agent spoke, and the user's latest message before each call agrees."),
  message: z.string().min(1).optional().describe("The rule in your words. Its findings start with it."),
});

export type RuleOptions = z.infer<typeof fields>;

function faultOf({ steps, complete, message: _, ...rest }: RuleOptions): string | undefined {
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
  if (rest.with && Object.keys(rest.with).length === 0) return '"with" names no call';
  if (requires || followedBy || min > 0 || max !== undefined) return undefined;
  if (rest.assert || rest.with || rest.confirmed) return undefined;
  return 'the rule can never fail; add "assert", "confirmed", "requires", "followedBy", "max" or a "min" above 0';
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
