import * as z from "zod";
import { forGoldenCases } from "../../core/draft/proposal.js";
import { pattern } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { FAULTS } from "./faults.js";
import { create, hasRules } from "./score.js";

const phrase = z.string().regex(/\S/, "expected some text");
const required = pattern.refine((source) => !/^\^?\.\*\$?$/.test(source), "this pattern matches every answer");

const options = z.strictObject({
  contains: z.array(phrase).min(1).optional().describe("Phrases that the answer must all hold."),
  notContains: z.array(phrase).min(1).optional().describe("Phrases that no text shown to the user may hold."),
  matches: z.array(required).min(1).optional().describe("Regular expressions that the answer must all match."),
  notMatches: z
    .array(pattern)
    .min(1)
    .optional()
    .describe("Regular expressions that no text shown to the user may match."),
  footer: z
    .record(z.string().min(1), phrase)
    .refine((footers) => Object.keys(footers).length > 0, "expected a footer for at least one locale")
    .optional()
    .describe("The text that every answer must carry, by locale (`pt-BR`), language (`pt`) or `default`."),
  expected: z
    .enum(["equals", "contains"])
    .optional()
    .describe("How to compare with a case's expected response. Without any other rule it is `equals`."),
  caseSensitive: z.boolean().default(false).describe("Whether case counts in phrases, footers and expected responses."),
  flags: z
    .string()
    .regex(/^(?!.*(.).*\1)[ims]*$/, "expected any of i, m and s")
    .default("")
    .describe("Flags for the regular expressions: any of `i`, `m` and `s`."),
});

export type Settings = z.infer<typeof options>;

export default defineScorer({
  id: "response-match",
  summary: "The answer holds the required text and none that is forbidden, or is the expected response.",
  levels: ["TRACE"],
  options,
  create,
  faults: FAULTS,
  draft: forGoldenCases("response", "expected-answers", "get the expected response", {
    // Free text seldom equals an expected response, so a miss may be the draft's fault.
    certain: false,
  }),
  traits: (settings) => ({
    // With rules of its own, it compares the response only if the option `expected` says so.
    reads: settings.expected || !hasRules(settings) ? ["response"] : [],
    needsGroundTruth: !hasRules(settings),
  }),
});
