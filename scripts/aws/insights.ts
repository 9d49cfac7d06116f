import { setTimeout as sleep } from "node:timers/promises";
import { CloudWatchLogsClient, GetQueryResultsCommand, StartQueryCommand } from "@aws-sdk/client-cloudwatch-logs";
import pLimit from "p-limit";
import type { Contract } from "../../core/contract/contract.js";
import { sum } from "../../core/values/sum.js";
import { IncompleteError } from "../errors.js";
import { AwsError, callAws, clientConfig } from "./call.js";

/** Milliseconds since the epoch. */
export interface Window {
  from: number;
  to: number;
}

export type InsightsRow = Record<string, string | undefined>;

const ROW_LIMIT = 100_000;
const PAGE_ROWS = 10_000;
/** StartQuery refuses a time before the service existed. */
const EARLIEST_SECOND = Date.UTC(2018, 11) / 1000;
/** How it refuses a window that ends before the group's first event can be. */
const BEFORE_THE_GROUP = /before the log groups? creation time/;
/** An account has 100, which its dashboards and online evaluation share. */
const CONCURRENT_QUERIES = 6;
const POLL_MS = { first: 50, longest: 2000 };
const QUERY_DEADLINE_MS = 10 * 60_000;

class MissingGroup extends Error {}

const secondsOf = ({ from, to }: Window) =>
  [Math.max(EARLIEST_SECOND, Math.floor(from / 1000)), Math.max(EARLIEST_SECOND, Math.ceil(to / 1000))] as const;

/** `@ptr` is optional, and nothing promises that two queries give an event the same one. */
const contentOf = ({ "@ptr": _, ...fields }: InsightsRow) => JSON.stringify(fields);

/** CloudWatch Logs Insights. An answer is every matching row or an error, and never a part. */
export class Insights {
  private readonly client: CloudWatchLogsClient;
  private readonly limit = pLimit(CONCURRENT_QUERIES);

  constructor(contract: Pick<Contract, "agent">) {
    this.client = new CloudWatchLogsClient(clientConfig(contract));
  }

  /** The rows of a query, or `undefined` if the group does not exist. A `stats` query must give `count(*) as records`. */
  async rows(group: string, query: string, window: Window): Promise<InsightsRow[] | undefined> {
    return unlessMissing(this.allRows(group, query, ...secondsOf(window)));
  }

  /** The first rows of a query, or `undefined` if the group does not exist. */
  async firstRows(group: string, query: string, window: Window, limit: number): Promise<InsightsRow[] | undefined> {
    const answer = this.limit(() => this.run(group, query, ...secondsOf(window), limit));
    return (await unlessMissing(answer))?.rows;
  }

  private async allRows(group: string, query: string, start: number, end: number): Promise<InsightsRow[]> {
    const { rows, matched } = await this.limit(() => this.run(group, query, start, end, ROW_LIMIT));
    const covered = sum(rows.map((row) => Number(row.records ?? 1)));
    // Statistics are optional. Without them, an answer that ends exactly at a page's end may have been cut there.
    if (matched === undefined ? rows.length === 0 || rows.length % PAGE_ROWS > 0 : covered >= matched) return rows;
    if (end - start < 2 || rows.length === 0) {
      throw new IncompleteError(`a query of ${group} matched more records than the ${rows.length} that it returned`);
    }
    // The halves share a second, since the service does not say whether an end covers its fractions.
    const middle = Math.floor((start + end) / 2);
    const [early, late] = await Promise.all([
      this.allRows(group, query, start, middle),
      this.allRows(group, query, middle, end),
    ]);
    const seen = new Set(early.map(contentOf));
    return early.concat(late.filter((row) => !seen.has(contentOf(row))));
  }

  /** Resolves to `undefined` if the group can hold nothing in the window. */
  private async start(command: StartQueryCommand): Promise<{ queryId?: string } | undefined> {
    try {
      return await callAws("logs:StartQuery", () => this.client.send(command));
    } catch (error) {
      if (!(error instanceof AwsError)) throw error;
      if (BEFORE_THE_GROUP.test(error.message)) return undefined;
      // Only here does it mean the group: from GetQueryResults it means that an answer was lost.
      throw error.fault === "not-found" ? new MissingGroup() : error;
    }
  }

  private async run(group: string, queryString: string, startTime: number, endTime: number, limit: number) {
    const query = await this.start(
      new StartQueryCommand({ logGroupName: group, queryString, startTime, endTime, limit }),
    );
    if (!query) return { rows: [], matched: 0 };
    const deadline = Date.now() + QUERY_DEADLINE_MS;
    const rows: InsightsRow[] = [];
    let matched: number | undefined;
    let nextToken: string | undefined;
    for (let pause = POLL_MS.first; ; ) {
      const get = new GetQueryResultsCommand({ queryId: query.queryId, nextToken });
      const page = await callAws("logs:GetQueryResults", () => this.client.send(get));
      if (page.status === "Complete") {
        for (const fields of page.results ?? []) rows.push(Object.fromEntries(fields.map((f) => [f.field, f.value])));
        matched ??= page.statistics?.recordsMatched;
        nextToken = page.nextToken;
        if (!nextToken) return { rows, matched };
      } else if ((page.status === "Scheduled" || page.status === "Running") && Date.now() < deadline) {
        await sleep(pause);
        pause = Math.min(pause * 2, POLL_MS.longest);
      } else {
        throw new IncompleteError(`a query of ${group} did not complete (${page.status}). Try a shorter --since`);
      }
    }
  }
}

async function unlessMissing<T>(answer: Promise<T>): Promise<T | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof MissingGroup) return undefined;
    throw error;
  }
}

const PLAIN_RUN = /[\w.:@+=-]{1,256}/g;
/** A query holds up to 10,000 characters. */
const CONDITION_CHARACTERS = 9000;

/**
 * Conditions, one a query, that between them match every record whose field is one of the values. The query language
 * has no parameters, so only plain characters enter it: any other value is sought by its longest plain run, which may
 * match more. Compare the rows with the values again.
 */
export function conditionsFor(field: string, values: Iterable<string>): string[] {
  const lists: string[] = [];
  const loose = new Set<string>();
  for (const value of values) {
    const [run] = (value.match(PLAIN_RUN) ?? []).sort((a, b) => b.length - a.length);
    if (run !== value) {
      loose.add(run === undefined ? `ispresent(${field})` : `${field} like "${run}"`);
      continue;
    }
    const last = lists.at(-1);
    if (last === undefined || last.length > CONDITION_CHARACTERS) lists.push(`"${value}"`);
    else lists[lists.length - 1] = `${last}, "${value}"`;
  }
  return [...lists.map((list) => `${field} in [${list}]`), ...loose];
}
