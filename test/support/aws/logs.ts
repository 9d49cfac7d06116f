import { flatten, runQuery } from "./insights-query.js";
import { demand } from "./refusal.js";

const PAGE_ROWS = 10_000;
const STREAM_PAGE = 100;
const LAUNCH_SECOND = Date.UTC(2018, 10, 5) / 1000;
const TOO_EARLY =
  "Query's end date and time is either before the log groups creation time or exceeds the log groups log retention settings";
const INVALID = "InvalidParameterException";

const timeOfRecord = (record) =>
  Number(record.observedTimeUnixNano ?? record.endTimeUnixNano ?? record.timeUnixNano) / 1e6;

/** CloudWatch Logs, with Logs Insights. */
export class Logs {
  groups = new Map();
  /** Each StartQuery request, in order. */
  queries = [];
  /** The most rows that a query gives, whatever it asks for. */
  rowLimit = 100_000;
  /** When the groups were made. */
  created = 0;
  /** The status that queries end in. */
  ending = "Complete";
  /** Called before each query runs, so that records can arrive between polls. */
  onQuery = () => {};
  #streams = new Map();
  #answers = [];
  #events = 0;

  /** Creates the group if need be. A record may be the text of a log event, which then needs `time`. */
  put(group, records = [], time = undefined) {
    const events = this.groups.get(group) ?? [];
    this.groups.set(group, events);
    for (const record of records) {
      const at = time ?? timeOfRecord(record);
      const isText = typeof record === "string";
      events.push({
        ...(isText ? {} : flatten(record)),
        at,
        "@ptr": `p${this.#events++}`,
        "@timestamp": new Date(at).toISOString().replace("T", " ").replace("Z", ""),
        "@message": isText ? record : JSON.stringify(record),
      });
    }
  }

  CreateLogStream({ logGroupName, logStreamName }) {
    const key = `${logGroupName}:${logStreamName}`;
    demand(/^[^:*]{1,512}$/.test(logStreamName), "bad stream name", INVALID);
    demand(this.groups.has(logGroupName), "The specified log group does not exist.", "ResourceNotFoundException");
    demand(!this.#streams.has(key), "The specified log stream already exists", "ResourceAlreadyExistsException");
    this.#streams.set(key, []);
    return {};
  }

  PutLogEvents({ logGroupName, logStreamName, logEvents }) {
    const exists = this.groups.has(logGroupName) && this.#streams.has(`${logGroupName}:${logStreamName}`);
    demand(exists, "The specified log stream does not exist.", "ResourceNotFoundException");
    const bytes = logEvents.reduce((sum, { message }) => sum + Buffer.byteLength(message) + 26, 0);
    demand(logEvents.length >= 1 && logEvents.length <= 10_000 && bytes <= 1_048_576, "bad batch size", INVALID);
    const inOrder = logEvents.every(({ timestamp }, at) => timestamp >= (logEvents[at - 1]?.timestamp ?? 0));
    demand(inOrder, "events must be in chronological order", INVALID);
    for (const { timestamp, message } of logEvents) this.put(logGroupName, [JSON.parse(message)], timestamp);
    this.#streams.get(`${logGroupName}:${logStreamName}`).push(...logEvents);
    return {};
  }

  /** The end of a stream is marked by giving back the token that was sent. */
  GetLogEvents({ logGroupName, logStreamName, startFromHead, nextToken = "0" }) {
    const stream = this.#streams.get(`${logGroupName}:${logStreamName}`);
    demand(stream, "The specified log stream does not exist.", "ResourceNotFoundException");
    demand(startFromHead, "paging forward needs startFromHead", INVALID);
    const events = stream.slice(Number(nextToken), Number(nextToken) + STREAM_PAGE);
    return { events, nextForwardToken: String(Number(nextToken) + events.length) };
  }

  /** The log events of a group, as `{time, record}`. */
  eventsOf(group) {
    return this.groups.get(group).map(({ at, "@message": message }) => ({ time: at, record: JSON.parse(message) }));
  }

  DescribeLogGroups({ logGroupNamePrefix = "" }) {
    const names = [...this.groups.keys()].filter((name) => name.startsWith(logGroupNamePrefix)).sort();
    return { logGroups: names.slice(0, 50).map((logGroupName) => ({ logGroupName })) };
  }

  StartQuery(request) {
    const { logGroupName, queryString, startTime, endTime, limit = 1000 } = request;
    demand(queryString.length <= 10_000 && limit <= 100_000, "the query or its limit is too large", INVALID);
    demand(
      Number.isInteger(startTime) && startTime >= LAUNCH_SECOND && startTime <= endTime && endTime < 1e10,
      "bad times",
      INVALID,
    );
    this.onQuery(request);
    this.queries.push(request);
    demand(this.groups.has(logGroupName), `Log group '${logGroupName}' does not exist`, "ResourceNotFoundException");
    demand(endTime * 1000 >= this.created, TOO_EARLY, "MalformedQueryException");
    const inWindow = this.groups.get(logGroupName).filter(({ at }) => at >= startTime * 1000 && at <= endTime * 1000);
    const { rows, matched } = runQuery(queryString, inWindow);
    return {
      queryId: String(this.#answers.push({ rows: rows.slice(0, Math.min(limit, this.rowLimit)), matched }) - 1),
    };
  }

  GetQueryResults({ queryId, nextToken = "0" }) {
    const answer = this.#answers[queryId];
    // A running query already shows some rows.
    if (!answer.polled) {
      answer.polled = true;
      return { status: "Running", results: answer.rows.slice(0, 1), statistics: { recordsMatched: 1 } };
    }
    if (this.ending !== "Complete") return { status: this.ending, results: [] };
    const end = Number(nextToken) + PAGE_ROWS;
    return {
      status: "Complete",
      results: answer.rows.slice(Number(nextToken), end),
      statistics: { recordsMatched: answer.matched },
      nextToken: end < answer.rows.length ? String(end) : undefined,
    };
  }
}
