import * as z from "zod";

const counts = {
  pass: z.number(),
  fail: z.number(),
  notApplicable: z.number(),
  error: z.number(),
  mean: z.number().nullish(),
};

const finding = z.object({
  code: z.string(),
  message: z.string(),
  tool: z.string().optional(),
  type: z.string().optional(),
  excused: z.string().optional(),
});

/** The parts of a stored report that a comparison needs. */
export const baselineSchema = z.object({
  schemaVersion: z.literal(1, "this version of spanproof reads reports of schemaVersion 1"),
  contractHash: z.string(),
  causes: z.array(z.unknown()).optional(),
  evaluators: z.array(
    z.object({
      name: z.string(),
      ...counts,
      slices: z.array(z.object({ by: z.string(), value: z.string(), ...counts })).default([]),
    }),
  ),
  results: z.array(
    z.object({
      evaluator: z.string(),
      sessionId: z.string(),
      caseId: z.string().optional(),
      fingerprint: z.string().optional(),
      label: z.enum(["PASS", "FAIL", "NOT_APPLICABLE"]).optional(),
      value: z.number().optional(),
      findings: z.array(finding).default([]),
      excused: z.string().optional(),
    }),
  ),
});

export type Baseline = z.output<typeof baselineSchema>;
export type StoredCounts = z.output<z.ZodObject<typeof counts>>;
export type StoredRow = Baseline["results"][number];
