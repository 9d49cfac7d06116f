import type { Reading } from "../../core/gate/report.js";
import type { LoadedSession } from "../../core/readers/transcripts/format.js";

export function emptyReading(): Reading {
  return { files: 0, sessions: 0, turns: 0, toolCalls: 0, skipped: {}, broken: [], missing: [] };
}

export function countSession(reading: Reading, { session }: LoadedSession): void {
  reading.sessions++;
  reading.turns += session.turns.length;
  for (const turn of session.turns) reading.toolCalls += turn.toolCalls.length;
}
