import type { JsonObject } from "../../values/json.js";

/** Nanoseconds since the epoch, as the file gave them. Digits in a string are exact; a JSON number is within 256 ns. */
export type Nanos = string | number;

/** A span event, or a log record that belongs to the span. */
export interface SpanEvent {
  readonly name: string;
  readonly time?: Nanos;
  readonly attributes: JsonObject;
  /** Only log records have one. */
  readonly body?: unknown;
}

/** A span or a log record, out of its envelope. Everything but the ids, the name and the times is converted on first use. */
export interface TelemetryRecord {
  /** A log record has the ids of its span, an end but no start, and itself as its only event. */
  readonly type: "span" | "log";
  /** Lowercase hex. */
  readonly traceId: string;
  readonly spanId: string;
  readonly parentSpanId?: string;
  /** Often on only some records of a trace. */
  readonly sessionId?: string;
  readonly name: string;
  readonly scope?: { readonly name: string; readonly version?: string };
  readonly kind: "INTERNAL" | "SERVER" | "CLIENT" | "PRODUCER" | "CONSUMER";
  readonly startNanos?: Nanos;
  readonly endNanos?: Nanos;
  readonly status: { readonly code: "UNSET" | "OK" | "ERROR"; readonly message?: string };
  readonly attributes: JsonObject;
  /** How many more the SDK dropped at its limit. */
  readonly droppedAttributes: number;
  readonly events: readonly SpanEvent[];
  /** The resource's attributes. */
  readonly resource: JsonObject;
}

/** Counts what could not be used, by a reason that completes "3 records …". */
export type Skip = (reason: string) => void;

/** Milliseconds since the epoch, with fractions. */
export function millisOf(time: Nanos | undefined): number | undefined {
  return time === undefined ? undefined : Number(time) / 1e6;
}
