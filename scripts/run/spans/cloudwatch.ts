import type { Contract } from "../../../core/contract/contract.js";
import { messageOf } from "../../../core/text/format.js";
import { AgentLogs } from "../../aws/agent-logs.js";
import { DEFAULT_WAIT_MS, SKEW_MS, sessionOfStored } from "../../aws/fetch-session.js";
import { hasReplies, type Playing, pause, type SpanSource } from "./turn-spans.js";

/** The spans of an agent on AgentCore Runtime. If they cannot be had, the replies that were paid for are still scored. */
export function cloudWatchSpans(contract: Contract, interrupted: AbortSignal): SpanSource {
  const logs = new AgentLogs(contract);
  const failures = new Set<string>();

  async function recordsOf(playing: Playing) {
    if (!hasReplies(playing)) return [];
    // Nothing in a trace says that it is whole: a tool in another process can export last. So the wait runs its course.
    await pause(contract.agent?.spanTimeout ?? DEFAULT_WAIT_MS, interrupted);
    if (interrupted.aborted) return [];
    const { agentSessionId: id, turns } = playing;
    const period = { from: (turns[0]?.start ?? 0) - SKEW_MS, to: Date.now() + SKEW_MS };
    try {
      return sessionOfStored(id, (await logs.recordsOf([id], period)).get(id) ?? []).records;
    } catch (error) {
      if (!interrupted.aborted) failures.add(`spans could not be read from CloudWatch: ${messageOf(error)}`);
      return [];
    }
  }

  return { follow: (playing) => () => recordsOf(playing), close: () => [...failures].slice(0, 1) };
}
