import { CloudWatchLogsClient, DescribeLogGroupsCommand } from "@aws-sdk/client-cloudwatch-logs";
import { GetTraceSegmentDestinationCommand, XRayClient } from "@aws-sdk/client-xray";
import { SPANS_LOG_GROUP, telemetrySourceOf } from "../../../core/contract/aws-names.js";
import type { Contract } from "../../../core/contract/contract.js";
import { logGroupsToScore } from "../../../core/contract/online.js";
import { showDuration } from "../../../core/text/duration.js";
import { count } from "../../../core/text/format.js";
import { AgentLogs } from "../agent-logs.js";
import { callAws, clientConfig } from "../call.js";
import { type FetchedSession, INGESTION_MS, SKEW_MS, sessionOfStored } from "../fetch-session.js";
import { scopeProblem } from "../scopes.js";
import { type DoctorCheck, ok, problem, skipped, warning } from "./check.js";

const RECORDS_SAMPLED = 500;
const SESSIONS_SAMPLED = 10;

const recently = ({ alarms }: Contract) => ({ from: Date.now() - alarms.silence, to: Date.now() + SKEW_MS });

const scoredGroupsOf = (contract: Contract) => logGroupsToScore(contract, telemetrySourceOf(contract)?.logGroups ?? []);

/** A sample of the agent's latest sessions. */
export async function fetchRecentSessions(contract: Contract): Promise<FetchedSession[]> {
  const logs = new AgentLogs(contract);
  const window = recently(contract);
  const ids = (await logs.latestSessionIds(window, RECORDS_SAMPLED)).slice(0, SESSIONS_SAMPLED);
  return [...(await logs.recordsOf(ids, window))].map(([id, stored]) => sessionOfStored(id, stored));
}

export const transactionSearch: DoctorCheck = async ({ contract }) => {
  const client = new XRayClient(clientConfig(contract));
  const send = () => client.send(new GetTraceSegmentDestinationCommand({}));
  const { Destination, Status } = await callAws("xray:GetTraceSegmentDestination", send);
  if (Destination !== "CloudWatchLogs") {
    return problem(
      "it is off, so no span reaches CloudWatch Logs. Enable it in the CloudWatch console, under Transaction Search",
    );
  }
  return Status === "ACTIVE" ? ok("on") : problem(`it is ${Status}. Wait: enabling it takes about 10 minutes`);
};

export const logGroups: DoctorCheck = async ({ contract }) => {
  const client = new CloudWatchLogsClient(clientConfig(contract));
  const groups = [...new Set([...(telemetrySourceOf(contract)?.logGroups ?? []), SPANS_LOG_GROUP])];
  const missing: string[] = [];
  for (const group of groups) {
    // Names come in order, so a group is the first that has its own name as a prefix.
    const send = () => client.send(new DescribeLogGroupsCommand({ logGroupNamePrefix: group }));
    const { logGroups = [] } = await callAws("logs:DescribeLogGroups", send);
    if (!logGroups.some(({ logGroupName }) => logGroupName === group)) missing.push(group);
  }
  const own = missing.filter((group) => group !== SPANS_LOG_GROUP);
  if (own.length > 0) {
    return problem(
      `there is no ${own.join(" and no ")}. Check agent.endpoint or online.logGroups, and invoke the agent once`,
    );
  }
  if (missing.length > 0 && scoredGroupsOf(contract).includes(SPANS_LOG_GROUP)) {
    return problem(
      `there is no ${SPANS_LOG_GROUP}, which the online config names. Switch Transaction Search on in the console, which creates it, or leave it out by giving online.logGroups`,
    );
  }
  return ok(groups.filter((group) => !missing.includes(group)).join(", "));
};

export const spans: DoctorCheck = async ({ contract }) => {
  const holding = await new AgentLogs(contract).groupsWithSpans(recently(contract));
  if (holding.length === 0) return skipped("no log group holds a recent span of the agent");
  const unread = holding.filter((group) => !scoredGroupsOf(contract).includes(group));
  if (unread.length === 0) return ok(`in ${holding.join(" and ")}`);
  return problem(
    `they are in ${unread.join(" and ")}, which the online config does not read, so those sessions are not scored. Add it to online.logGroups`,
  );
};

export const scopes: DoctorCheck = async ({ contract, recentSessions }) => {
  const sessions = (await recentSessions()).filter(({ session }) => session.turns.length > 0);
  if (sessions.length === 0) return skipped("there is no recent agent run");
  const problems = sessions.flatMap(({ records }) => scopeProblem(records.map(({ scope }) => scope?.name)) ?? []);
  if (problems.length === 0) return ok(`AgentCore reads those of ${count(sessions.length, "recent session")}`);
  const detail = `${problems.length} of ${count(sessions.length, "recent session")} may not be scored: ${problems[0]}`;
  // AWS does not say whether code-based evaluators need such a scope too. If they do, `recent-results` finds none.
  const isCertain = problems.length === sessions.length && contract.evaluators.some(({ builtin }) => builtin);
  return isCertain ? problem(detail) : warning(detail);
};

export const content: DoctorCheck = async ({ contract, recentSessions }) => {
  const sessions = await recentSessions();
  if (sessions.length === 0) {
    const where = `the last ${showDuration(contract.alarms.silence)} under ${new AgentLogs(contract).place}`;
    return problem(
      `no span with a session.id in ${where}. Invoke the agent and wait 5 minutes; if there is still none, its OpenTelemetry instrumentation is off or its service.name differs`,
    );
  }
  const turns = sessions.flatMap(({ session }) => session.turns);
  const unread = turns.filter(({ recordingHint }) => recordingHint !== undefined);
  if (turns.length > 0 && unread.length === 0) return ok(`${count(turns.length, "recent turn")} read in full`);

  const seen = unread[0]
    ? `${unread.length} of ${count(turns.length, "recent turn")} lack content, such as trace ${unread[0].traceId}: ${unread[0].recordingHint}`
    : "recent sessions hold no agent run. Instrument the agent's framework, and not only its HTTP server";
  if (sessions.every(({ lastActive }) => Date.now() - lastActive < INGESTION_MS)) {
    return warning(`${seen}. Their spans may still be arriving, so check again in 5 minutes`);
  }
  return unread.length < turns.length ? warning(seen) : problem(seen);
};
