import * as z from "zod";
import { toolName } from "../scoring/options.js";

export const conversationSchema = z.strictObject({
  closing: z
    .array(z.string().regex(/\S/, "expected some text"))
    .optional()
    .describe("Texts that mark a closing message. Letter case counts."),
  endsWith: z
    .array(toolName.refine((name) => /[^*]/.test(name), "with every tool named, no lost answer would be noticed"))
    .optional()
    .describe("Tools that hand the conversation off."),
});
