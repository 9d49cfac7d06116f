import * as z from "zod";

export const agentSchema = z.strictObject({
  url: z.url().optional().describe("Where to POST each prompt."),
  start: z.string().optional().describe("A command that serves `url`. `run` starts it, and stops it at the end."),
  command: z.string().optional().describe("A command that answers one prompt."),
  runtimeArn: z.string().optional().describe("An agent on AgentCore Runtime."),
  endpoint: z.string().default("DEFAULT").describe("The runtime's endpoint."),
});

/** The contract's top-level keys that `run` reads. */
export const agentShape = {
  agent: agentSchema.optional().describe("The agent under test."),
};
