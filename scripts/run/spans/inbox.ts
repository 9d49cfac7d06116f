import type { TelemetryRecord } from "../../../core/readers/spans/record.js";
import { readTurns } from "../../../core/readers/spans/turns.js";
import { groupBy } from "../../../core/values/group.js";
import { distance, hasReplies, type Playing, pause, type SpanSource } from "./turn-spans.js";

/** Room for two processes' clocks, each rounded to a millisecond. */
const CLOCK_SLACK_MS = 2;
/** An agent that has exited sends nothing more. A tool in another process can: its SDK sends a batch every 5 s. */
const AFTER_EXIT_MS = 10_000;

interface Mailbox {
  playing: Playing;
  records: TelemetryRecord[];
  /** How many of its turns have their trace in `owners`. */
  indexed: number;
}

/** Sorts the records that the receiver gets into the sessions being played. */
export class Inbox {
  /** Spans that came after their session was scored. */
  late = 0;
  private readonly open = new Map<string, Mailbox>();
  /** The session of each trace. */
  private readonly owners = new Map<string, string>();
  private readonly unclaimed = new Map<string, TelemetryRecord[]>();

  constructor(
    private readonly waitMs: number,
    private readonly interrupted: AbortSignal,
  ) {}

  /** How many agent runs came that belong to no case. */
  get strays(): number {
    return readTurns([...this.unclaimed.values()].flat()).length;
  }

  /** `sentFor` is the session that the endpoint named, if it named one. */
  add(records: readonly TelemetryRecord[], sentFor?: string): void {
    for (const [traceId, fresh] of groupBy(records, (record) => record.traceId)) {
      const trace = (this.unclaimed.get(traceId) ?? []).concat(fresh);
      const owner = sentFor ?? this.ownerOf(traceId, trace);
      if (owner === undefined) {
        this.unclaimed.set(traceId, trace);
        continue;
      }
      this.unclaimed.delete(traceId);
      this.owners.set(traceId, owner);
      const mailbox = this.open.get(owner);
      if (!mailbox) this.late += readTurns(trace).length;
      else mailbox.records = mailbox.records.concat(trace);
    }
  }

  private ownerOf(traceId: string, trace: readonly TelemetryRecord[]): string | undefined {
    if (!this.owners.has(traceId)) this.indexNewTurns();
    const named = () => trace.find(({ sessionId }) => sessionId !== undefined && this.open.has(sessionId))?.sessionId;
    return this.owners.get(traceId) ?? named() ?? this.onlyPossibleOwner(trace);
  }

  private indexNewTurns(): void {
    for (const mailbox of this.open.values()) this.index(mailbox);
  }

  private index(mailbox: Mailbox): void {
    const { turns, agentSessionId } = mailbox.playing;
    for (; mailbox.indexed < turns.length; mailbox.indexed++) {
      this.owners.set(turns[mailbox.indexed]?.traceId ?? "", agentSessionId);
    }
  }

  /** For an agent that passes on neither the trace nor the session: the one turn with that prompt at that time. */
  private onlyPossibleOwner(trace: readonly TelemetryRecord[]): string | undefined {
    const [traced] = readTurns(trace);
    const input = traced?.input?.trim();
    if (!traced || input === undefined) return undefined;
    const during = [...this.open.values()].flatMap(({ playing }) =>
      playing.turns
        .filter((played) => distance(traced, played) <= CLOCK_SLACK_MS)
        .map((played) => ({ owner: playing.agentSessionId, prompt: played.input.trim() })),
    );
    const fitting = during.filter(({ prompt }) => (during.length > 1 ? input === prompt : input.includes(prompt)));
    return new Set(fitting.map(({ owner }) => owner)).size === 1 ? fitting[0]?.owner : undefined;
  }

  /** Nothing in a trace says that it is whole: a tool in another process can export last. So the wait runs its course. */
  follow(playing: Playing): ReturnType<SpanSource["follow"]> {
    const mailbox: Mailbox = { playing, records: [], indexed: 0 };
    this.open.set(playing.agentSessionId, mailbox);
    return async (agentExited) => {
      if (hasReplies(playing)) await this.wait(agentExited);
      this.index(mailbox);
      this.open.delete(playing.agentSessionId);
      return mailbox.records;
    };
  }

  private async wait(agentExited: Promise<unknown> | undefined): Promise<void> {
    const over = new AbortController();
    const signal = AbortSignal.any([this.interrupted, over.signal]);
    const afterExit = agentExited?.then(() => pause(AFTER_EXIT_MS, signal));
    await Promise.race([pause(this.waitMs, signal), ...(afterExit ? [afterExit] : [])]);
    over.abort();
  }
}
