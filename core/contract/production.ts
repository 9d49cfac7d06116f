import * as z from "zod";
import { share } from "../options.js";

export const alarmSchema = z.strictObject({
  maxFailRate: share.default(0.2).describe("Most share of scored results that may fail."),
  minMean: share.optional().describe("Least mean value."),
});

const onlineSchema = z.strictObject({
  sampling: z.number().min(0.01).max(100).default(10).describe("Percentage of sessions that are scored."),
  serviceName: z.string().optional().describe("The agent's service.name, when there is no agent.runtimeArn."),
  logGroups: z.array(z.string()).max(10).optional().describe("The log groups that hold the agent's telemetry."),
});

/** The contract's top-level keys that only matter on AWS. */
export const productionShape = {
  online: onlineSchema.prefault({}).describe("Which production traffic is scored."),
};
