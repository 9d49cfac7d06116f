import type { AgentSettings } from "../../core/contract/agent.js";
import type { Contract } from "../../core/contract/contract.js";
import { count } from "../../core/text/format.js";
import { errorCodeOf, InputError } from "../errors.js";
import { warn } from "../terminal.js";
import type { Agent } from "./agents/agent.js";
import { commandAgent } from "./agents/command.js";
import { headersOf, httpConversation } from "./agents/http.js";
import { startedAgent } from "./agents/server.js";
import { Inbox } from "./spans/inbox.js";
import { exporterEnv, startReceiver } from "./spans/receiver.js";
import type { SpanSource } from "./spans/turn-spans.js";

const OTLP_HTTP_PORT = 4318;
/** An SDK sends a batch every 5 s, and every 0.1 s in an agent that `run` starts. A command has sent all when it exits. */
const SPAN_WAIT_MS = { running: 10_000, started: 3000, command: 0 };

interface Options {
  verbose: boolean;
  interrupted: AbortSignal;
}

type LocalSpans = SpanSource & { endpoint?: string };

const noSpans = (...notices: string[]): LocalSpans => ({ follow: () => async () => [], close: () => notices });

async function localSpans(settings: AgentSettings, interrupted: AbortSignal): Promise<LocalSpans> {
  if (settings.spanTimeout === 0) return noSpans();
  const kind = settings.command ? "command" : settings.start ? "started" : "running";
  const port = settings.otlpPort ?? (kind === "running" ? OTLP_HTTP_PORT : 0);
  const inbox = new Inbox(settings.spanTimeout ?? SPAN_WAIT_MS[kind], interrupted);
  try {
    const receiver = await startReceiver(port, (records, sessionId) => inbox.add(records, sessionId));
    const close = () => {
      receiver.close();
      const { late, strays } = inbox;
      return [
        receiver.rejected > 0 && `${count(receiver.rejected, "request")} to ${receiver.url} held no readable OTLP`,
        late > 0 && `spans of ${count(late, "trace")} came after their case was scored, and were left out`,
        strays > 0 &&
          `${count(strays, "agent trace")} matched no case; have the agent honour traceparent or set session.id from the session header`,
      ].filter((notice) => notice !== false);
    };
    return { endpoint: receiver.url, follow: (playing) => inbox.follow(playing), close };
  } catch (error) {
    const problem = `port ${port} cannot take the agent's spans (${errorCodeOf(error)})`;
    if (settings.otlpPort !== undefined) throw new InputError(`agent.otlpPort: ${problem}`);
    const notice = `${problem}; set agent.otlpPort, and have the agent export there`;
    // Said at once too, so that a long run can be stopped before it is paid for.
    warn(`Only replies will be scored: ${notice}`);
    return noSpans(notice);
  }
}

async function localAgent(settings: AgentSettings, cwd: string, endpoint: string | undefined, options: Options) {
  const { command, start, url = "", startTimeout } = settings;
  const { verbose, interrupted } = options;
  const envFor = (path: string) => (endpoint === undefined ? {} : exporterEnv(endpoint + path));
  if (command) return commandAgent({ command, cwd, verbose }, (sessionId) => envFor(`/${sessionId}`));
  const server = { url: new URL(url), headers: await headersOf(settings), startTimeout, interrupted };
  const { secrets } = server.headers;
  if (start) return { ...(await startedAgent({ command: start, cwd, env: envFor(""), verbose }, server)), secrets };
  return { secrets, open: (id) => httpConversation(server.url, server.headers, id), stop() {} } satisfies Agent;
}

/** The contract's agent, ready for its first case, and the source of its spans. */
export async function connect(
  contract: Contract,
  settings: AgentSettings,
  options: Options,
): Promise<{ agent: Agent; spans: SpanSource }> {
  if (settings.runtimeArn !== undefined) {
    const { runtimeAgent } = await import("./agents/runtime.js");
    const { cloudWatchSpans } = await import("./spans/cloudwatch.js");
    const spans = settings.spanTimeout === 0 ? noSpans() : cloudWatchSpans(contract, options.interrupted);
    return { agent: runtimeAgent(settings), spans };
  }
  const spans = await localSpans(settings, options.interrupted);
  try {
    return { agent: await localAgent(settings, contract.folder, spans.endpoint, options), spans };
  } catch (error) {
    spans.close();
    throw error;
  }
}
