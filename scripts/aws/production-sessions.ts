import type { Contract } from "../../core/contract/contract.js";
import { publicId } from "../../core/gate/rows.js";
import { mask } from "../../core/pii/mask.js";
import { showDuration } from "../../core/text/duration.js";
import { count } from "../../core/text/format.js";
import { countSession, emptyReading } from "../input/reading.js";
import type { SessionSource } from "../input/source.js";
import { clearProgress, showProgress, warn } from "../terminal.js";
import { AgentLogs } from "./agent-logs.js";
import {
  type FetchedSession,
  fetchSession,
  LOOKBACK_MS,
  overAfter,
  SKEW_MS,
  sessionOfStored,
} from "./fetch-session.js";
import type { Selection } from "./selection-flags.js";

/** Their ids fit in one query, and their records in memory. */
const SESSIONS_PER_FETCH = 200;

/** The sessions that a selection names, from CloudWatch. They can be gone through once. */
export class ProductionSessions {
  readonly reading = emptyReading();
  /** A sentence for each session that was left out because it may go on. */
  readonly active: string[] = [];
  private readonly logs: AgentLogs;

  constructor(
    contract: Contract,
    private readonly selection: Selection,
  ) {
    this.logs = new AgentLogs(contract);
  }

  readonly source: SessionSource = async () => ({ sessions: this, reading: this.reading });

  async *[Symbol.asyncIterator](): AsyncGenerator<FetchedSession> {
    const { session: ids, since = 0 } = this.selection;
    try {
      for await (const fetched of ids ? this.named(ids) : this.idleSince(since)) {
        const { id, partial } = fetched.session;
        if (partial) this.reading.missing.push(`session ${publicId(id)}: ${mask(partial.message)}`);
        if (fetched.stored.length === 0) continue;
        countSession(this.reading, fetched);
        yield fetched;
      }
    } finally {
      clearProgress();
    }
  }

  private readonly skip = (reason: string): void => {
    this.reading.skipped[reason] = (this.reading.skipped[reason] ?? 0) + 1;
  };

  private async *named(ids: readonly string[]): AsyncGenerator<FetchedSession> {
    const { turns, wait: waitMs, since = Infinity } = this.selection;
    // --since can only widen the search: a session cut at its start would break rules on order.
    const from = Math.min(since, Date.now() - LOOKBACK_MS);
    const fetches = ids.map((id) => {
      let said: string | undefined;
      const onWait = (lacking: string) => {
        if (lacking !== said) warn(`Waiting for session ${publicId(id)}: ${lacking}.`);
        said = lacking;
      };
      return fetchSession(this.logs, id, { turns, waitMs, from, onWait });
    });
    yield* await Promise.all(fetches);
  }

  private async *idleSince(since: number): AsyncGenerator<FetchedSession> {
    const idleMs = overAfter(this.logs.sessionTimeoutMs);
    const ids = await this.logs.sessionIds({ from: since, to: Date.now() + SKEW_MS });
    if (ids.length === 0) warn(`No session of ${this.logs.place} since ${new Date(since).toISOString()}.`);
    for (let done = 0; done < ids.length; done += SESSIONS_PER_FETCH) {
      showProgress(done / ids.length, () => `${done} of ${count(ids.length, "session")}`);
      const now = Date.now();
      const window = { from: since - LOOKBACK_MS, to: now + SKEW_MS };
      for (const [id, stored] of await this.logs.recordsOf(ids.slice(done, done + SESSIONS_PER_FETCH), window)) {
        const fetched = sessionOfStored(id, stored, this.skip);
        if (stored.length === 0) this.reading.missing.push(`session ${publicId(id)}: its records name no trace`);
        else if (now - fetched.lastActive >= idleMs) yield fetched;
        else
          this.active.push(
            `session ${publicId(id)} is still active (idle for under ${showDuration(idleMs)}), so it was left out`,
          );
      }
    }
  }
}
