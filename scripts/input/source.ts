import { statSync } from "node:fs";
import type { Reading } from "../../core/gate/report.js";
import type { LoadedSession } from "../../core/readers/transcripts/format.js";
import { count } from "../../core/text/format.js";
import { clearProgress, showProgress } from "../terminal.js";
import { MIB } from "./limits.js";
import { expandInputs, STDIN } from "./paths.js";
import { countSession, emptyReading, type Input, type Pass, SessionReader } from "./session-reader.js";

export type Sessions = AsyncIterable<LoadedSession> | Iterable<LoadedSession>;

/**
 * Hands sessions to `consume`, which must take them all. If a large input turns out to scatter a session's records,
 * `consume` is called again from the start and its first result is dropped. `once` rules that out, and holds all
 * spans in memory instead.
 */
export type SessionSource = <T>(
  consume: (sessions: Sessions) => Promise<T>,
  options?: { once?: boolean },
) => Promise<{ result: T; reading: Reading }>;

/**
 * How many characters of other spans must go by before a session counts as quiet. Most exports keep a session together,
 * and with the narrow window its records are garbage before the collector has had to copy them.
 */
const NARROW_WINDOW = MIB / 8;
const WIDE_WINDOW = 4 * MIB;

export const canBeReadAgain = (input: string) =>
  input !== STDIN && !statSync(input, { throwIfNoEntry: false })?.isFIFO();

/** Sessions from files, folders, globs, `-` and values in memory. */
export function fileSource(inputs: readonly Input[], { progress = true } = {}): SessionSource {
  return async (consume, { once = false } = {}) => {
    const paths = inputs.filter((input) => typeof input === "string");
    const { files, empty } = await expandInputs(paths);
    const all = [...files, ...inputs.filter((input) => typeof input !== "string")];
    const pinned = new Set<string>();
    let pass: Pass = once || !paths.every(canBeReadAgain) ? { window: Infinity } : { window: NARROW_WINDOW };
    try {
      for (;;) {
        const reader = new SessionReader(pass);
        const { reading } = reader;
        const label = () => count(reading.sessions, "session");
        const result = await consume(reader.read(all, progress ? (share) => showProgress(share, label) : undefined));
        pass = { window: WIDE_WINDOW, pinned };
        if (reader.grouper.spoiled) continue;
        reading.missing.push(...empty.map((folder) => `${folder} holds no .json, .jsonl or .gz file`));
        return { result, reading };
      }
    } finally {
      clearProgress();
    }
  };
}

/** Sessions that are already at hand. `known` adds what the caller knows was not read. */
export function listSource(sessions: readonly LoadedSession[], known: Partial<Reading> = {}): SessionSource {
  return async (consume) => {
    const reading = { ...emptyReading(), ...known, sessions: 0, turns: 0, toolCalls: 0 };
    for (const loaded of sessions) countSession(reading, loaded);
    return { result: await consume(sessions), reading };
  };
}

/** Everything in a source, in memory. */
export async function collect(source: SessionSource): Promise<{ sessions: LoadedSession[]; reading: Reading }> {
  const gatherAll = async (sessions: Sessions) => {
    const all: LoadedSession[] = [];
    for await (const loaded of sessions) all.push(loaded);
    return all;
  };
  const { result, reading } = await source(gatherAll, { once: true });
  return { sessions: result, reading };
}
