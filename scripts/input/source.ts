import { statSync } from "node:fs";
import type { Reading } from "../../core/gate/report.js";
import type { LoadedSession } from "../../core/readers/transcripts/format.js";
import { type Conversation, endingsMarker } from "../../core/session/endings.js";
import { count } from "../../core/text/format.js";
import { clearProgress, showProgress } from "../terminal.js";
import { MIB } from "./limits.js";
import { expandInputs, STDIN } from "./paths.js";
import { countSession, emptyReading } from "./reading.js";
import { type Grouping, type Input, SessionReader, withSession } from "./session-reader.js";

export type Sessions = AsyncIterable<LoadedSession> | Iterable<LoadedSession>;

/** One reading of a source, from its start. */
export interface Pass {
  sessions: Sessions;
  /** Complete once every session was taken. */
  reading: Reading;
  /**
   * To be asked once every session was taken. If a large input turned out to scatter a session's records, some of
   * those sessions were not whole: what was made of them is void, and this is the pass to take instead.
   */
  restart?(): Pass | undefined;
}

/** Opens a pass. `once` rules out a restart, and holds all spans in memory instead. */
export type SessionSource = (options?: { once?: boolean }) => Promise<Pass>;

/** Runs `attempt` on a pass, and afresh on each restart of it. So it must keep all that it builds in its result. */
export async function attemptUntilWhole<T>(
  pass: Pass,
  attempt: (sessions: Sessions) => Promise<T>,
): Promise<{ result: T; reading: Reading }> {
  const result = await attempt(pass.sessions);
  const again = pass.restart?.();
  return again ? attemptUntilWhole(again, attempt) : { result, reading: pass.reading };
}

/**
 * How many characters of other spans must go by before a session counts as quiet. Most exports keep a session together,
 * and with the narrow window its records are garbage before the collector has had to copy them.
 */
const NARROW_WINDOW = MIB / 8;
const WIDE_WINDOW = 4 * MIB;

const PASSED_OVER = "name it as an input if it is JSON, or move it out of the folder";

export const canBeReadAgain = (input: string) =>
  input !== STDIN && !statSync(input, { throwIfNoEntry: false })?.isFIFO();

/** Sessions from files, folders, globs, `-` and values in memory. `missing` is what the caller knows that they lack. */
export function fileSource(
  inputs: readonly Input[],
  { progress = true, missing = [] }: { progress?: boolean; missing?: string[] } = {},
): SessionSource {
  return async ({ once = false } = {}) => {
    const paths = inputs.filter((input) => typeof input === "string");
    const { files, empty, passedOver } = await expandInputs(paths);
    const all = [...files, ...inputs.filter((input) => typeof input !== "string")];
    const pinned = new Set<string>();

    function open(grouping: Grouping): Pass {
      const reader = new SessionReader(grouping);
      const { reading } = reader;
      reading.missing.push(...missing, ...empty.map((folder) => `${folder} holds no .json, .jsonl or .gz file`));
      reading.missing.push(...passedOver.map((file) => `${file} may hold sessions and was not read; ${PASSED_OVER}`));
      const label = () => count(reading.sessions, "session");
      async function* sessions() {
        try {
          yield* reader.read(all, progress ? (share) => showProgress(share, label) : undefined);
        } finally {
          clearProgress();
        }
      }
      const restart = () => (reader.isSpoiled ? open({ window: WIDE_WINDOW, pinned }) : undefined);
      return { sessions: sessions(), reading, restart };
    }
    return open({ window: once || !paths.every(canBeReadAgain) ? Infinity : NARROW_WINDOW });
  };
}

/** Sessions that are already at hand. `known` adds what the caller knows was not read. */
export function listSource(sessions: readonly LoadedSession[], known: Partial<Reading> = {}): SessionSource {
  return async () => {
    const reading = { ...emptyReading(), ...known, sessions: 0, turns: 0, toolCalls: 0 };
    for (const loaded of sessions) countSession(reading, loaded);
    return { sessions, reading };
  };
}

/** Everything in a source, in memory. */
export async function collect(source: SessionSource): Promise<{ sessions: LoadedSession[]; reading: Reading }> {
  const pass = await source({ once: true });
  const sessions: LoadedSession[] = [];
  for await (const loaded of pass.sessions) sessions.push(loaded);
  return { sessions, reading: pass.reading };
}

/** The sessions, with the turns marked that need no answer. */
export async function* withEndings(sessions: Sessions, conversation?: Conversation): AsyncGenerator<LoadedSession> {
  const mark = endingsMarker(conversation);
  for await (const loaded of sessions) yield withSession(loaded, mark(loaded.session));
}
