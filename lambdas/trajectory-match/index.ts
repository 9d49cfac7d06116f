import * as z from "zod";
import { forGoldenCases } from "../../core/draft/proposal.js";
import { toolName } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { FAULTS } from "./faults.js";
import { create } from "./score.js";

const step = z.union([
  toolName,
  z.strictObject({
    tool: toolName.describe("The tool's name."),
    arguments: z
      .record(z.string(), z.json())
      .optional()
      .describe("Arguments that the call must have; others are free."),
  }),
]);

const options = z.strictObject({
  mode: z
    .enum(["exact", "in-order", "any-order"])
    .default("in-order")
    .describe("`exact` allows no other call, `in-order` allows others, and `any-order` also ignores the order."),
  expected: z
    .array(step)
    .optional()
    .describe("The calls that every session must make. Without it, each golden case gives its `expected_trajectory`."),
  countFailed: z.boolean().default(false).describe("Whether a call that failed still counts as the expected call."),
});

export type Settings = z.infer<typeof options>;

export default defineScorer({
  id: "trajectory-match",
  summary: "The session made the expected tool calls: exactly, in order or in any order.",
  levels: ["SESSION"],
  options,
  create,
  faults: FAULTS,
  draft: forGoldenCases("trajectory", "expected-tools", "call the expected tools"),
  traits: ({ expected }) =>
    expected
      ? { tools: [...new Set(expected.map((given) => (typeof given === "string" ? given : given.tool)))] }
      : { reads: ["trajectory"], needsGroundTruth: true },
});
