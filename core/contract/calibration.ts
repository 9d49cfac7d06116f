import * as z from "zod";

export const calibrationSchema = z.strictObject({
  labels: z.string().describe("The file of labels that the release lane checks the judge against."),
});
