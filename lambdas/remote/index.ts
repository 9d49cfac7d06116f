import * as z from "zod";
import { duration } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { secretReference } from "../../core/scoring/secret-reference.js";
import { secretTraits } from "../runtime/secret-options.js";
import { create } from "./score.js";

const LAMBDA_LIMIT_SECONDS = 300;
const REPLY_SECONDS = 10;

const options = z
  .strictObject({
    url: z
      .url({ protocol: /^https?$/ })
      .refine((url) => !/^\w+:\/\/[^/]*@|[?#]/.test(url), "give the service's base URL, with no password or query")
      .describe("The service's base URL, under which `/evaluate` lies."),
    score: z.string().min(1).describe("The key of the score to gate on."),
    min: z.number().optional().describe("Least score that passes."),
    max: z.number().optional().describe("Most score that passes, where lower is better."),
    token: secretReference
      .optional()
      .describe("Where the bearer token is kept: `{env: NAME}` or `{secretId: NAME_OR_ARN}`."),
    deadline: duration.prefault("2m").describe("How long one session may take, retries and polls included."),
    requestTimeout: duration.prefault("30s").describe("How long one request may take."),
    agentId: z.string().default("agent").describe("The transcript's `agent_id`."),
    environment: z.string().default("evaluation").describe("The transcript's `environment`."),
  })
  .refine(({ min, max }) => min !== undefined || max !== undefined, "give min or max, or no score could fail")
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, "min is over max");

export type Settings = z.output<typeof options>;

export default defineScorer({
  id: "remote",
  summary: "A named score from any service that speaks the AgentEye evaluator protocol is within bounds.",
  levels: ["SESSION"],
  options,
  create,
  traits: ({ token, deadline }) => ({
    reads: "any",
    usesNetwork: true,
    ...secretTraits(token),
    timeoutSeconds: Math.min(LAMBDA_LIMIT_SECONDS, Math.ceil(deadline / 1000) + REPLY_SECONDS),
  }),
});
