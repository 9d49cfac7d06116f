import { CloudWatchLogsClient, DescribeLogGroupsCommand } from "@aws-sdk/client-cloudwatch-logs";
import { GetTraceSegmentDestinationCommand, XRayClient } from "@aws-sdk/client-xray";
import { SPANS_LOG_GROUP, telemetrySourceOf } from "../../../core/contract/aws-names.js";
import { showDuration } from "../../../core/text/duration.js";
import { count } from "../../../core/text/format.js";
import { AgentLogs } from "../agent-logs.js";
import { callAws, clientConfig } from "../call.js";
import { INGESTION_MS, SKEW_MS, sessionOfStored } from "../fetch-session.js";
import { type Check, ok, problem, warning } from "./check.js";

const RECORDS_SAMPLED = 500;
const SESSIONS_SAMPLED = 10;

export const transactionSearch: Check = async ({ contract }) => {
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

export const logGroups: Check = async ({ contract }) => {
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
  if (missing.length > 0)
    return warning(`there is no ${SPANS_LOG_GROUP}. Transaction Search creates it with the first span`);
  return ok(groups.join(", "));
};

export const content: Check = async ({ contract }) => {
  const logs = new AgentLogs(contract);
  const { silence } = contract.alarms;
  const window = { from: Date.now() - silence, to: Date.now() + SKEW_MS };
  const ids = (await logs.latestSessionIds(window, RECORDS_SAMPLED)).slice(0, SESSIONS_SAMPLED);
  if (ids.length === 0) {
    return problem(
      `no span with a session.id in the last ${showDuration(silence)} under ${logs.place}. Invoke the agent and wait 5 minutes; if there is still none, its OpenTelemetry instrumentation is off or its service.name differs`,
    );
  }
  const sessions = [...(await logs.recordsOf(ids, window))].map(([id, stored]) => sessionOfStored(id, stored));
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
