import type { TelemetryRecord } from "../../core/readers/spans/record.js";
import { groupBy } from "../../core/values/group.js";
import { awaitsParent } from "../run/spans/awaits-parent.js";

/** Spans and log records are exported apart, each every 100 ms under the variables that `listen` prints. */
const AFTER_ROOT_MS = 400;
/** A run whose parent is elsewhere may be a whole turn behind a proxy, or a sub-agent of a turn that goes on. */
const AFTER_RUN_MS = 3000;

export interface Trace {
  traceId: string;
  records: TelemetryRecord[];
  /** About how large its records were as they came. */
  bytes: number;
}

interface OpenTrace extends Trace {
  lastSeen: number;
  /** How long it must be quiet to count as ended. It is worked out again after each new record. */
  patience?: number;
}

function patienceFor(records: readonly TelemetryRecord[]): number {
  const spans = records.filter(({ type }) => type === "span");
  if (spans.some(({ parentSpanId }) => parentSpanId === undefined)) return AFTER_ROOT_MS;
  return spans.length === 0 || awaitsParent(records) ? Infinity : AFTER_RUN_MS;
}

/** The traces whose records are still coming. */
export class OpenTraces {
  bytes = 0;
  /** In the order in which they were last heard of. */
  private readonly traces = new Map<string, OpenTrace>();

  /** `hasEnded` tells a trace that was taken before, to which these records are latecomers. */
  constructor(private readonly hasEnded: (traceId: string) => boolean) {}

  add(records: readonly TelemetryRecord[], bytes: number): void {
    for (const [traceId, fresh] of groupBy(records, (record) => record.traceId)) {
      const trace = this.traces.get(traceId) ?? { traceId, records: [], bytes: 0, lastSeen: 0 };
      const share = Math.ceil((bytes * fresh.length) / records.length);
      for (const record of fresh) trace.records.push(record);
      this.bytes += share;
      this.traces.delete(traceId);
      this.traces.set(traceId, {
        ...trace,
        bytes: trace.bytes + share,
        lastSeen: performance.now(),
        patience: undefined,
      });
    }
  }

  /** Gives up the traces that have ended, and the stalest of the others until no more than `bytes` are held. */
  take(bytes: number): Trace[] {
    const taken: Trace[] = [];
    for (const trace of this.traces.values()) {
      const quiet = performance.now() - trace.lastSeen;
      if (this.bytes <= bytes) {
        if (quiet < AFTER_ROOT_MS) break;
        trace.patience ??= this.hasEnded(trace.traceId) ? AFTER_ROOT_MS : patienceFor(trace.records);
        if (quiet < trace.patience) continue;
      }
      this.traces.delete(trace.traceId);
      this.bytes -= trace.bytes;
      taken.push(trace);
    }
    return taken;
  }
}
