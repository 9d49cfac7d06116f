import * as z from "zod";
import { forGoldenCases } from "../../core/draft/proposal.js";
import { share } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { FAULTS } from "./faults.js";
import { create } from "./score.js";

export default defineScorer({
  id: "retrieval-recall",
  summary: "An expected source is among the first k documents retrieved.",
  levels: ["TRACE"],
  options: z.strictObject({
    k: z.int().min(1).default(4).describe("How many documents count, from the top of the ranking; at least 1."),
    metric: z
      .enum(["hit", "recall", "ndcg"])
      .default("hit")
      .describe("The measure that becomes the value. All three are reported."),
    min: share
      .gt(0)
      .optional()
      .describe("The least value that passes, above 0 and up to 1. Without it, any hit passes."),
  }),
  create,
  faults: FAULTS,
  draft: forGoldenCases("mustCiteOneOf", "right-sources", "retrieve an expected source"),
  traits: () => ({ reads: ["mustCiteOneOf"], needsGroundTruth: true }),
});
