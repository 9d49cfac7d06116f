/** A span or a log record, out of its envelope. */
export interface TelemetryRecord {
  /** Lowercase hex. */
  readonly traceId: string;
  readonly spanId: string;
  /** Often on only some records of a trace. */
  readonly sessionId?: string;
}

/** Counts what could not be used, by a reason that completes "3 records …". */
export type Skip = (reason: string) => void;
