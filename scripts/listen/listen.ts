import { setTimeout as sleep } from "node:timers/promises";
import { mask } from "../../core/pii/mask.js";
import { count } from "../../core/text/format.js";
import type { ListenFlags } from "../commands/listen.js";
import { errorCodeOf, InputError } from "../errors.js";
import { contractOrDefault, prepareGate } from "../gate/gate-command.js";
import { fileSource } from "../input/source.js";
import { interruptibly } from "../run/abort.js";
import { exporterEnv, type Receiver, startReceiver } from "../run/spans/receiver.js";
import { coloursFor, inert, print, warn } from "../terminal.js";
import { Archive } from "./archive.js";
import { commentaryFor } from "./commentary.js";
import { Listener } from "./listener.js";
import type { Trace } from "./open-traces.js";

const TICK_MS = 100;
const WARNINGS_SHOWN = 20;

/** An exporter repeats a fault with every batch. */
function warningsOnce(): (message: string) => void {
  const said = new Set<string>();
  return (message) => {
    if (said.has(message) || said.size >= WARNINGS_SHOWN) return;
    said.add(message);
    warn(message);
  };
}

function strayWarning({ records }: Trace): string {
  const scopes = [...new Set(records.flatMap(({ scope }) => scope?.name ?? []))].sort().slice(0, 3);
  return `Leaving out traces with no agent, model or tool span${scopes.length > 0 ? `, from ${scopes.join(", ")}` : ""}.`;
}

async function receiverOn(port: number, listener: Listener, say: (message: string) => void): Promise<Receiver> {
  try {
    return await startReceiver(
      port,
      (records, _, bytes) => listener.add(records, bytes),
      (reason) => say(`A request was refused: ${reason}.`),
    );
  } catch (error) {
    const code = errorCodeOf(error);
    const cause = code === "EADDRINUSE" ? "is taken by another program" : `cannot be used (${code})`;
    throw new InputError(`port ${port} ${cause}; choose another with --port`, { cause: error });
  }
}

function welcome({ url }: Receiver, { folder }: Archive): string {
  const variables = Object.entries(exporterEnv(url, {})).map(([name, value]) => `export ${name}=${value}\n`);
  return (
    `Listening on ${url}. Start your agent with these variables:\n\n${variables.join("")}\n` +
    `Sessions are saved in ${inert(folder)}, with fakes in place of personal data. Ctrl-C ends with a summary.\n\n`
  );
}

/** What keeps the saved files from being all that the agent sent. */
function lossesOf({ failures }: Archive, { rejected }: Receiver): string[] {
  const refused = rejected > 0 ? [`${count(rejected, "request")} could not be read, so spans may be missing`] : [];
  return [...failures.values(), ...refused].map(mask);
}

export async function listen({ config, port, save }: ListenFlags): Promise<void> {
  const contract = await contractOrDefault(config);
  const gate = await prepareGate(contract, { format: "text", lane: "pr" });
  const describe = await commentaryFor(contract, coloursFor(process.stdout));
  const archive = await Archive.open(contract, save);
  const say = warningsOnce();
  const listener = new Listener({ archive, describe, onStray: (trace) => say(strayWarning(trace)) });

  await interruptibly(async (interrupted) => {
    const receiver = await receiverOn(port, listener, say);
    try {
      await print(welcome(receiver, archive));
      while (!interrupted.aborted) {
        await sleep(TICK_MS);
        await listener.catchUp();
      }
    } finally {
      receiver.close();
      await listener.finish();
    }
    // The summary is what `gate` says of the saved files, so memory does not grow with the day.
    await gate(fileSource(archive.files, { missing: lossesOf(archive, receiver) }));
    if (archive.files.length > 0) warn(`Saved ${count(archive.files.length, "file")} in ${archive.folder}`);
  });
}
