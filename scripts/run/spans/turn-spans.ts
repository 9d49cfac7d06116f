import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { TelemetryRecord } from "../../../core/readers/spans/record.js";
import { readTurns } from "../../../core/readers/spans/turns.js";
import type { SavedTurn } from "../../../core/readers/transcripts/saved-session.js";
import type { Turn } from "../../../core/session/session.js";
import { groupBy } from "../../../core/values/group.js";
import { awaitsParent } from "./awaits-parent.js";

/** A session with the agent, while it is played. A turn in progress has an infinite `end`. */
export interface Playing {
  readonly agentSessionId: string;
  readonly turns: SavedTurn[];
}

/** Where a session's spans come from. */
export interface SpanSource {
  /**
   * Called before the first turn. The function that it returns is called after the last, and waits for the records.
   * `agentExited` settles once the process that played the session is gone.
   */
  follow(playing: Playing): (agentExited?: Promise<unknown>) => Promise<readonly TelemetryRecord[]>;
  /** Ends the collection, and says what is worth knowing about it. */
  close(): string[];
}

export interface TurnSpans {
  played: SavedTurn;
  /** A turn has several traces if the agent ignores `traceparent` and starts more than one. */
  traces: { records: TelemetryRecord[]; traced?: Turn }[];
}

/** Milliseconds from the middle of a traced run to the time in which a turn was played. */
export function distance({ start = 0, end = start }: Turn, played: SavedTurn): number {
  const middle = (start + end) / 2;
  return Math.max(0, played.start - middle, middle - played.end);
}

/** Gives each trace of a session to its turn: by the id that was sent, else by the prompt, else by the time. */
export function spansByTurn(turns: readonly SavedTurn[], all: readonly TelemetryRecord[]): TurnSpans[] {
  const owners: TurnSpans[] = turns.map((played) => ({ played, traces: [] }));
  for (const [traceId, records] of groupBy(all, (record) => record.traceId)) {
    const [traced] = readTurns(records);
    let owner = owners.find(({ played }) => played.traceId === traceId);
    if (!owner && traced) {
      const prompted = owners.filter(({ played }) => played.input.trim() === traced.input?.trim());
      const candidates = prompted.length > 0 ? prompted : owners;
      [owner] = candidates.toSorted((a, b) => distance(traced, a.played) - distance(traced, b.played));
    }
    owner?.traces.push({ records, traced });
  }
  return owners;
}

export function lacksParents({ played, traces }: TurnSpans): boolean {
  return traces.some(({ records }) => awaitsParent(records, played.spanId));
}

export const hasReplies = ({ turns }: Playing): boolean => turns.some(({ error }) => error === undefined);

/** Waits, unless the run is interrupted. */
export async function pause(ms: number, interrupted: AbortSignal): Promise<void> {
  // Every case that is waiting listens.
  setMaxListeners(0, interrupted);
  await sleep(ms, undefined, { signal: interrupted }).catch(() => {});
}
