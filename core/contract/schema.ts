import * as z from "zod";
import { agentShape } from "./agent.js";
import { calibrationSchema } from "./calibration.js";
import { conversationSchema } from "./conversation.js";
import { evaluatorSchema } from "./evaluator.js";
import { checkProduction, productionShape } from "./production.js";
import { checkWaivers, waiverSchema } from "./waiver.js";

/** Names become folders, metrics and parts of AWS names. */
const nameSchema = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,63}$/, "a name starts with a letter and holds up to 64 letters, digits, - and _");

export const contractSchema = z
  .strictObject({
    $schema: z.string().optional(),
    name: nameSchema.default("spanproof").describe("The prefix of the names of AWS resources."),
    evaluators: z
      .record(nameSchema, evaluatorSchema)
      .refine((evaluators) => Object.keys(evaluators).length > 0, "name at least one evaluator")
      .describe("The checks, by name."),
    conversation: conversationSchema.optional().describe("How a conversation may end without an answer."),
    // Deleting the last waiver leaves `waivers:` with nothing under it.
    waivers: z.array(waiverSchema).nullish().describe("Failures that the gate lets through until a date."),
    ...agentShape,
    calibration: calibrationSchema.optional().describe("How the judge is checked against people."),
    ...productionShape,
  })
  .superRefine(checkProduction)
  .superRefine(checkWaivers);

export type ContractFile = z.output<typeof contractSchema>;
