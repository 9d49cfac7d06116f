import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Command } from "commander";
import { loadContract } from "../contract/load.js";
import { InputError } from "../errors.js";
import { wholeNumber } from "../number-flag.js";
import { engineOnThread } from "../serve/thread.js";
import { warn } from "../terminal.js";

interface Flags {
  config?: string;
  port: number;
  host: string;
  allowAnonymous?: boolean;
  jobsDir: string;
  inactivityTimeout?: number;
}

const SHUTDOWN_GRACE_MS = 10_000;
const IDLE_SWEEP_MS = 100;

export default function define(command: Command): void {
  command
    .description("run the AgentEye evaluator service")
    .option("--port <n>", "the port; 0 picks a free one", wholeNumber(0, 65_535), 9000)
    .option("--host <address>", "the address to bind", "127.0.0.1")
    .option("--allow-anonymous", "start without EVALUATOR_TOKEN, and admit everyone")
    .option("--jobs-dir <dir>", "where a judge's jobs are kept", ".spanproof/jobs")
    .option("--inactivity-timeout <seconds>", "ask AgentEye to score sessions idle this long", wholeNumber(1, 604_800))
    .action(serve);
}

async function serve(flags: Flags): Promise<void> {
  const token = process.env.EVALUATOR_TOKEN?.trim() || undefined;
  if (token === undefined && !flags.allowAnonymous) {
    throw new InputError("set EVALUATOR_TOKEN to the token that callers send, or pass --allow-anonymous");
  }
  const contract = await loadContract(flags.config);
  const [{ createAdaptorServer }, { createService }, engine] = await Promise.all([
    import("@hono/node-server"),
    import("../serve/app.js"),
    engineOnThread(contract.file),
  ]);
  const server = createAdaptorServer(await createService(contract, engine, { ...flags, token })) as Server;
  await once(server.listen(flags.port, flags.host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`cannot listen on ${flags.host} port ${flags.port} (${error.code})`, { cause: error });
  });

  // Requests in flight are answered. Unfinished jobs are on disk, and the next start takes them up.
  const stop = () => {
    server.close();
    setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
    setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS);
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  const host = flags.host.includes(":") ? `[${flags.host}]` : flags.host;
  // Not through `warn`, whose mask would take the address for a person's.
  process.stderr.write(`Listening on http://${host}:${(server.address() as AddressInfo).port}\n`);
  if (token === undefined) warn("There is no token: every caller is admitted.");
  await once(server, "close");
  process.exit();
}
