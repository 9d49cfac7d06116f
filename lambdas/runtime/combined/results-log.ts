import { setTimeout as sleep } from "node:timers/promises";
import {
  CloudWatchLogsClient,
  CloudWatchLogsServiceException,
  CreateLogStreamCommand,
  PutLogEventsCommand,
  paginateGetLogEvents,
} from "@aws-sdk/client-cloudwatch-logs";
import pRetry from "p-retry";
import { COMBINED_STREAMS } from "../../../core/contract/aws-names.js";
import { type ResultRecord, resultIdOf } from "./record.js";

interface Stream {
  logGroupName: string;
  logStreamName: string;
}

/** PutLogEvents takes a megabyte, and counts some bytes more for each event. Its 10,000 events are never reached. */
const BATCH_BYTES = 1_048_576;
const EVENT_OVERHEAD_BYTES = 26;
/** About a minute in all, which spreads a burst of sessions under the limit of 50 new streams a second. */
const BACKOFF = { retries: 10, minTimeout: 100, maxTimeout: 15_000, randomize: true };
const ATTEMPT_MS = 30_000;
/** Time for a write that is under way elsewhere to end, and to become readable. */
const SETTLE_MS = 3000;

function batchesOf(messages: readonly string[]): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const message of messages) {
    const bytes = Buffer.byteLength(message) + EVENT_OVERHEAD_BYTES;
    if (bytes > room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(message);
    room -= bytes;
  }
  return batches;
}

function mayRecover(error: Error): boolean {
  const refused = error instanceof CloudWatchLogsServiceException && error.$fault === "client";
  return !refused || /Throttl/.test(error.name);
}

/**
 * Writes to the results log group. Sending the function's own log there would save the call, and would also put whatever
 * a custom scorer prints before readers who may see no conversation.
 *
 * Each event has its own stream, which can be created only once. Whoever finds it there, be it another instance or a later
 * attempt, writes only what it lacks, so that the metric filters count no result twice.
 */
export class ResultsLog {
  // The SDK would repeat a write whose answer was lost.
  private readonly client = new CloudWatchLogsClient({ maxAttempts: 1 });

  constructor(private readonly logGroupName: string) {}

  /** Resolves to the records that were not there before. Rejects unless all are there now. */
  async write(eventId: string, records: readonly ResultRecord[], signal: AbortSignal): Promise<Set<ResultRecord>> {
    const stream = { logGroupName: this.logGroupName, logStreamName: COMBINED_STREAMS + eventId };
    const sent = new Set<ResultRecord>();
    const attempt = async () => {
      const inTime = AbortSignal.any([signal, AbortSignal.timeout(ATTEMPT_MS)]);
      const due = (await this.create(stream, inTime)) ? records : await this.stillMissing(stream, records, inTime);
      for (const record of due) sent.add(record);
      await this.put(stream, due, inTime);
    };
    await pRetry(attempt, { ...BACKOFF, signal, shouldRetry: ({ error }) => mayRecover(error) });
    return sent;
  }

  /** False if the stream was there already. */
  private async create(stream: Stream, abortSignal: AbortSignal): Promise<boolean> {
    try {
      await this.client.send(new CreateLogStreamCommand(stream), { abortSignal });
      return true;
    } catch (error) {
      if ((error as Error).name === "ResourceAlreadyExistsException") return false;
      throw error;
    }
  }

  private async stillMissing(stream: Stream, records: readonly ResultRecord[], abortSignal: AbortSignal) {
    const missing = await this.missing(stream, records, abortSignal);
    if (missing.length === 0) return missing;
    await sleep(SETTLE_MS, undefined, { signal: abortSignal });
    return this.missing(stream, missing, abortSignal);
  }

  private async missing(stream: Stream, records: readonly ResultRecord[], abortSignal: AbortSignal) {
    const paging = { client: this.client, stopOnSameToken: true };
    const held = new Set<string>();
    for await (const page of paginateGetLogEvents(paging, { ...stream, startFromHead: true }, { abortSignal })) {
      for (const { message = "" } of page.events ?? []) held.add(resultIdOf(JSON.parse(message)));
    }
    return records.filter((record) => !held.has(resultIdOf(record)));
  }

  private async put(stream: Stream, records: readonly ResultRecord[], abortSignal: AbortSignal): Promise<void> {
    for (const batch of batchesOf(records.map((record) => JSON.stringify(record)))) {
      const timestamp = Date.now();
      const put = new PutLogEventsCommand({ ...stream, logEvents: batch.map((message) => ({ timestamp, message })) });
      const { rejectedLogEventsInfo } = await this.client.send(put, { abortSignal });
      if (rejectedLogEventsInfo) throw new Error("CloudWatch Logs rejected some records for their time");
    }
  }
}
