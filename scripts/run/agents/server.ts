import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { showDuration } from "../../../core/text/duration.js";
import { errorCodeOf, IncompleteError, InputError } from "../../errors.js";
import type { Agent } from "./agent.js";
import { ConnectionError, type Headers, httpConversation } from "./http.js";
import { type Launch, ProcessGroup } from "./process-group.js";

const POLL_MS = 25;
/** A broken connection is seen a moment before the exit that caused it. */
const EXIT_NOTICE_MS = 250;

const addressOf = (url: URL) => ({
  host: url.hostname.replace(/^\[|\]$/g, ""),
  port: Number(url.port || (url.protocol === "https:" ? 443 : 80)),
});

/** The URL with its port settled. An agent left over from before would answer in place of the one under test. */
async function withFreePort(given: URL): Promise<URL> {
  const probe = createServer().listen(addressOf(given));
  try {
    await once(probe, "listening");
  } catch (error) {
    const code = errorCodeOf(error);
    const cause =
      code === "EADDRINUSE"
        ? "something is listening there already; stop it, or use port 0 for any free port"
        : `nothing started here can listen there (${code})`;
    throw new InputError(`agent.start is to serve ${given.host}, but ${cause}`);
  }
  const url = new URL(given);
  url.port = String((probe.address() as AddressInfo).port);
  await once(probe.close(), "close");
  return url;
}

/** Docker accepts a connection before the container listens, and then drops it. */
async function isListening(url: URL): Promise<boolean> {
  const socket = connect(addressOf(url)).on("error", () => {});
  await sleep(POLL_MS);
  const open = !socket.connecting && !socket.destroyed && socket.readable;
  socket.destroy();
  return open;
}

interface Server {
  url: URL;
  headers: Headers;
  startTimeout: number;
  interrupted: AbortSignal;
}

/** An agent that `run` starts. If it crashes, the cases in progress are errors, and it is started again for the rest. */
export async function startedAgent(launch: Launch, server: Server): Promise<Agent> {
  const { headers, startTimeout, interrupted } = server;
  const url = await withFreePort(server.url);
  let group: ProcessGroup;

  async function start(): Promise<ProcessGroup> {
    const started = new ProcessGroup({ ...launch, env: { ...launch.env, PORT: String(addressOf(url).port) } });
    group = started;
    started.log(started.child.stdout);
    const deadline = performance.now() + startTimeout;
    while (!(await isListening(url)) && !interrupted.aborted) {
      if (!started.alive) throw new IncompleteError(`agent.start ${(await started.ended).how}`);
      if (performance.now() < deadline) continue;
      await started.stop();
      const waited = showDuration(startTimeout);
      throw new IncompleteError(`agent.start did not listen on ${url.host} within ${waited}${started.lastWords}`);
    }
    return started;
  }

  let ready = start();
  await ready;
  /** Cases wait for one another here, so that a crash leads to one restart. */
  const whenReady = (next: (current: ProcessGroup) => Promise<ProcessGroup> | ProcessGroup) => {
    ready = ready.then(next);
    return ready;
  };

  return {
    async open(sessionId) {
      const serving = await whenReady((current) => (current.alive || interrupted.aborted ? current : start()));
      const converse = httpConversation(url, headers, sessionId);
      const crash = async () => new Error(`the agent ${(await serving.ended).how}`);
      return async (invocation) => {
        // Its successor knows nothing of the earlier turns.
        if (!serving.alive) throw await crash();
        return converse(invocation).catch(async (error) => {
          if (!(error instanceof ConnectionError) || invocation.signal.aborted) throw error;
          const noticed = Promise.race([serving.ended, sleep(EXIT_NOTICE_MS)]);
          await whenReady((current) => noticed.then(() => current)).catch(() => {});
          throw serving.alive ? error : await crash();
        });
      };
    },
    exited: () => group.ended,
    stop: () => group.stop(),
  };
}
