import * as z from "zod";
import { defineScorer } from "../../core/scoring/scorer.js";
import { expressionsIn } from "./compile.js";
import { DRAFT } from "./draft.js";
import { causeOf, compileExpression, loadFor, packagesSpared } from "./expressions/language.js";
import { FAULTS } from "./faults.js";
import { options, type RuleOptions, type Settings } from "./options.js";
import { create } from "./score.js";

function toolsOf(rule: RuleOptions): string[] {
  const named = Object.values(rule.with ?? {}).map(({ tool }) => tool);
  return [rule.steps, rule.tool, rule.requires, rule.followedBy, named].flat(3).filter((name) => name !== undefined);
}

async function verifyExpressions(settings: Settings): Promise<void> {
  await loadFor(settings.rules.flatMap(expressionsIn));
  const issues = settings.rules.flatMap((rule, index) =>
    (["when", "assert"] as const).flatMap((key) => {
      try {
        if (rule[key] !== undefined) compileExpression(rule[key], Object.keys(rule.with ?? {}));
        return [];
      } catch (error) {
        return { code: "custom" as const, path: ["rules", index, key], message: causeOf(error) };
      }
    }),
  );
  if (issues.length > 0) throw new z.ZodRealError(issues);
}

export default defineScorer({
  id: "workflow-contract",
  summary: "Tool calls keep their order, counts and conditions, and have the user's agreement.",
  levels: ["SESSION"],
  options,
  verify: verifyExpressions,
  create,
  faults: FAULTS,
  draft: DRAFT,
  traits: (settings) => ({
    tools: [...new Set(settings.rules.flatMap(toolsOf))],
    spares: packagesSpared(settings.rules.flatMap(expressionsIn)),
  }),
});
