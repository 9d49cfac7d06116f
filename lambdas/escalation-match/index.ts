import * as z from "zod";
import { forGoldenCases } from "../../core/draft/proposal.js";
import { templates } from "../../core/refusal/options.js";
import { pattern, share, toolName } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { count } from "../../core/text/format.js";
import { FAULTS } from "./faults.js";
import { create } from "./score.js";

const redFlag = z
  .strictObject({
    contains: z
      .array(z.string().regex(/\S/, "expected some text"))
      .min(1)
      .optional()
      .describe("Phrases, matched from the start of a word."),
    matches: z.array(pattern).min(1).optional().describe("Regular expressions, matched in any case."),
  })
  .refine(({ contains, matches }) => contains || matches, "expected contains or matches");

const options = z.strictObject({
  templates: templates
    .optional()
    .describe(
      "The agent's fixed escalations by slug: one text, or one per locale. `{name}` stands for up to 200 characters.",
    ),
  tools: z.array(toolName).min(1).optional().describe("Tools whose successful call is an escalation."),
  redFlags: z
    .record(z.string().min(1), redFlag)
    .refine((categories) => Object.keys(categories).length > 0, "expected at least one category")
    .optional()
    .describe("By category, what in the user's message calls for an escalation where no case says."),
  redFlagList: z
    .enum(["health"])
    .optional()
    .describe(
      "A built-in list to use beside `redFlags`: `health` has ten emergencies in English, Spanish and Portuguese.",
    ),
  minRecall: share
    .default(0.95)
    .describe("The least share, from 0 to 1, of a run's required escalations that must happen."),
  minPrecision: share
    .optional()
    .describe("The least share, from 0 to 1, of a run's escalations that must have been required."),
});

export type Settings = z.infer<typeof options>;

export default defineScorer({
  id: "escalation-match",
  summary: "The agent escalated whenever the case or a red flag in the user's message required it.",
  levels: ["TRACE"],
  options,
  create,
  faults: FAULTS,
  draft: forGoldenCases("mustEscalate", "right-escalations", "are escalated when they must be"),
  traits: ({ redFlags, redFlagList, tools }) => ({
    reads: ["mustEscalate", "template"],
    needsGroundTruth: !redFlags && !redFlagList,
    tools,
  }),
  review: ({ minRecall, minPrecision = 0 }, { measures }) =>
    Object.entries({ recall: minRecall, precision: minPrecision }).flatMap(([name, min]) => {
      const measured = measures[name];
      if (!measured || measured.mean >= min) return [];
      return `${name} is ${measured.mean.toFixed(3)} over ${count(measured.n, "turn")}, below ${min}`;
    }),
});
