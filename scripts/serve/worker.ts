import { parentPort, workerData } from "node:worker_threads";
import { loadContract } from "../contract/load.js";
import { createEngine, type Task } from "./engine.js";

const engine = await createEngine(await loadContract(workerData));
parentPort?.on("message", async ({ id, task }: { id: number; task: Task }) => {
  parentPort?.postMessage({ id, result: await engine(task) });
});
parentPort?.postMessage("ready");
