import { randomUUID } from "node:crypto";
import { CloudWatchLogsClient, CreateLogStreamCommand, PutLogEventsCommand } from "@aws-sdk/client-cloudwatch-logs";
import type { JsonObject } from "../../../core/values/json.js";

/** PutLogEvents takes a megabyte, and counts some bytes more for each event. Its 10,000 events are never reached. */
const BATCH_BYTES = 1_048_576;
const EVENT_OVERHEAD_BYTES = 26;
const ATTEMPTS = 6;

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

/**
 * Writes to the results log group. Sending the function's own log there would save the call, and would also put whatever
 * a custom scorer prints before readers who may see no conversation.
 */
export class ResultsLog {
  private readonly client = new CloudWatchLogsClient({ maxAttempts: ATTEMPTS });
  private stream: string | undefined;

  constructor(private readonly logGroupName: string) {}

  /** Rejects unless every record was accepted. */
  async write(records: readonly JsonObject[], abortSignal: AbortSignal): Promise<void> {
    const { logGroupName, client } = this;
    const logStreamName = this.stream ?? (await this.newStream(abortSignal));
    // A stream that fails may have been deleted, so it is kept only once it has worked.
    this.stream = undefined;
    for (const batch of batchesOf(records.map((record) => JSON.stringify(record)))) {
      const timestamp = Date.now();
      const logEvents = batch.map((message) => ({ timestamp, message }));
      const put = new PutLogEventsCommand({ logGroupName, logStreamName, logEvents });
      const { rejectedLogEventsInfo } = await client.send(put, { abortSignal });
      if (rejectedLogEventsInfo) throw new Error("CloudWatch Logs rejected some records for their time");
    }
    this.stream = logStreamName;
  }

  private async newStream(abortSignal: AbortSignal): Promise<string> {
    const logStreamName = `combined/${randomUUID()}`;
    const create = new CreateLogStreamCommand({ logGroupName: this.logGroupName, logStreamName });
    await this.client.send(create, { abortSignal }).catch((error: Error) => {
      // The SDK repeated a call whose answer was lost.
      if (error.name !== "ResourceAlreadyExistsException") throw error;
    });
    return logStreamName;
  }
}
