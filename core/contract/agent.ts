import * as z from "zod";
import { duration } from "../scoring/options.js";
import { secretReference } from "../scoring/secret-reference.js";

const KINDS = ["url", "command", "runtimeArn"] as const;
/** Headers that hold a credential, which a committed file must not. */
const CREDENTIAL = /auth|cookie|key|token|secret|password/i;
const DAY_MS = 864e5;

const commandLine = z.union([z.string().min(1), z.array(z.string()).min(1)], {
  error: "expected a line for the shell, or a list of the program and its arguments",
});
const wait = duration.refine((ms) => ms <= DAY_MS, "expected at most 24h");
const limit = wait.refine((ms) => ms > 0, "expected more than 0");

const agentSchema = z
  .strictObject({
    url: z
      .url({ protocol: /^https?$/, error: "expected an http or https URL" })
      .optional()
      .describe("Where to POST each prompt. With `start`, port 0 stands for any free port."),
    start: commandLine
      .optional()
      .describe("A command that serves `url` in the foreground, on the port in PORT. `run` starts and stops it."),
    headers: z
      .record(
        z.string().regex(/^[\w-]+$/, "expected a header name"),
        z.union([z.string().regex(/^[\x20-\x7e]*$/, "expected one line of ASCII text"), secretReference]),
      )
      .optional()
      .describe("Headers for `url`, each a text or a secret. A bare token in `Authorization` gains `Bearer`."),
    command: commandLine.optional().describe("A command to run once for each turn."),
    runtimeArn: z.string().optional().describe("An agent on AgentCore Runtime."),
    endpoint: z.string().default("DEFAULT").describe("The runtime's endpoint."),
    knowledgeBase: z
      .string()
      .min(1)
      .optional()
      .describe("A JSONL, JSON or YAML list of documents. Every id in a case's must_cite_one_of has to be in it."),
    concurrency: z.int().min(1).max(256).default(4).describe("How many cases are played at once."),
    timeout: limit.prefault("2m").describe("How long one turn may take."),
    startTimeout: limit.prefault("1m").describe("How long `start` may take to listen."),
    spanTimeout: wait
      .optional()
      .describe(
        "How long after a case's last reply its spans may come: 3s with `start`, 10s for a running agent, 6m for `runtimeArn`. 0s collects none.",
      ),
    otlpPort: z
      .int()
      .min(1)
      .max(65_535)
      .optional()
      .describe("The loopback port that takes spans: 4318 for a running agent, else any free one."),
  })
  .superRefine((agent, context) => {
    const refuse = (path: string[], message: string) => context.addIssue({ code: "custom", path, message });
    if (KINDS.filter((kind) => agent[kind] !== undefined).length !== 1) {
      refuse([], "give exactly one of url, command and runtimeArn");
    }
    for (const key of ["start", "headers"] as const) {
      if (agent[key] !== undefined && agent.url === undefined) refuse([key], "this goes with url");
    }
    for (const [name, value] of Object.entries(agent.headers ?? {})) {
      if (typeof value !== "string" || !CREDENTIAL.test(name)) continue;
      refuse(["headers", name], "a contract never holds a credential; give { env: NAME } or { secretId: NAME_OR_ARN }");
    }
  });

export type AgentSettings = z.output<typeof agentSchema>;
export type CommandLine = z.output<typeof commandLine>;

/** The contract's top-level keys that `run` reads. */
export const agentShape = {
  agent: agentSchema.optional().describe("The agent under test."),
};
