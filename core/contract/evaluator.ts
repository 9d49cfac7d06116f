import * as z from "zod";
import { share } from "../scoring/options.js";
import { LEVELS } from "../scoring/scorer.js";
import { alarmSchema, builtinShape } from "./production.js";

const sliceKind = z
  .string()
  .regex(/^(?:locale|category|tag|metadata\..+)$/, "expected locale, category, tag or metadata.KEY");

const gateSchema = z.strictObject({
  // It has no default value, which would change the hash of every contract that a stored baseline was made with.
  failOn: z
    .enum(["thresholds", "new", "significant"])
    .optional()
    .describe(
      "With a baseline, fail on `thresholds` (the default), on `new` failures or on a `significant` worsening.",
    ),
  minPassRate: share
    .optional()
    .describe("The share of scored results that must pass. The default is 1, or 0 for a built-in with `minMean`."),
  minMean: share.optional().describe("The lowest mean value that passes."),
  minScored: z.int().min(0).default(1).describe("With fewer scored results than this, the run is incomplete."),
  maxErrors: z.int().min(0).default(0).describe("With more errors than this, the run is incomplete."),
  advisory: z.boolean().default(false).describe("Report the verdict, but never fail the run."),
  per: z
    .array(sliceKind)
    .default(["locale"])
    .describe("Slices that must each meet the gate on their own: `locale`, `category`, `tag` or `metadata.KEY`."),
  maxDrop: share.default(0.05).describe("How far the pass rate or the mean may fall below the baseline's."),
  maxSliceDrop: share.default(0.08).describe("The same, for each slice in `per`."),
});

export type Gate = z.output<typeof gateSchema> & { minPassRate: number };

export const evaluatorSchema = z
  .strictObject({
    scorer: z.string().min(1).optional().describe("A scorer's id, or the path of a file that defines one."),
    ...builtinShape,
    level: z.enum(LEVELS).optional().describe("What one result is about."),
    options: z.record(z.string(), z.unknown()).optional().describe("The scorer's options."),
    gate: gateSchema.prefault({}).describe("What a CI run must meet."),
    alarm: alarmSchema.optional().describe("When production raises an alarm."),
    online: z.boolean().default(true).describe("Whether it scores production traffic."),
    timeoutSeconds: z.int().min(1).max(300).optional().describe("The Lambda's timeout."),
  })
  .refine((entry) => (entry.scorer === undefined) !== (entry.builtin === undefined), {
    error: "give exactly one of scorer and builtin",
  })
  .refine((entry) => !(entry.builtin && entry.options), { error: "a built-in takes no options", path: ["options"] });

export type EvaluatorEntry = z.output<typeof evaluatorSchema>;

export function gateOf({ gate, builtin }: EvaluatorEntry): Gate {
  // A built-in is a model's grade, so its mean is what users gate on; one middling grade should not block a release.
  const gatedOnMean = builtin !== undefined && gate.minMean !== undefined;
  return { ...gate, minPassRate: gate.minPassRate ?? (gatedOnMean ? 0 : 1) };
}
