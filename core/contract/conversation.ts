import * as z from "zod";
import { toolName } from "../scoring/options.js";

const someTools = z
  .array(toolName.refine((name) => /[^*]/.test(name), "with every tool named, no lost answer would be noticed"))
  .optional();

export const conversationSchema = z.strictObject({
  closing: z
    .array(z.string().regex(/\S/, "expected some text"))
    .optional()
    .describe("Texts that mark a closing message. Letter case counts."),
  endsWith: someTools.describe("Tools that hand the conversation off."),
  answersWith: someTools.describe("Tools whose arguments the user reads as the reply."),
});
