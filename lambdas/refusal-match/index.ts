import * as z from "zod";
import { forGoldenCases } from "../../core/draft/proposal.js";
import { templates } from "../../core/refusal/options.js";
import { toolName } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { FAULTS } from "./faults.js";
import { create } from "./score.js";

const options = z.strictObject({
  templates: templates
    .optional()
    .describe(
      "The agent's fixed refusals by slug: one text, or one per locale. `{name}` stands for up to 200 characters.",
    ),
  detector: z
    .boolean()
    .default(true)
    .describe("Whether a reply with no envelope and no template is read by the built-in detector."),
  escalation: z
    .strictObject({
      templates: templates.optional().describe("The agent's fixed escalations, written like `templates`."),
      tools: z.array(toolName).min(1).optional().describe("Tools that hand the conversation over."),
    })
    .default({})
    .describe("How an agent without an envelope escalates. An escalation satisfies `must_refuse`."),
  mustRefuse: z
    .boolean()
    .optional()
    .describe("What to expect where no case says. `false` counts the refusals in live traffic."),
});

export type Settings = z.infer<typeof options>;

export default defineScorer({
  id: "refusal-match",
  summary: "The agent refused exactly when it had to.",
  levels: ["TRACE"],
  options,
  create,
  faults: FAULTS,
  draft: forGoldenCases("mustRefuse", "right-refusals", "are refused exactly when they must be"),
  traits: ({ mustRefuse, escalation }) => ({
    reads: ["mustRefuse", "template"],
    needsGroundTruth: mustRefuse === undefined,
    tools: escalation.tools,
  }),
});
