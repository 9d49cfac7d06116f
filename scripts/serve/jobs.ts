import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import writeFileAtomic from "write-file-atomic";
import type { EvalResponse } from "../../core/readers/agenteye/protocol.js";
import { ignore } from "../aws/pull/save.js";
import { fileError } from "../errors.js";
import { warn } from "../terminal.js";

const JOBS_AT_ONCE = 4;
const KEEP_RESULTS_MS = 7 * 864e5;
const SWEEP_INTERVAL_MS = 36e5;
const JOB_FILE = /^([0-9a-f]{32})\.(request|result)\.json$/;
/** What a write leaves when the process is killed in the middle of it. */
const HALF_WRITTEN = /^[0-9a-f]{32}\.(?:request|result)\.json\.\d+$/;
/** A request holds a transcript, so only the service's own user may read it. */
const PRIVATE = { mode: 0o600 };

/** Jobs that outlive the process: a request stays on disk until its result has been written. */
export class Jobs {
  private readonly running = new Map<string, Promise<unknown>>();
  private readonly limit = pLimit(JOBS_AT_ONCE);

  constructor(
    private readonly folder: string,
    private readonly score: (body: string) => Promise<EvalResponse>,
  ) {}

  /** Takes up the jobs that an earlier process left. */
  async open(): Promise<void> {
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      for (const pattern of ["*.request.json*", "*.result.json*"]) await ignore(this.folder, pattern);
      for (const name of await readdir(this.folder)) if (HALF_WRITTEN.test(name)) await rm(join(this.folder, name));
    } catch (error) {
      throw fileError(this.folder, error);
    }
    for (const id of await this.idsOf("request")) this.start(id, Promise.resolve());
    await this.sweep();
    setInterval(() => this.sweep().catch(reportFailure), SWEEP_INTERVAL_MS).unref();
  }

  /** Resolves once the job is safe on disk. A request that is repeated while it runs gets the same job. */
  async submit(body: string): Promise<string> {
    const id = createHash("sha256").update(body).digest("hex").slice(0, 32);
    if (!this.running.has(id)) this.start(id, writeFileAtomic(this.path(id, "request"), body, PRIVATE));
    await this.running.get(id);
    return id;
  }

  async find(id: string): Promise<EvalResponse | "pending" | undefined> {
    if (this.running.has(id)) return "pending";
    if (!JOB_FILE.test(`${id}.result.json`)) return undefined;
    return readFile(this.path(id, "result"), "utf8").then(JSON.parse, () => undefined);
  }

  private start(id: string, saved: Promise<unknown>): void {
    this.running.set(id, saved);
    const work = async () => {
      const response = await this.score(await readFile(this.path(id, "request"), "utf8"));
      await writeFileAtomic(this.path(id, "result"), JSON.stringify(response), PRIVATE);
      await rm(this.path(id, "request"));
    };
    saved
      .then(() => this.limit(work))
      .catch(reportFailure)
      .finally(() => this.running.delete(id));
  }

  private async sweep(): Promise<void> {
    for (const id of await this.idsOf("result")) {
      const path = this.path(id, "result");
      if (Date.now() - (await stat(path)).mtimeMs > KEEP_RESULTS_MS) await rm(path);
    }
  }

  private async idsOf(kind: "request" | "result"): Promise<string[]> {
    const matches = (await readdir(this.folder)).map((name) => JOB_FILE.exec(name));
    return matches.flatMap((match) => (match?.[1] && match[2] === kind ? [match[1]] : []));
  }

  private path(id: string, kind: "request" | "result"): string {
    return join(this.folder, `${id}.${kind}.json`);
  }
}

/** Only the code or the name: a message could quote a transcript. */
export function reportFailure(error: NodeJS.ErrnoException): void {
  warn(`spanproof serve: internal error (${error.code ?? error.name})`);
}
