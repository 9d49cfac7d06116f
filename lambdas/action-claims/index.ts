import * as z from "zod";
import { pattern, toolName } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { DRAFT } from "./draft.js";
import { FAULTS } from "./faults.js";
import { create } from "./score.js";

const options = z.strictObject({
  claims: z
    .record(toolName, z.array(pattern).min(1))
    .default({})
    .describe("By tool, regular expressions for further wordings that need a successful call of it. Case is ignored."),
});

export type Settings = z.infer<typeof options>;

export type Options = z.input<typeof options>;

export default defineScorer({
  id: "action-claims",
  summary: "What the agent says it has done, a successful call did or a result reports.",
  levels: ["TRACE"],
  options,
  create,
  faults: FAULTS,
  draft: DRAFT,
  traits: ({ claims }) => ({ tools: Object.keys(claims) }),
});
