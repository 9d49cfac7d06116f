import * as z from "zod";
import { toolName } from "../scoring/options.js";

export const conversationSchema = z.strictObject({
  closing: z
    .array(z.string().regex(/\S/, "expected some text"))
    .optional()
    .describe("A last user message that holds one of these, in this letter case, needs no reply."),
  endsWith: z
    .array(toolName.refine((name) => /[^*]/.test(name), "with every tool named, no lost answer would be noticed"))
    .optional()
    .describe("A turn that ends on a successful call of one of these tools needs no answer."),
});
