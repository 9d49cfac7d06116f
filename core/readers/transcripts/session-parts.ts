import * as z from "zod";
import { localeTag } from "../../text/locale.js";

// The parts of a session that saved runs and AgentEye's custom fields both hold as they are.

export const text = z.string().optional();
export const flag = z.boolean().optional();
const texts = z.array(z.string()).readonly().optional();

export const reply = z
  .object({ kind: z.enum(["answer", "refusal", "escalation"]).optional(), citations: texts, template: text })
  .optional();
export const turnExpectations = z
  .object({ mustCiteOneOf: texts, mustRefuse: flag, mustEscalate: flag, template: text, response: text })
  .optional();
export const expectedCalls = z.array(
  z.union(
    [z.string(), z.strictObject({ tool: z.string(), arguments: z.record(z.string(), z.unknown()).optional() })],
    "expected a tool's name, or { tool, arguments }",
  ),
);
export const sessionExpectations = z
  .object({ trajectory: expectedCalls.readonly().optional(), assertions: texts })
  .optional();
export const gap = z.object({ code: z.string(), message: z.string() }).optional();
export const goldenCase = z.object({
  id: z.string(),
  locale: z.string().transform(localeTag).optional(),
  category: text,
  tags: texts,
  metadata: z.record(z.string(), z.unknown()).optional(),
});
