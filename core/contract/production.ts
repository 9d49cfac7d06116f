import * as z from "zod";
import { duration, share } from "../scoring/options.js";
import { parseRuntimeArn } from "./runtime-arn.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const wholeUnits = (unit: number, most: number, error: string) =>
  duration.refine((ms) => ms >= unit && ms <= most && ms % unit === 0, error);

/** CloudWatch alarms look back a week at most. */
const alarmSpan = wholeUnits(HOUR, 7 * DAY, "expected whole hours, from 1h to 7d");

/** A rate is never above 1, so that threshold would look like an alarm and be none. */
const rate = share.lt(1, "a rate is never above 1; to silence the evaluator, set enabled: false");

/** An alarm's description holds 1,024 characters, and says more than this. */
const runbook = z
  .string()
  .regex(/^https?:\/\/\S{1,400}$/, "expected an http:// or https:// URL of up to 400 characters");

/** Labels go into metric filters, which have no escapes and hold 1,024 characters. */
const ALL_LABELS_LENGTH = 250;
const labelList = z
  .array(z.string().regex(/^[^"\\*%\p{Cc}]{1,60}$/u, 'expected up to 60 characters, none of them ", \\, * or %'))
  .min(1)
  .max(5);

/** The keys of an evaluator that AgentCore scores. */
export const builtinShape = {
  builtin: z
    .string()
    .regex(
      /^(?:(?:Builtin|ThirdParty)\.[\w.-]+|[A-Za-z]\w{0,47}-[A-Za-z0-9]{10})$/,
      "expected an id such as Builtin.Helpfulness, or that of your own evaluator, such as tone-AbCdE12345",
    )
    .optional()
    .describe("In place of `scorer`, the id of an evaluator that AgentCore runs: AWS's or your own."),
  better: z
    .enum(["higher", "lower"])
    .optional()
    .describe("Which values of a built-in are better, where spanproof does not know."),
  scale: z
    .tuple([z.number().min(0), z.number()])
    .refine(([least, greatest]) => least < greatest, "expected the least value and then the greatest, such as [1, 5]")
    .optional()
    .describe("A built-in's least and greatest value. Unless set, 0 and 1."),
  labels: z
    .strictObject({
      pass: labelList.describe("Up to 5 labels that pass."),
      fail: labelList.describe("Up to 5 labels that fail."),
    })
    .refine(({ pass, fail }) => !pass.some((label) => fail.includes(label)), "a label cannot both pass and fail")
    .refine(
      ({ pass, fail }) => [...pass, ...fail].join("").length <= ALL_LABELS_LENGTH,
      `expected up to ${ALL_LABELS_LENGTH} characters in all`,
    )
    .optional()
    .describe("For your own evaluator with a categorical scale, in place of `better` and `scale`."),
};

export const alarmSchema = z.strictObject({
  enabled: z.boolean().default(true).describe("Whether the evaluator has alarms at all."),
  maxFailRate: rate
    .optional()
    .describe("The largest share of scored results that may fail. The default is 0.2, or no limit for a built-in."),
  minMean: share.gt(0).optional().describe("A mean value below this raises an alarm."),
  maxErrorRate: rate.default(0.2).describe("The largest share of results that may be errors."),
  minSamples: z.int().min(1).default(20).describe("How many results a window needs before it can raise an alarm."),
  window: alarmSpan.optional().describe("One period to watch, from 1h to 7d, in place of an hour and a day."),
  runbook: runbook.optional().describe("A URL for the messages of its alarms."),
});

export type AlarmSettings = z.output<typeof alarmSchema>;

/** An evaluator that decides nothing in CI wakes nobody either, unless it has an `alarm` of its own. */
export function alarmOf({ alarm, gate }: { alarm?: AlarmSettings; gate: { advisory: boolean } }): AlarmSettings {
  return alarm ?? alarmSchema.parse({ enabled: !gate.advisory }, { jitless: true });
}

const OPERATORS = [
  "Equals",
  "NotEquals",
  "GreaterThan",
  "LessThan",
  "GreaterThanOrEqual",
  "LessThanOrEqual",
  "Contains",
  "NotContains",
] as const;

const filterSchema = z.strictObject({
  key: z
    .string()
    .regex(/^[\w.-]{1,256}$/, "expected up to 256 letters, digits, ., - and _")
    .describe("The field of a trace to compare."),
  operator: z.enum(OPERATORS).default("Equals").describe("How to compare it."),
  value: z.union([z.string().min(1).max(1024), z.number(), z.boolean()]).describe("What to compare it with."),
});

/** The periods that CloudWatch Logs accepts. */
const RETENTION_DAYS = [
  1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653,
] as const;

const percentage = z.number().min(0.01).max(100);

const onlineSchema = z.strictObject({
  sampling: percentage.default(10).describe("The percentage of sessions to score, from 0.01 to 100."),
  combined: z
    .union([z.boolean(), percentage], { error: "expected true, false or a percentage from 0.01 to 100" })
    .default(false)
    .describe("`true` scores every session in one combined evaluation. A number scores that percentage."),
  sessionTimeout: wholeUnits(MINUTE, DAY, "expected whole minutes, from 1m to 24h")
    .prefault("15m")
    .describe("How long a session is idle before it is scored, from 1m to 24h."),
  filters: z.array(filterSchema).max(5).default([]).describe("Up to 5 conditions that traffic must meet to be scored."),
  serviceName: z
    .string()
    .regex(/^[\w.-]{1,256}$/, "expected up to 256 letters, digits, ., - and _")
    .optional()
    .describe("The agent's service.name. Unless set, it follows from agent.runtimeArn."),
  logGroups: z
    .array(z.string().regex(/^[\w./#-]{1,512}$/, "expected the name of a log group, not its ARN or a pattern"))
    .min(1)
    .max(10)
    .optional()
    .describe("Up to 10 log groups that hold the agent's telemetry. Unless set, the runtime's own and aws/spans."),
  retentionDays: z
    .literal(RETENTION_DAYS)
    .default(90)
    .describe("How long results and logs are kept. It must be a period that CloudWatch Logs offers."),
});

const alarmsSchema = z.strictObject({
  subscribers: z
    .array(
      z
        .string()
        .regex(/^(?:https:\/\/\S+|[^\s@:/]+@[^\s@.]+(?:\.[^\s@.]+)+)$/, "expected an email address or an https:// URL"),
    )
    .default([])
    .describe("Email addresses and https:// URLs to send alarms to. Each must confirm its subscription."),
  topicArn: z
    .string()
    .regex(/^arn:[\w-]+:sns:[\w-]+:\d{12}:[\w-]{1,256}$/, "expected the ARN of a standard SNS topic")
    .optional()
    .describe("An SNS topic of yours to send alarms to, in place of a new one."),
  silence: alarmSpan
    .prefault("24h")
    .describe("Raise an alarm after this long with no results other than errors, from 1h to 7d."),
  runbook: runbook.optional().describe("A URL for the message of every alarm that has none."),
});

const bandsSchema = z.strictObject({
  green: share.describe("A score from here up is green. Put it below amber when lower is better."),
  amber: share.describe("A score from here to green is amber, and any other is red."),
});

const viewSchema = z.strictObject({
  evaluators: z.array(z.string()).min(1).optional().describe("The evaluators to feature, in order. Unless set, all."),
  window: wholeUnits(HOUR, 455 * DAY, "expected whole hours, from 1h to 455d")
    .prefault("24h")
    .describe("How far back the view looks, from 1h to 455d."),
  bands: bandsSchema.optional().describe("Where scores change colour. Unless set, green from 0.8 and amber from 0.5."),
  bandsFor: z.record(z.string(), bandsSchema).optional().describe("Other `bands` for single evaluators, by name."),
});

/** The contract's top-level keys that only matter on AWS. */
export const productionShape = {
  online: onlineSchema.prefault({}).describe("Which production traffic is scored."),
  alarms: alarmsSchema.prefault({}).describe("Who is paged."),
  views: z
    .record(z.string().regex(/^[\w-]{1,64}$/, "a view's name holds up to 64 letters, digits, - and _"), viewSchema)
    .default({})
    .describe("Further dashboards, by name."),
};

type Production = z.output<z.ZodObject<typeof productionShape>> & {
  evaluators: Record<string, unknown>;
  agent?: { runtimeArn?: string };
};

/** The rules that span several top-level keys. */
export function checkProduction({ agent, online, views, evaluators }: Production, context: z.RefinementCtx): void {
  const refuse = (path: PropertyKey[], message: string) => context.addIssue({ code: "custom", path, message });
  if (agent?.runtimeArn === undefined) {
    if (online.serviceName && !online.logGroups) refuse(["online"], "serviceName needs logGroups or agent.runtimeArn");
    if (online.logGroups && !online.serviceName) refuse(["online"], "logGroups needs serviceName or agent.runtimeArn");
  } else if (!parseRuntimeArn(agent.runtimeArn)) {
    refuse(["agent", "runtimeArn"], "expected arn:aws:bedrock-agentcore:REGION:ACCOUNT:runtime/NAME-ID");
  }
  for (const [viewName, view] of Object.entries(views)) {
    const named = { evaluators: view.evaluators ?? [], bandsFor: Object.keys(view.bandsFor ?? {}) };
    for (const [key, names] of Object.entries(named)) {
      for (const name of names.filter((each) => !Object.hasOwn(evaluators, each))) {
        refuse(
          ["views", viewName, key],
          `no evaluator is named "${name}"; there are ${Object.keys(evaluators).join(", ")}`,
        );
      }
    }
  }
}
