import * as z from "zod";
import { markerPattern } from "../../core/citations/options.js";
import { share } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { create } from "./score.js";

export default defineScorer({
  id: "citation-coverage",
  summary: "Enough of the answer's claims carry a citation.",
  levels: ["TRACE"],
  options: z.strictObject({
    min: share
      .default(0.8)
      .describe(
        "The least share of claims, from 0 to 1, that must be cited. With 0, only must_cite_one_of is checked.",
      ),
    when: z
      .enum(["always", "retrieved"])
      .default("always")
      .describe("With retrieved, a turn that looked for no documents and has no must_cite_one_of is not applicable."),
    pattern: markerPattern,
  }),
  create,
  traits: ({ min }) => ({ needsGroundTruth: min === 0 }),
});
