import type { Contract } from "../../../core/contract/contract.js";
import { messageOf } from "../../../core/text/format.js";
import { AgentLogs } from "../../aws/agent-logs.js";
import { fetchSession } from "../../aws/fetch-session.js";
import { pause, type SpanSource } from "./turn-spans.js";

/** The spans of an agent on AgentCore Runtime. If they cannot be had, the replies that were paid for are still scored. */
export function cloudWatchSpans(contract: Contract, interrupted: AbortSignal): SpanSource {
  const logs = new AgentLogs(contract);
  const failures = new Set<string>();
  return {
    follow:
      ({ agentSessionId, turns }) =>
      async () => {
        const answered = turns.filter(({ error }) => error === undefined).length;
        // A time that the contract gives is waited out. The default is long, so it ends once nothing shows a loss.
        const { spanTimeout } = contract.agent ?? {};
        if (answered > 0 && spanTimeout !== undefined) await pause(spanTimeout, interrupted);
        if (answered === 0 || interrupted.aborted) return [];
        const waitMs = spanTimeout === undefined ? undefined : 0;
        const options = { turns: answered, tools: true, from: turns[0]?.start, waitMs };
        try {
          return (await fetchSession(logs, agentSessionId, { ...options, signal: interrupted })).records;
        } catch (error) {
          if (!interrupted.aborted) failures.add(`spans could not be read from CloudWatch: ${messageOf(error)}`);
          return [];
        }
      },
    close: () => [...failures].slice(0, 1),
  };
}
