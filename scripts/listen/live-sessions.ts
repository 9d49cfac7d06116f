import type { TelemetryRecord } from "../../core/readers/spans/record.js";
import { readTurns } from "../../core/readers/spans/turns.js";
import { Grouper } from "../input/grouper.js";
import type { Trace } from "./open-traces.js";

export interface LiveSession {
  id: string;
  records: TelemetryRecord[];
  bytes: number;
  traceIds: Set<string>;
  /** True if earlier turns of it were saved and let go, to stay within the memory limit. */
  isContinued: boolean;
  /** When it gained a trace that is not saved yet. */
  unsavedSince?: number;
  /** Where it is saved, once it has been. */
  file?: string;
  /** What was printed of it, so that a session's failure is not said again with every turn. */
  said: Set<string>;
}

/** The id under which `gate` would read a trace, or nothing for a trace that has no part in a conversation. */
function sessionIdOf({ traceId, records }: Trace): string | undefined {
  const grouper = new Grouper(new Set());
  for (const record of records) grouper.add(record);
  const named = grouper.release("all")[0]?.sessionId;
  return named ?? (readTurns(records).length > 0 ? traceId : undefined);
}

/** The sessions that are held in memory, so that a new turn is scored with those before it. */
export class LiveSessions {
  bytes = 0;
  /** In the order in which they were last heard of. */
  private readonly byId = new Map<string, LiveSession>();
  private readonly byTrace = new Map<string, LiveSession>();
  private readonly released = new Set<string>();

  holds(traceId: string): boolean {
    return this.byTrace.has(traceId);
  }

  /** Gives the session that the trace joined, if it belongs to one. */
  add(trace: Trace): LiveSession | undefined {
    const id = this.byTrace.get(trace.traceId)?.id ?? sessionIdOf(trace);
    if (id === undefined) return undefined;
    const session = this.byId.get(id) ?? this.open(id);
    for (const record of trace.records) session.records.push(record);
    session.traceIds.add(trace.traceId);
    session.bytes += trace.bytes;
    session.unsavedSince ??= performance.now();
    this.bytes += trace.bytes;
    this.byTrace.set(trace.traceId, session);
    this.byId.delete(id);
    this.byId.set(id, session);
    return session;
  }

  private open(id: string): LiveSession {
    return { id, records: [], bytes: 0, traceIds: new Set(), isContinued: this.released.has(id), said: new Set() };
  }

  /** Those that have had something to save for at least this long. */
  unsavedFor(milliseconds: number): LiveSession[] {
    const now = performance.now();
    return [...this.byId.values()].filter(({ unsavedSince = Infinity }) => now - unsavedSince >= milliseconds);
  }

  /** Gives up the stalest sessions until no more than `bytes` are held. */
  release(bytes: number): LiveSession[] {
    const gone: LiveSession[] = [];
    for (const session of this.byId.values()) {
      if (this.bytes <= bytes) break;
      this.bytes -= session.bytes;
      this.byId.delete(session.id);
      this.released.add(session.id);
      for (const traceId of session.traceIds) this.byTrace.delete(traceId);
      gone.push(session);
    }
    return gone;
  }
}
