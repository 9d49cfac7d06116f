import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, vi } from "vitest";
import { ROOT } from "./command.js";

export const INSTALL_TIMEOUT_MS = 20 * 60_000;

/** The folder of the emulator's programs, which are installed on first use. */
export const emulatorBin = () =>
  join(execFileSync(join(ROOT, ".ci/install-emulator"), { encoding: "utf8" }).trim(), "bin");

/** The emulator cannot pick its own ports. */
async function freeAddresses(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const addresses = servers.map((server) => `127.0.0.1:${server.address().port}`);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return addresses;
}

const emulators = [];
afterAll(() => {
  // On SIGTERM the emulator ends the runtime that it started.
  for (const emulator of emulators) emulator.kill();
});

/** Serves the bundle in `task` on loopback, and resolves to the function that invokes it. `onLog` gets its output. */
export async function emulate(task, { env = {}, onLog = (_text) => {} } = {}) {
  const bin = emulatorBin();
  const [front, api] = await freeAddresses(2);
  const addresses = ["--runtime-interface-emulator-address", front, "--runtime-api-address", api];
  const runtime = [join(bin, "node"), join(bin, "aws-lambda-ric"), "index.handler"];
  const emulator = spawn(join(bin, "aws-lambda-rie"), [...addresses, ...runtime], {
    cwd: task,
    env: { PATH: bin, LAMBDA_TASK_ROOT: task, ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });
  emulators.push(emulator);
  emulator.stdout.setEncoding("utf8").on("data", onLog);
  await vi.waitFor(() => fetch(`http://${front}`), { timeout: 30_000 });
  const url = `http://${front}/2015-03-31/functions/function/invocations`;
  return async (event) => (await fetch(url, { method: "POST", body: JSON.stringify(event) })).json();
}
