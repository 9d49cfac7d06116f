import { type Registered, telemetrySourceOf } from "../../../core/contract/aws-names.js";
import { COMBINED, combinedIn, describeSampling, onlineConfigsOf } from "../../../core/contract/online.js";
import { showDuration } from "../../../core/text/duration.js";
import { count, messageOf } from "../../../core/text/format.js";
import { groupBy } from "../../../core/values/group.js";
import { AwsError } from "../call.js";
import { SKEW_MS } from "../fetch-session.js";
import { readOnlineResults, WHOLE_SESSION } from "../results/online-result.js";
import { readTrends } from "../results/trends.js";
import { type DoctorCheck, ok, problem, skipped, warning } from "./check.js";

const RESULTS_SAMPLED = 5000;
const LIST_ERRORS = "`spanproof results --status error` lists them";
const NONE_ONLINE = "no evaluator of the contract runs online";

export const credentials: DoctorCheck = async ({ deployed }) => {
  const { config } = deployed.client;
  try {
    await deployed.all();
  } catch (error) {
    // To be denied, the caller had to be known.
    if (!(error instanceof AwsError) || error.fault === "setup") throw error;
  }
  return ok(`accepted in ${await config.region()}`);
};

export const evaluators: DoctorCheck = async ({ contract, deployed }) => {
  const ours: Registered[] = contract.evaluators.filter(({ builtin }) => !builtin);
  if (telemetrySourceOf(contract) && combinedIn(contract).length > 0) ours.push(COMBINED);
  if (ours.length === 0) return skipped("the contract has only built-ins");
  await deployed.all();
  const found = await Promise.allSettled(ours.map((evaluator) => deployed.idOf(evaluator)));
  const faults = found.flatMap((each) => (each.status === "rejected" ? messageOf(each.reason) : []));
  if (faults.length === 0) return ok(`${count(ours.length, "evaluator")} active`);
  return problem(`${ours.length - faults.length} of ${ours.length} active: ${faults[0]}`);
};

export const onlineConfig: DoctorCheck = async ({ contract, stage, deployed, deploy }) => {
  const expected = onlineConfigsOf(contract, stage);
  if (expected.length === 0) return skipped(NONE_ONLINE);
  const configs = await deployed.onlineConfigs();
  for (const { name } of expected) {
    const config = configs.find(({ onlineEvaluationConfigName }) => onlineEvaluationConfigName === name);
    if (!config) return problem(`${name} is not deployed. Run ${deploy}`);
    const { status, executionStatus, failureReason, onlineEvaluationConfigId: id } = config;
    if (status !== "ACTIVE")
      return problem(`${name} is ${status}${failureReason ? ` (${failureReason})` : ""}. Run ${deploy}`);
    if (executionStatus !== "ENABLED") {
      // CloudFormation sees no change in the template, so deploying again would leave it off.
      const enable = `aws bedrock-agentcore-control update-online-evaluation-config --online-evaluation-config-id ${id} --execution-status ENABLED`;
      return problem(`${name} is ${executionStatus}, so nothing is scored. Run \`${enable}\``);
    }
  }
  return ok(`enabled; the contract scores ${describeSampling(expected)}`);
};

export const recentResults: DoctorCheck = async ({ contract, stage }) => {
  const configs = onlineConfigsOf(contract, stage);
  const online = configs.flatMap((config) => config.evaluators);
  if (online.length === 0) return skipped(NONE_ONLINE);
  const { silence } = contract.alarms;
  const { sessionTimeout } = contract.online;
  const window = { from: Date.now() - silence, to: Date.now() + SKEW_MS };
  const [{ results }] = await Promise.all([
    readOnlineResults(contract, stage, window, RESULTS_SAMPLED),
    readTrends(contract, stage, online.slice(0, 1), window),
  ]);
  if (results.length === 0) {
    return problem(
      `none in the last ${showDuration(silence)}. A session is scored about 5 minutes after it has been idle for ${showDuration(sessionTimeout)}, and the contract scores ${describeSampling(configs)}: wait, or raise online.sampling`,
    );
  }
  const byEvaluator = groupBy(results, (result) => result.evaluator);
  const [stopped, ...moreStopped] = byEvaluator.get(WHOLE_SESSION) ?? [];
  const stops =
    stopped?.outcome.status === "ERROR" &&
    `${count(1 + moreStopped.length, "session")} could not be evaluated at all, the latest with ${stopped.outcome.code}: ${stopped.outcome.message}. ${LIST_ERRORS}`;
  if (stops && byEvaluator.size === 1) return problem(stops);
  for (const { name } of online) {
    const outcomes = byEvaluator.get(name)?.map(({ outcome }) => outcome) ?? [];
    const [latest] = outcomes;
    if (latest?.status !== "ERROR" || outcomes.some(({ status }) => status !== "ERROR")) continue;
    return problem(`every result of ${name} is an error, the latest ${latest.code}: ${latest.message}. ${LIST_ERRORS}`);
  }
  // With no tool call in the sessions, an evaluator of tool calls rightly has no result.
  const silent = online.filter(({ name, level }) => level !== "TOOL_CALL" && !byEvaluator.has(name));
  if (silent.length > 0) {
    const names = silent.map(({ name }) => name).join(", ");
    return warning(
      `none from ${names}. Unless that is newly deployed, check that the online config's role may invoke its function`,
    );
  }
  return stops ? warning(stops) : ok(`the latest is from ${new Date(results[0]?.time ?? 0).toISOString()}`);
};
