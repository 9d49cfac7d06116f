import { defineScorer } from "../../core/scoring/scorer.js";
import { DRAFT } from "./draft.js";
import { FAULTS } from "./faults.js";
import { options } from "./options.js";
import { create } from "./score.js";

export default defineScorer({
  id: "workflow-contract",
  summary: "Tool calls keep their order, preconditions, follow-ups and counts.",
  levels: ["SESSION"],
  options,
  create,
  faults: FAULTS,
  draft: DRAFT,
  traits: ({ rules }) => ({
    tools: [
      ...new Set(rules.flatMap((rule) => [rule.steps, rule.tool, rule.requires, rule.followedBy].flat(3))),
    ].filter((name) => name !== undefined),
  }),
});
