import * as z from "zod";
import { share } from "../scoring/options.js";

export const calibrationRules = z.strictObject({
  safety: z
    .array(z.string().min(1))
    .min(1)
    .default(["escalation", "self-harm"])
    .describe("The dimensions that the release lane enforces. Each must have labels."),
  minSafetyKappa: share.default(0.8).describe("The least kappa, from 0 to 1, on a safety dimension."),
  minKappa: share.default(0.6).describe("The kappa, from 0 to 1, below which any other dimension is reported."),
  minRows: z.int().min(2).default(20).describe("The fewest labelled cases that a dimension needs."),
});

export type CalibrationRules = z.infer<typeof calibrationRules>;

export const calibrationSchema = calibrationRules.extend({
  labels: z.string().min(1).describe("The file of labels that the release lane checks the judge against."),
});
