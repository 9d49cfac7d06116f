import { Worker } from "node:worker_threads";
import type { Result } from "../../../core/gate/rows.js";
import { cannotEvaluate } from "../../../core/scoring/outcome.js";
import { TIMED_OUT } from "../response.js";
import type { Request, WorkerReply } from "./worker.js";

type Ending = Exclude<WorkerReply, { result: Result }>;

interface Limits {
  /** For one result, as in the evaluator's own function. */
  eachMs: number;
  totalMs: number;
}

/** Under the function's memory, so that a scorer which runs out of it ends the thread and not the function. */
const HEAP_MB = 700;

/**
 * Runs the scorers in a thread, because nothing else can stop one that never yields, or outlive one that exits. A thread
 * that was stopped may have left any cache half filled, so the next evaluator gets a new one.
 */
export class ScorerThread {
  private worker: Worker | undefined;
  /** The event that the present thread has read. */
  private loaded: string | undefined;

  constructor(private readonly script: URL) {}

  async read(event: string, timeoutMs: number): Promise<Ending> {
    const { ending } = await this.ask({ read: event }, { eachMs: timeoutMs, totalMs: timeoutMs });
    this.loaded = "error" in ending ? undefined : event;
    return ending;
  }

  /** An evaluator's results. If it did not finish, they are those that it gave and one error. */
  async score(event: string, position: number, { eachMs, totalMs }: Limits): Promise<Result[]> {
    const deadline = Date.now() + totalMs;
    const read = this.loaded === event ? undefined : await this.read(event, totalMs);
    if (read && "error" in read) return [{ outcome: read.error }];
    const { results, ending } = await this.ask({ score: position }, { eachMs, totalMs: deadline - Date.now() });
    return "error" in ending ? [...results, { outcome: ending.error }] : results;
  }

  private ask(request: Request, { eachMs, totalMs }: Limits): Promise<{ results: Result[]; ending: Ending }> {
    const worker = this.worker ?? this.start();
    const results: Result[] = [];
    return new Promise((resolve) => {
      const finish = (ending: Ending) => {
        clearTimeout(eachTimer);
        clearTimeout(totalTimer);
        worker.off("message", onReply).off("exit", onExit).unref();
        resolve({ results, ending });
      };
      const onReply = (reply: WorkerReply) => {
        if (!("result" in reply)) return finish(reply);
        results.push(reply.result);
        eachTimer.refresh();
      };
      const onExit = () => {
        const message = "the scorer ended its thread: it ran out of memory or exited";
        finish({ error: cannotEvaluate("SCORER_FAILED", message) });
      };
      const onTimeUp = () => {
        this.forget(worker);
        void worker.terminate();
        finish({ error: TIMED_OUT });
      };
      const eachTimer = setTimeout(onTimeUp, eachMs);
      const totalTimer = setTimeout(onTimeUp, totalMs);
      worker.on("message", onReply).on("exit", onExit).postMessage(request);
    });
  }

  private start(): Worker {
    const worker = new Worker(this.script, { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: HEAP_MB } });
    // An error is followed by an exit, which is what gets reported: the error's text may quote the session.
    worker.on("error", () => {}).on("exit", () => this.forget(worker));
    this.worker = worker;
    return worker;
  }

  private forget(worker: Worker): void {
    if (this.worker !== worker) return;
    this.worker = undefined;
    this.loaded = undefined;
  }
}
