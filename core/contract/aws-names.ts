import { shortHash } from "../text/hash.js";
import { isProvidedByAws } from "./builtins.js";
import type { EvaluatorSpec } from "./contract.js";
import { parseRuntimeArn } from "./runtime-arn.js";
import type { ContractFile } from "./schema.js";

/** Names follow from the contract and the stage alone, so that commands find a deployment without CloudFormation. */

type Stage = string | undefined;

const AGENTCORE_NAME_LIMIT = 48;
const FUNCTION_NAME_LIMIT = 64;
const DEPLOYMENT_ID_LIMIT = 30;
const HASH_LENGTH = 6;

/** With Transaction Search on, spans of every agent are here, unless the agent uses unified telemetry. */
export const SPANS_LOG_GROUP = "aws/spans";

/** The hash keeps names apart that differ only in what was cut or replaced. */
function uniqueName(parts: Stage[], separator: string, limit: number, identity?: unknown): string {
  const hash = shortHash(JSON.stringify([parts, identity])).slice(0, HASH_LENGTH);
  return `${readable(parts, separator, limit)}${separator}${hash}`;
}

function readable(parts: Stage[], separator: string, limit: number): string {
  const joined = parts.filter(Boolean).join(separator);
  return joined.replace(/[\W_]/g, separator).slice(0, limit - HASH_LENGTH - 1);
}

/** Starts the names of a deployment's functions, alarms and dashboards, and of no other deployment's. */
export function deploymentIdOf(contractName: string, stage: Stage): string {
  return uniqueName([contractName, stage], "-", DEPLOYMENT_ID_LIMIT);
}

/** It stays the same when the level or the timeout changes, so the function serves the old evaluator and the new. */
function functionNameOf(contractName: string, stage: Stage, evaluatorName: string): string {
  const id = deploymentIdOf(contractName, stage);
  return `${id}-${uniqueName([evaluatorName], "-", FUNCTION_NAME_LIMIT - id.length - 1)}`;
}

export type Registered = Pick<EvaluatorSpec, "name" | "scorer" | "builtin" | "level" | "timeoutSeconds">;

/** All that the AgentCore evaluator holds besides its name. Rules and thresholds live in the function's code. */
export function registrationOf(contractName: string, stage: Stage, { name, level, timeoutSeconds }: Registered) {
  const functionName = functionNameOf(contractName, stage, name);
  return { functionName, level, timeoutSeconds, description: `The spanproof evaluator ${name}` };
}

/**
 * The evaluator's name on AgentCore, which allows no hyphen. Its results carry it. An evaluator in use is locked, and
 * only a new name makes CloudFormation replace it, so the name covers its whole registration.
 */
export function awsNameOf(contractName: string, stage: Stage, evaluator: Registered): string {
  const { builtin, scorer: id } = evaluator;
  // The id of a user's own evaluator is its name, a hyphen and ten random characters.
  if (builtin) return isProvidedByAws(id) ? id : id.slice(0, id.lastIndexOf("-"));
  const registration = registrationOf(contractName, stage, evaluator);
  return uniqueName([contractName, stage, evaluator.name], "_", AGENTCORE_NAME_LIMIT, registration);
}

/** What the names of a deployment's evaluators and online configs start with. */
export function agentCorePrefixOf(contractName: string, stage: Stage): string {
  return readable([contractName, stage], "_", AGENTCORE_NAME_LIMIT);
}

/** Configs are numbered from 1. */
export function onlineConfigNameOf(contractName: string, stage: Stage, number: number): string {
  return uniqueName([contractName, stage, `online${number}`], "_", AGENTCORE_NAME_LIMIT);
}

/** Every online config of the deployment writes its results here. */
export function resultsLogGroupOf(contractName: string, stage: Stage): string {
  return `/spanproof/${deploymentIdOf(contractName, stage)}/results`;
}

/** What the names of the combined function's streams in that group start with. */
export const COMBINED_STREAMS = "combined/";

/** The namespace of `METRICS`. */
export function metricNamespaceOf(contractName: string, stage: Stage): string {
  return `spanproof/${deploymentIdOf(contractName, stage)}`;
}

/**
 * Metric filters on the results log group, each named after its metric. Their points carry the time of the
 * evaluation, whereas AgentCore's own metrics are back-dated to the session and leave errors out.
 */
export const METRICS = {
  /** The value of each scored result. */
  score: "Score",
  /** In its place where the contract lists the labels: 1 or 0 by the label, whatever value the result has. */
  verdict: "Verdict",
  /** 1 for each failure. */
  failures: "Failures",
  /** 1 for each failure with value 0. */
  zeros: "Zeros",
  /** 1 for each result that is an error. */
  errors: "Errors",
  /** 1 for each result that is not applicable. */
  skipped: "NotApplicable",
  /** 1 for each error that stopped a whole session. It has no dimension. */
  sessionErrors: "SessionErrors",
  /** 1 for each result that shows an online config at work. It has no dimension; the config's number ends its name. */
  heartbeat: "Heartbeat",
} as const;

/** The metric and the statistic behind each figure that alarms, dashboards and `results` show of an evaluator. */
export function seriesOf({ grading }: Pick<EvaluatorSpec, "grading">) {
  const score = grading?.labels?.pass ? METRICS.verdict : METRICS.score;
  return {
    mean: [score, "Average"],
    scored: [score, "SampleCount"],
    failures: [METRICS.failures, "Sum"],
    errors: [METRICS.errors, "Sum"],
  } as const;
}

/** The dimension of `METRICS`. Its value is `awsNameOf` the evaluator. */
export const EVALUATOR_DIMENSION = "Evaluator";

/** The metric that a function writes for a measure whose mean is limited. Its dimension is `EVALUATOR_DIMENSION`. */
export const measureMetricOf = (measure: string): string => `Measure.${measure}`;

/** The attributes of a result record, under names that are safe as Logs Insights aliases. */
export const RESULT_KEYS = {
  evaluator: "gen_ai.evaluation.name",
  outcome: "gen_ai.evaluation.score.label",
  score: "gen_ai.evaluation.score.value",
  explanation: "gen_ai.evaluation.explanation",
  session: "session.id",
  errorCode: "error.type",
  errorMessage: "error.message",
};

/** The attributes that say what a result record is about. */
export const TARGET_KEYS = {
  level: "aws.bedrock_agentcore.evaluation_level",
  trace: "gen_ai.response.id",
  /** An error's record may have these two in place of `session.id` and its own span id. */
  session: "gen_ai.evaluation.target.session_id",
  spans: "gen_ai.evaluation.target.span_ids",
  /** True when it was computed from part of the spans. */
  partial: "gen_ai.evaluation.partial",
  /** Only on the combined function's records: the same for a result that was written twice. */
  resultId: "spanproof.result.id",
};

/** The `severityNumber` of a result record that is an error: OpenTelemetry's ERROR. */
export const ERROR_SEVERITY = 17;

export interface TelemetrySource {
  serviceName: string;
  /** The agent's own groups. Its spans may be in `SPANS_LOG_GROUP` too. */
  logGroups: string[];
}

/** Where AgentCore Runtime puts the telemetry of an endpoint. */
export function runtimeSource({ id, name }: { id: string; name: string }, endpoint: string): TelemetrySource {
  return { serviceName: `${name}.${endpoint}`, logGroups: [`/aws/bedrock-agentcore/runtimes/${id}-${endpoint}`] };
}

/** Where the agent's telemetry is, or undefined when the contract does not say. `online` overrides `agent`. */
export function telemetrySourceOf({
  agent,
  online,
}: Pick<ContractFile, "agent" | "online">): TelemetrySource | undefined {
  const runtime = parseRuntimeArn(agent?.runtimeArn);
  const derived = runtime && agent && runtimeSource(runtime, agent.endpoint);
  const serviceName = online.serviceName ?? derived?.serviceName;
  const logGroups = online.logGroups ?? derived?.logGroups;
  return serviceName && logGroups ? { serviceName, logGroups } : undefined;
}
