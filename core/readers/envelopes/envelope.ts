import type { JsonObject } from "../../values/json.js";

/** The parts of a span or log record, as the envelope holds them. `values.ts` knows every spelling of each. */
export interface RawRecord {
  type: "span" | "log";
  traceId: unknown;
  spanId: unknown;
  parentSpanId?: unknown;
  /** Used when no attribute names the session. */
  sessionId?: unknown;
  /** The span's name, or the log record's event name. */
  name?: unknown;
  scope?: unknown;
  kind?: unknown;
  start?: unknown;
  /** The span's end, or the log record's time. */
  end?: unknown;
  status?: unknown;
  attributes?: unknown;
  /** How many attributes the SDK dropped at its limit. */
  droppedAttributes?: unknown;
  events?: unknown;
  /** Log records that were merged into the span. */
  logs?: unknown;
  resource?: unknown;
  body?: unknown;
  /** True when `body` is an OTLP `AnyValue`. */
  typedBody?: boolean;
}

export interface Contents {
  record(raw: RawRecord): void;
  /** Anything that holds more envelopes, with the session that they belong to if the wrapper names one. */
  nested(value: unknown, sessionId?: unknown): void;
  /** Leaves out a value. If it may hold an agent run, that is the reason given instead. */
  skip(reason: string, value?: unknown): void;
}

/** One way of packing records in JSON. Returns false, having added nothing, when the value has another shape. */
export type Envelope = (value: JsonObject, contents: Contents) => boolean;
