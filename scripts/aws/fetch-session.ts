import { setTimeout as sleep } from "node:timers/promises";
import { millisOf, type Skip, type TelemetryRecord } from "../../core/readers/spans/record.js";
import { joinSpans } from "../../core/readers/spans/spans.js";
import { roleOf } from "../../core/readers/spans/tree.js";
import { readTurns } from "../../core/readers/spans/turns.js";
import { unpack } from "../../core/readers/spans/unpack.js";
import type { Session } from "../../core/session/session.js";
import { showDuration } from "../../core/text/duration.js";
import { count } from "../../core/text/format.js";
import { groupBy } from "../../core/values/group.js";
import type { JsonObject } from "../../core/values/json.js";
import { awaitsParent } from "../run/spans/awaits-parent.js";
import type { AgentLogs } from "./agent-logs.js";

const MINUTE = 60_000;
/** How far back a session's first turn is sought. */
export const LOOKBACK_MS = 7 * 24 * 60 * MINUTE;
/** Spans take up to this long to become searchable. */
export const INGESTION_MS = 5 * MINUTE;
/** Room for the agent's clock to be ahead of ours. */
export const SKEW_MS = MINUTE;
/** A span that is yet to arrive may have begun this long before the first that has. */
const LATE_SPANS_MS = 60 * MINUTE;
export const DEFAULT_WAIT_MS = INGESTION_MS + MINUTE;
const POLL_MS = { first: 500, growth: 1.5, longest: 10_000 };
/** How long nothing must arrive: for the rest of a batch, and for another batch (one goes every 5 s). */
const SETTLE_MS = { straggler: 2000, batch: 10_000 };
const STRAGGLERS = "its spans may still be arriving";

export interface FetchedSession {
  /** `partial` is set if the deadline passed first. */
  session: Session;
  records: TelemetryRecord[];
  /** The records as CloudWatch holds them. */
  stored: JsonObject[];
  /** When its last span ended, in milliseconds since the epoch. */
  lastActive: number;
}

export interface FetchOptions {
  /** Wait until the session has this many turns. */
  turns?: number;
  /** The session began after this time, in milliseconds since the epoch. Unless set, within the last week. */
  from?: number;
  /** The deadline, 6 minutes unless set. */
  waitMs?: number;
  /** Told what is still lacking, before each pause. */
  onWait?: (lacking: string) => void;
}

export function sessionOfStored(id: string, stored: JsonObject[], skip: Skip = () => {}): FetchedSession {
  const records = unpack(stored, skip);
  const lastActive = records.reduce((latest, record) => Math.max(latest, millisOf(record.endNanos) ?? 0), 0);
  return { session: { id, turns: readTurns(records, skip) }, records, stored, lastActive };
}

/** In the split layout, content goes straight to its log group and can be there before its span. */
const awaitsSpan = (trace: readonly TelemetryRecord[]) =>
  joinSpans(trace).some((span) => span.record.type === "log" && roleOf(span) !== undefined);

/** What shows that more of the session is on its way. */
function unfinishedIn({ session, records }: FetchedSession, turnsKnown: boolean): string | undefined {
  if (session.turns.length === 0) return "no agent run has arrived";
  const traces = groupBy(records, (record) => record.traceId);
  for (const { traceId, recordingHint } of session.turns) {
    const trace = traces.get(traceId) ?? [];
    if (awaitsParent(trace) || awaitsSpan(trace)) return `the agent's span of trace ${traceId} has not arrived`;
    if (recordingHint !== undefined) return `content of trace ${traceId} has not arrived`;
    traces.delete(traceId);
  }
  const lastEnd = session.turns.at(-1)?.end ?? 0;
  const later = [...traces.values()].flat().find(({ endNanos }) => (millisOf(endNanos) ?? 0) > lastEnd);
  return later && !turnsKnown ? `the agent's span of trace ${later.traceId} has not arrived` : undefined;
}

/** How long ago a session's last span must be for it to be over: a turn made within its timeout has arrived by then. */
export const overAfter = (sessionTimeoutMs: number): number => sessionTimeoutMs + INGESTION_MS;

interface Wait {
  /** When the wait began. */
  began: number;
  /** How long the session's records have been the same. */
  quietMs: number;
  sessionTimeoutMs: number;
  turns?: number;
}

/** How much longer a turn could still arrive. Nothing in the telemetry marks a session's last turn. */
function roomForLateTurn(lastActive: number, { began, sessionTimeoutMs }: Wait): number {
  // Any turn that was made before the wait began, or right after the last one seen, is searchable by then.
  const allArrived = Math.max(began, lastActive) + INGESTION_MS;
  return Math.min(allArrived, lastActive + overAfter(sessionTimeoutMs)) - Date.now();
}

/** Why the session cannot be taken as whole yet. */
export function lackOf(fetched: FetchedSession, wait: Wait): string | undefined {
  const { quietMs, turns } = wait;
  const found = fetched.session.turns.length;
  if (turns !== undefined && found < turns) return `${found} of ${count(turns, "turn")} arrived`;
  const unfinished = unfinishedIn(fetched, turns !== undefined);
  const isOld = Date.now() - fetched.lastActive > INGESTION_MS;
  // What an old session still lacks was never recorded, which its evaluators will report.
  if (unfinished && !(isOld && quietMs >= SETTLE_MS.batch)) return unfinished;
  if (turns === undefined && roomForLateTurn(fetched.lastActive, wait) > 0) {
    return "a further turn may be on its way (--turns says how many to expect)";
  }
  return quietMs >= (isOld ? 1 : SETTLE_MS.straggler) ? undefined : STRAGGLERS;
}

/** One session from CloudWatch, polled until it is whole or the deadline passes. Throws `AwsError` if a call fails. */
export async function fetchSession(logs: AgentLogs, id: string, options: FetchOptions = {}): Promise<FetchedSession> {
  const began = Date.now();
  const { turns, waitMs = DEFAULT_WAIT_MS, onWait } = options;
  let from = (options.from ?? began - LOOKBACK_MS) - SKEW_MS;
  let last = { records: -1, changed: began };
  for (let pause = POLL_MS.first; ; pause = Math.min(pause * POLL_MS.growth, POLL_MS.longest)) {
    const stored = (await logs.recordsOf([id], { from, to: Date.now() + SKEW_MS })).get(id) ?? [];
    const fetched = sessionOfStored(id, stored);
    const now = Date.now();
    if (stored.length !== last.records) last = { records: stored.length, changed: now };
    const lacking =
      stored.length === 0
        ? `no span of it is under ${logs.place}`
        : lackOf(fetched, { began, quietMs: now - last.changed, sessionTimeoutMs: logs.sessionTimeoutMs, turns });
    if (lacking === undefined) return fetched;
    const left = began + waitMs - now;
    // One poll cannot show that nothing changes, so there is always a second.
    if (left <= 0 && pause > POLL_MS.first) {
      const message = `after ${showDuration(waitMs)}, ${lacking}; spans take 2 to 5 minutes to reach CloudWatch`;
      return { ...fetched, session: { ...fetched.session, partial: { code: "SESSION_INCOMPLETE", message } } };
    }
    // Queries are billed by what they scan, and the time before the session's first span need not be scanned again.
    const first = fetched.records.reduce(
      (least, { startNanos }) => Math.min(least, millisOf(startNanos) ?? least),
      began,
    );
    from = Math.max(from, first - LATE_SPANS_MS);
    if (lacking !== STRAGGLERS) onWait?.(lacking);
    await sleep(Math.max(1, Math.min(pause, left)));
  }
}
