import { type Agent, bytesOf } from "./agent.js";
import { type Launch, ProcessGroup } from "./process-group.js";
import { answerIn } from "./reply.js";

/** An agent that is one process a turn. `envFor` gives the variables that send a session's spans to the receiver. */
export function commandAgent(launch: Omit<Launch, "env">, envFor: (sessionId: string) => NodeJS.ProcessEnv): Agent {
  const groups = new Set<ProcessGroup>();
  return {
    open:
      (sessionId) =>
      async ({ payload, history, traceparent, baggage, signal, received }) => {
        const env = { ...envFor(sessionId), TRACEPARENT: traceparent, BAGGAGE: baggage };
        const group = new ProcessGroup({ ...launch, env });
        const stop = () => void group.stop();
        signal.addEventListener("abort", stop);
        groups.add(group);
        try {
          group.child.stdin.end(`${JSON.stringify({ session_id: sessionId, history, ...payload })}\n`);
          const [printed, { succeeded, how }] = await Promise.all([bytesOf(group.child.stdout, received), group.ended]);
          if (!succeeded) throw new Error(`the command ${how}`);
          return answerIn(printed);
        } finally {
          signal.removeEventListener("abort", stop);
          await group.stop();
          groups.delete(group);
        }
      },
    exited: () => Promise.resolve(),
    async stop() {
      await Promise.all([...groups].map((group) => group.stop()));
    },
  };
}
