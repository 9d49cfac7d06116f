import { groupBy } from "../../values/group.js";
import type { JsonObject } from "../../values/json.js";
import { millisOf, type SpanEvent, type TelemetryRecord } from "./record.js";

/** One span, joined with its duplicates and its log records. */
export interface Span {
  readonly spanId: string;
  readonly parentSpanId: string | undefined;
  readonly name: string;
  /** Milliseconds since the epoch. */
  readonly start: number | undefined;
  readonly end: number | undefined;
  /** True when only log records were captured, so that what the span did shows only in their content. */
  readonly logsOnly: boolean;
  readonly attributes: JsonObject;
  /** Its own events, then its log records in time order. */
  readonly events: readonly SpanEvent[];
  /** The fullest copy of the span, else its last log record. */
  readonly record: TelemetryRecord;
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function fingerprint(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    // Nested too deeply for JSON.stringify, and so for every reader too.
    return "";
  }
}

/** A copy can be an early snapshot, or come from an exporter that drops content. */
function fullestFirst(copies: readonly TelemetryRecord[]): TelemetryRecord[] {
  return copies
    .map((copy) => ({ copy, text: fingerprint([copy.status, copy.attributes, copy.events]) }))
    .sort(
      (a, b) =>
        Number(b.copy.endNanos !== undefined) - Number(a.copy.endNanos !== undefined) ||
        b.text.length - a.text.length ||
        compareText(a.text, b.text),
    )
    .map(({ copy }) => copy);
}

function distinctLogs(logs: readonly SpanEvent[]): SpanEvent[] {
  const byTime = [...groupBy(logs, (log) => Number(log.time ?? 0))].sort(([a], [b]) => a - b);
  return byTime.flatMap(([, tied]) => {
    if (tied.length === 1) return tied;
    const distinct = new Map(tied.map((log) => [fingerprint([log.name, log.body ?? log.attributes]), log]));
    return [...distinct].sort(([a], [b]) => compareText(a, b)).map(([, log]) => log);
  });
}

class JoinedSpan implements Span {
  readonly spanId: string;
  readonly parentSpanId: string | undefined;
  readonly name: string;
  readonly start: number | undefined;
  readonly end: number | undefined;
  readonly logsOnly: boolean;
  readonly attributes: JsonObject;
  readonly record: TelemetryRecord;
  #spans: readonly TelemetryRecord[];
  #events: readonly SpanEvent[] | undefined;

  constructor(private readonly copies: readonly TelemetryRecord[]) {
    const spans = copies.filter((copy) => copy.type === "span");
    this.#spans = spans.length > 1 ? fullestFirst(spans) : spans;
    const record = this.#spans[0] ?? copies.reduce((a, b) => (Number(b.endNanos) > Number(a.endNanos) ? b : a));
    this.record = record;
    this.spanId = record.spanId;
    this.parentSpanId = record.parentSpanId;
    this.name = record.name;
    this.attributes =
      spans.length > 1
        ? Object.fromEntries(this.#spans.toReversed().flatMap((span) => Object.entries(span.attributes)))
        : record.attributes;
    // Tools that turn a lone log record into a span leave its `event.name` on it.
    this.logsOnly = record.type === "log" || ("event.name" in this.attributes && record.name === record.scope?.name);
    this.end = millisOf(record.endNanos);
    const start = millisOf(record.startNanos);
    this.start = this.logsOnly && start === this.end ? undefined : start;
  }

  get events() {
    if (this.copies.length === 1) return this.record.events;
    if (this.#events) return this.#events;
    const own = this.#spans.find((span) => span.events.length > 0)?.events ?? [];
    const logs: SpanEvent[] = [];
    for (const copy of this.copies) if (copy.type === "log") logs.push(...copy.events);
    this.#events = logs.length === 0 ? own : own.concat(logs.length === 1 ? logs : distinctLogs(logs));
    return this.#events;
  }
}

/** Start order. Ties are broken by end and by id, never by the order of the file. */
export function compareSpans(a: Span, b: Span): number {
  return (
    (a.start ?? a.end ?? 0) - (b.start ?? b.end ?? 0) || (a.end ?? 0) - (b.end ?? 0) || compareText(a.spanId, b.spanId)
  );
}

/** The spans of one trace, in no order. */
export function joinSpans(trace: readonly TelemetryRecord[]): Span[] {
  return [...groupBy(trace, (record) => record.spanId).values()].map((copies) => new JoinedSpan(copies));
}
