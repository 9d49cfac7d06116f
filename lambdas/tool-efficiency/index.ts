import * as z from "zod";
import { toolName } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { DRAFT } from "./draft.js";
import { FAULTS } from "./faults.js";
import { create } from "./score.js";

const CHECKS = ["repeats", "failures"] as const;

const options = z.strictObject({
  checks: z
    .array(z.enum(CHECKS))
    .min(1)
    .default([...CHECKS])
    .describe("What to look for: `repeats` (identical calls and loops), `failures`, or both."),
  maxIdentical: z
    .int()
    .min(1)
    .default(2)
    .describe("The most calls in a turn that may share their tool, arguments and final result."),
  maxPolls: z
    .int()
    .min(1)
    .default(20)
    .describe("The most calls in a turn that may share their tool and arguments while the result changes."),
  maxRetries: z
    .int()
    .min(0)
    .default(3)
    .describe("How many failed calls a later success of the tool makes up for; with 0, every failure counts."),
  maxFailures: z.int().min(0).default(0).describe("The most failed calls that no retry made up for."),
  maxCalls: z.int().min(0).optional().describe("The most tool calls in the session, or in the turn at TRACE level."),
  ignore: z
    .array(toolName.refine((name) => /[^*]/.test(name), "with every tool ignored, nothing could fail"))
    .default([])
    .describe("Tools to leave out, such as one that only waits."),
});

export type Settings = z.infer<typeof options>;

export type Options = z.input<typeof options>;

export default defineScorer({
  id: "tool-efficiency",
  summary: "The agent does not loop, repeat itself or leave failed calls behind.",
  levels: ["SESSION", "TRACE"],
  options,
  create,
  faults: FAULTS,
  draft: DRAFT,
  traits: ({ ignore }) => ({ tools: ignore }),
});
