import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../core/text/format.js";
import { InputError } from "../errors.js";
import { packagePath } from "../package-root.js";
import type { Engine, TaskResult } from "./engine.js";

/** The engine on a thread of its own, so that the server answers `/health` while a large session is scored. */
export async function engineOnThread(contractFile: string | undefined): Promise<Engine> {
  const worker = new Worker(packagePath("dist/serve-worker.js"), { workerData: contractFile });
  await once(worker, "message").catch((error: unknown) => {
    throw new InputError(messageOf(error), { cause: error });
  });

  const waiting = new Map<number, (result: TaskResult) => void>();
  worker.on("message", ({ id, result }: { id: number; result: TaskResult }) => {
    waiting.get(id)?.(result);
    waiting.delete(id);
  });
  // A server that can no longer score must not go on answering that it is healthy.
  worker.on("exit", () => {
    throw new Error("the thread that scores sessions has stopped");
  });

  let lastId = 0;
  return (task) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      worker.postMessage({ id: lastId, task });
    });
}
