import { SPANS_LOG_GROUP, type TelemetrySource, telemetrySourceOf } from "../../core/contract/aws-names.js";
import type { Contract } from "../../core/contract/contract.js";
import { groupBy } from "../../core/values/group.js";
import { asString, isObject, type JsonObject, parseJson } from "../../core/values/json.js";
import { IncompleteError, InputError } from "../errors.js";
import { conditionsFor, Insights, type InsightsRow, type Window } from "./insights.js";

const SESSION_ID = "attributes.session.id";
/** A span is filed under one of its two ends, and a turn on AgentCore Runtime streams for up to an hour. */
const LONGEST_TURN_MS = 60 * 60_000;

/** The JSON objects of a log event, which may hold several lines of them. */
export function objectsIn({ "@message": message = "" }: InsightsRow): JsonObject[] {
  const whole = parseJson(message);
  return (whole === undefined ? message.split("\n").map(parseJson) : [whole]).filter(isObject);
}

/** `@timestamp`, which Logs Insights writes in UTC as `2027-01-02 15:44:05.359`. */
export function timeOf(row: InsightsRow): number {
  return Date.parse(`${row["@timestamp"]?.replace(" ", "T")}Z`);
}

const sessionIdOf = ({ attributes }: JsonObject) =>
  isObject(attributes) ? String(attributes["session.id"] ?? "") : "";

/** The sessions that a row names, in a column or in its event. */
function sessionIdsIn(row: InsightsRow): string[] {
  return row[SESSION_ID] ? [row[SESSION_ID]] : objectsIn(row).flatMap((record) => sessionIdOf(record) || []);
}

/** The agent's telemetry in CloudWatch, in either layout: spans in `aws/spans` or beside the content. */
export class AgentLogs {
  readonly source: TelemetrySource;
  readonly sessionTimeoutMs: number;
  private readonly insights: Insights;
  private readonly groups: Set<string>;
  private readonly ofAgent: string;

  constructor(contract: Pick<Contract, "agent" | "online">) {
    const source = telemetrySourceOf(contract);
    if (!source) {
      throw new InputError(
        "the contract does not say where the agent's telemetry is: give agent.runtimeArn, or online.serviceName and online.logGroups",
      );
    }
    this.source = source;
    this.sessionTimeoutMs = contract.online.sessionTimeout;
    this.insights = new Insights(contract);
    this.groups = new Set([SPANS_LOG_GROUP, ...source.logGroups]);
    // `aws/spans` holds the spans of every service in the account.
    this.ofAgent = `filter resource.attributes.service.name = "${source.serviceName}"`;
  }

  /** Where sessions are sought, for a message. */
  get place(): string {
    return `service ${this.source.serviceName} in ${[...this.groups].join(" or ")}`;
  }

  /** The ids of the sessions that were active in a window. */
  async sessionIds(window: Window): Promise<string[]> {
    const query = `${this.ofAgent} and ispresent(${SESSION_ID}) | stats count(*) as records by ${SESSION_ID}`;
    const rows = await this.everywhere([query], window);
    return [...new Set(rows.flatMap(sessionIdsIn))].sort();
  }

  /** The ids of the sessions that were active last, newest first. */
  async latestSessionIds(window: Window, records: number): Promise<string[]> {
    const query = `fields @timestamp, ${SESSION_ID} | ${this.ofAgent} and ispresent(${SESSION_ID}) | sort @timestamp desc`;
    const answers = [...this.groups].map((group) => this.insights.firstRows(group, query, window, records));
    const rows = (await Promise.all(answers)).flatMap((answer) => answer ?? []);
    return [...new Set(rows.sort((a, b) => timeOf(b) - timeOf(a)).flatMap(sessionIdsIn))];
  }

  /** The groups that hold spans of the agent. Under split telemetry its own group holds only their content. */
  async groupsWithSpans(window: Window): Promise<string[]> {
    const query = `fields @timestamp | ${this.ofAgent} and ispresent(${SESSION_ID}) and ispresent(startTimeUnixNano)`;
    const groups = [...this.groups];
    const answers = await Promise.all(groups.map((group) => this.insights.firstRows(group, query, window, 1)));
    return groups.filter((_, index) => answers[index]?.length);
  }

  /** Each session's spans and log records. Often only the agent's span names the session, so traces are fetched whole. */
  async recordsOf(sessionIds: readonly string[], window: Window): Promise<Map<string, JsonObject[]>> {
    const events = (filter: string) => `fields @timestamp, @message | ${filter} | sort @timestamp asc`;
    const naming = conditionsFor(SESSION_ID, sessionIds).map((condition) => events(`${this.ofAgent} and ${condition}`));
    const named = await this.everywhere(naming, window);
    const traces = new Map(sessionIds.map((id) => [id, new Set<string>()]));
    for (const record of named.flatMap(objectsIn)) {
      const traceId = asString(record.traceId);
      if (traceId) traces.get(sessionIdOf(record))?.add(traceId);
    }

    const earliest = named.reduce((least, row) => Math.min(least, timeOf(row) || window.from), window.to);
    const traceIds = new Set([...traces.values()].flatMap((ids) => [...ids]));
    const fetching = conditionsFor("traceId", traceIds).map((condition) =>
      events(`filter ${condition} and ispresent(spanId)`),
    );
    const whole = await this.everywhere(fetching, { from: earliest - LONGEST_TURN_MS, to: window.to });
    const distinct = new Map([...whole, ...named].map((row) => [row["@message"], row]));
    const records = [...distinct.values()].flatMap(objectsIn).filter(({ spanId }) => spanId);
    const byTrace = groupBy(records, (record) => record.traceId);
    return new Map([...traces].map(([id, ids]) => [id, [...ids].flatMap((trace) => byTrace.get(trace) ?? [])]));
  }

  /** Groups are asked one by one, because a missing one fails a query of several, and each layout may lack one. */
  private async everywhere(queries: readonly string[], window: Window): Promise<InsightsRow[]> {
    const ask = (query: string) => [...this.groups].map((group) => this.insights.rows(group, query, window));
    const answers = await Promise.all(queries.flatMap(ask));
    if (answers.length > 0 && answers.every((rows) => rows === undefined)) {
      const groups = [...this.groups].join(", ");
      throw new IncompleteError(`none of the log groups ${groups} exists. \`spanproof doctor\` checks the set-up`);
    }
    return answers.flatMap((rows) => rows ?? []);
  }
}
