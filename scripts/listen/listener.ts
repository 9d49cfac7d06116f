import pLimit from "p-limit";
import type { TelemetryRecord } from "../../core/readers/spans/record.js";
import { MIB } from "../input/limits.js";
import { print } from "../terminal.js";
import type { Archive } from "./archive.js";
import { type LiveSession, LiveSessions } from "./live-sessions.js";
import { OpenTraces, type Trace } from "./open-traces.js";

/** As the records came. In memory they take several times as much. */
const HELD = { openTraces: 16 * MIB, sessions: 16 * MIB };
/** A session is written whole each time, so the turns of a quick conversation are saved together. */
const SAVE_AFTER_MS = 2000;

interface Outlets {
  archive: Archive;
  describe(session: LiveSession, traceIds: ReadonlySet<string>): Promise<string[]>;
  /** Gets each trace that belongs to no conversation. */
  onStray(trace: Trace): void;
}

/** Takes records as they come, and scores and saves each turn once it has ended. */
export class Listener {
  private readonly sessions = new LiveSessions();
  private readonly traces = new OpenTraces((traceId) => this.sessions.holds(traceId));
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly outlets: Outlets) {}

  /** Resolves once there is room again, which slows an exporter that sends faster than turns are scored. */
  async add(records: readonly TelemetryRecord[], bytes: number): Promise<void> {
    this.traces.add(records, bytes);
    if (this.traces.bytes > HELD.openTraces) await this.catchUp();
  }

  catchUp(): Promise<void> {
    return this.oneAtATime(() => this.settleDownTo(HELD));
  }

  /** Scores and saves all that is held, ended or not. */
  finish(): Promise<void> {
    return this.oneAtATime(() => this.settleDownTo({ openTraces: 0, sessions: 0 }));
  }

  private async settleDownTo(held: typeof HELD): Promise<void> {
    const { archive, describe, onStray } = this.outlets;
    const news = new Map<LiveSession, Set<string>>();
    for (const trace of this.traces.take(held.openTraces)) {
      const session = this.sessions.add(trace);
      if (session) news.set(session, (news.get(session) ?? new Set<string>()).add(trace.traceId));
      else onStray(trace);
    }
    for (const [session, traceIds] of news) await print((await describe(session, traceIds)).map((line) => `${line}\n`));

    const released = this.sessions.release(held.sessions).filter(({ unsavedSince }) => unsavedSince !== undefined);
    for (const session of [...released, ...this.sessions.unsavedFor(SAVE_AFTER_MS)]) await archive.save(session);
  }
}
