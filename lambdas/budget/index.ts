import * as z from "zod";
import { duration } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { DRAFT } from "./draft.js";
import { FAULTS } from "./faults.js";
import { create, review, type Settings } from "./score.js";

const tokens = z.int().positive().optional();

const limits = z
  .strictObject({
    inputTokens: tokens.describe("Tokens sent to models."),
    outputTokens: tokens.describe("Tokens that models wrote."),
    totalTokens: tokens.describe("Input and output tokens together."),
    latency: duration.optional().describe("The time that the agent took, such as `8s`."),
  })
  .refine((given) => Object.keys(given).length > 0, "expected at least one limit")
  .optional();

const options = z.strictObject({
  max: limits.describe(
    "Limits on each turn, or on each session at SESSION level. With no options at all: ten times the default `mean`.",
  ),
  mean: limits.describe(
    "The same limits, on the mean over a run. With no options at all: 4,000 tokens in, 1,000 out and 8 s a turn.",
  ),
});

const DEFAULT_MEAN_PER_TURN = { inputTokens: 4000, outputTokens: 1000, latency: 8000 };
/** Without this, no single result of the default budget could fail. */
const DEFAULT_MAX_PER_TURN = { inputTokens: 40_000, outputTokens: 10_000, latency: 80_000 };
const DEFAULTS: Settings = { max: DEFAULT_MAX_PER_TURN, mean: DEFAULT_MEAN_PER_TURN };

export type Options = z.input<typeof options>;

export default defineScorer({
  id: "budget",
  summary: "Tokens and latency stay within limits, each time or on average.",
  levels: ["TRACE", "SESSION"],
  options,
  load({ max, mean }, { level }): Settings {
    if (max || mean) return { max: max ?? {}, mean: mean ?? {} };
    if (level === "SESSION") throw new Error('the default budget is per turn; give "max" or "mean"');
    return DEFAULTS;
  },
  create,
  units: {
    inputTokens: { counts: "input token" },
    outputTokens: { counts: "output token" },
    totalTokens: { counts: "total token" },
    latency: "ms",
  },
  faults: FAULTS,
  draft: DRAFT,
  review,
  traits({ max, mean }) {
    // Nobody chose the default means, and the default `max` already pages on a runaway turn.
    if (JSON.stringify({ max, mean }) === JSON.stringify(DEFAULTS)) return {};
    return { meanLimits: Object.entries(mean).map(([measure, most]) => ({ measure, most })) };
  },
});
