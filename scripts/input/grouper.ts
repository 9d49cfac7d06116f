import { millisOf, type TelemetryRecord } from "../../core/readers/spans/record.js";

export interface RecordGroup {
  /** Absent for a trace that names no session. */
  sessionId?: string;
  traceId: string;
  records: TelemetryRecord[];
}

interface Trace {
  records: TelemetryRecord[];
  /** The record whose session id the trace takes. */
  namedBy?: TelemetryRecord;
  /** Whether it gained a record since the last release. */
  active: boolean;
}

/**
 * Gathers records into sessions with bounded memory. A session is released once it has been quiet for a while. If one
 * then turns out to have more records, its ids are pinned, and a second reading holds it to the end.
 */
export class Grouper {
  /** True once a released session got another record. What was released is then unsound. */
  spoiled = false;
  private readonly traces = new Map<string, Trace>();
  private readonly released = new Set<string>();

  constructor(private readonly pinned: Set<string>) {}

  add(record: TelemetryRecord): void {
    const { traceId, sessionId } = record;
    let trace = this.traces.get(traceId);
    if (!trace) {
      trace = { records: [], active: true };
      this.traces.set(traceId, trace);
      this.pinIfReleased(traceId);
    }
    trace.records.push(record);
    trace.active = true;
    if (sessionId === undefined) return;
    const current = trace.namedBy;
    if (current?.sessionId !== sessionId) {
      this.pinIfReleased(sessionId);
      if (this.pinned.has(traceId)) this.pinned.add(sessionId);
    }
    if (!current || outranks(record, current)) trace.namedBy = record;
  }

  private pinIfReleased(id: string): void {
    if (!this.released.has(id)) return;
    this.pinned.add(id);
    this.spoiled = true;
  }

  /** Gives up the sessions that gained no record since the last call, or all of them. */
  release(which: "quiet" | "all"): RecordGroup[] {
    const sessions = new Map<string, { sessionId?: string; traceIds: string[]; held: boolean }>();
    for (const [traceId, trace] of this.traces) {
      const sessionId = trace.namedBy?.sessionId;
      const key = sessionId ?? traceId;
      const session = sessions.get(key) ?? { sessionId, traceIds: [], held: this.pinned.has(key) };
      session.traceIds.push(traceId);
      session.held ||= trace.active || this.pinned.has(traceId);
      trace.active = false;
      sessions.set(key, session);
    }
    const groups: RecordGroup[] = [];
    for (const [key, { sessionId, traceIds, held }] of sessions) {
      if (held && which === "quiet") continue;
      const records = traceIds.flatMap((traceId) => this.traces.get(traceId)?.records ?? []);
      groups.push({ sessionId, traceId: traceIds[0] ?? key, records });
      this.released.add(key);
      for (const traceId of traceIds) {
        this.traces.delete(traceId);
        this.released.add(traceId);
      }
    }
    return groups;
  }
}

/** A sub-agent can carry a session id of its own. The outermost span starts first; the id breaks ties. */
function outranks(record: TelemetryRecord, other: TelemetryRecord): boolean {
  const [start, otherStart] = [millisOf(record.startNanos) ?? Infinity, millisOf(other.startNanos) ?? Infinity];
  return start === otherStart ? (record.sessionId ?? "") < (other.sessionId ?? "") : start < otherStart;
}
