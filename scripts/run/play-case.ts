import { randomBytes, randomUUID } from "node:crypto";
import { toCloudWatchForm } from "../../core/readers/spans/cloudwatch-form.js";
import type { TelemetryRecord } from "../../core/readers/spans/record.js";
import type { SavedSession, SavedTurn } from "../../core/readers/transcripts/saved-session.js";
import type { Gap } from "../../core/session/session.js";
import { showDuration } from "../../core/text/duration.js";
import { messageOf } from "../../core/text/format.js";
import { unlessAborted } from "./abort.js";
import type { Agent, Invocation, PlayTurn } from "./agents/agent.js";
import { streamedIn } from "./agents/reply.js";
import type { GoldenCase, GoldenTurn } from "./golden-case.js";
import { lacksParents, type Playing, type SpanSource, spansByTurn } from "./spans/turn-spans.js";

export interface Stage {
  agent: Agent;
  spans: SpanSource;
  /** How long a turn may take, in milliseconds. */
  timeout: number;
  interrupted: AbortSignal;
}

const now = () => performance.timeOrigin + performance.now();

function openTurn({ prompt, expected }: GoldenTurn): SavedTurn {
  const traceId = randomBytes(16).toString("hex");
  return { traceId, spanId: randomBytes(8).toString("hex"), input: prompt, start: now(), end: Infinity, expected };
}

/** Plays the turns in order, up to the first that fails, and says why that one did. */
async function converse(golden: GoldenCase, playing: Playing, stage: Stage): Promise<Gap | undefined> {
  const { agent, timeout, interrupted } = stage;
  const baggage = `session.id=${playing.agentSessionId}`;
  let history: Invocation["history"] = [];
  let conversation: PlayTurn;
  try {
    conversation = await agent.open(playing.agentSessionId);
  } catch (error) {
    return { code: "AGENT_FAILED", message: messageOf(error) };
  }
  for (const [index, turn] of golden.turns.entries()) {
    const played = openTurn(turn);
    playing.turns.push(played);
    const received: Uint8Array[] = [];
    const controller = new AbortController();
    const { signal } = controller;
    const abort = () => controller.abort();
    const timer = setTimeout(abort, timeout);
    interrupted.addEventListener("abort", abort);
    try {
      interrupted.throwIfAborted();
      const traceparent = `00-${played.traceId}-${played.spanId}-01`;
      const invocation = { payload: turn.payload, history, traceparent, baggage, signal, received };
      const answer = await unlessAborted(conversation(invocation), signal);
      Object.assign(played, answer);
      history = [...history, { role: "user", content: turn.prompt }, { role: "assistant", content: answer.output }];
    } catch (error) {
      let cause = { code: "AGENT_FAILED", message: messageOf(error) };
      if (signal.aborted) cause = { code: "AGENT_TIMEOUT", message: `no whole reply within ${showDuration(timeout)}` };
      if (interrupted.aborted) cause = { code: "INTERRUPTED", message: "the run was interrupted" };
      played.error = cause.message;
      played.streamed = streamedIn(received);
      return golden.turns.length > 1 ? { ...cause, message: `turn ${index + 1}: ${cause.message}` } : cause;
    } finally {
      played.end = now();
      clearTimeout(timer);
      interrupted.removeEventListener("abort", abort);
    }
  }
  return undefined;
}

/** Each turn becomes one trace, under the agent's own id for it, so that the turn can be found in the agent's tracing. */
function withSpans(id: string, { turns }: Playing, records: readonly TelemetryRecord[]) {
  const joined = spansByTurn(turns, records).map((turn) => {
    const runs = turn.traces.flatMap(({ traced }) => traced ?? []);
    const traceId = (runs.find(({ output }) => output === turn.played.output) ?? runs[0] ?? turn.played).traceId;
    const own = turn.traces.flatMap((trace) => trace.records);
    return {
      turn: { ...turn.played, traceId, ...(lacksParents(turn) && { spansIncomplete: true }) },
      spans: toCloudWatchForm(own, id).map((span) => ({ ...span, traceId })),
    };
  });
  return { turns: joined.map(({ turn }) => turn), spans: joined.flatMap(({ spans }) => spans) };
}

/**
 * Plays a case, and resolves once the agent is free for the next. The spans are awaited apart, so the waits of all
 * cases overlap, and an agent that sends none costs one deadline in the whole run.
 */
export async function playCase(golden: GoldenCase, id: string, stage: Stage): Promise<() => Promise<SavedSession>> {
  const playing: Playing = { agentSessionId: randomUUID(), turns: [] };
  const awaitSpans = stage.spans.follow(playing);
  const partial = await converse(golden, playing, stage);
  return async () => {
    // An agent that is stopped sooner could lose the spans that it has yet to send.
    const records = await awaitSpans(stage.agent.exited?.());
    await stage.agent.release?.(playing.agentSessionId);
    return {
      spanproofSession: 1,
      id,
      agentSessionId: playing.agentSessionId,
      case: golden.case,
      expected: golden.expected,
      partial,
      ...withSpans(id, playing, records),
    };
  };
}
