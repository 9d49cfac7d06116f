import * as z from "zod";
import { markerPattern } from "../../core/citations/options.js";
import { share } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { DRAFT } from "./draft.js";
import { FAULTS } from "./faults.js";
import { create } from "./score.js";

const options = z.strictObject({
  min: share
    .default(0.8)
    .describe("The least share of claims, from 0 to 1, that must be cited. With 0, only must_cite_one_of is checked."),
  when: z
    .enum(["always", "retrieved"])
    .default("always")
    .describe("With retrieved, a turn that looked for no documents and has no must_cite_one_of is not applicable."),
  pattern: markerPattern,
});

export type Options = z.input<typeof options>;

export default defineScorer({
  id: "citation-coverage",
  summary: "Enough of the answer's claims carry a citation.",
  levels: ["TRACE"],
  options,
  create,
  faults: FAULTS,
  draft: DRAFT,
  traits: ({ min }) => ({ reads: ["mustCiteOneOf"], needsGroundTruth: min === 0 }),
});
