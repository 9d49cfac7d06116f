import * as z from "zod";
import { toolName } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { expectedToolOf } from "../../core/session/call-order.js";
import { DRAFT } from "./draft.js";
import { FAULTS } from "./faults.js";
import { selection } from "./only.js";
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

const options = z
  .strictObject({
    mode: z
      .enum(["exact", "in-order", "any-order"])
      .default("in-order")
      .describe("`exact` allows no other call, `in-order` allows others, and `any-order` also ignores the order."),
    expected: z
      .array(step)
      .optional()
      .describe(
        "The calls that every session must make. Without it, each golden case gives its `expected_trajectory`.",
      ),
    only: z
      .array(toolName)
      .min(1)
      .optional()
      .describe("Compares only these tools, such as those that write. An unexpected call of one fails in every mode."),
    countFailed: z.boolean().default(false).describe("Whether a call that failed still counts as the expected call."),
  })
  .superRefine(({ expected = [], only }, context) => {
    const stray = expected.findIndex((entry) => !selection(only).hasEntry(entry));
    if (stray < 0) return;
    context.addIssue({
      code: "custom",
      path: ["expected", stray],
      message: '"only" leaves this tool out, so it would not be checked',
    });
  });

export type Settings = z.infer<typeof options>;

export default defineScorer({
  id: "trajectory-match",
  summary: "The session made the expected tool calls: exactly, in order or in any order.",
  levels: ["SESSION"],
  options,
  create,
  faults: FAULTS,
  draft: DRAFT,
  traits: ({ expected, only = [] }) => ({
    tools: [...new Set([...(expected ?? []).map(expectedToolOf), ...only])],
    ...(!expected && { reads: ["trajectory"], needsGroundTruth: true }),
  }),
});
