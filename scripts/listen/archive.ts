import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Contract } from "../../core/contract/contract.js";
import { publicId } from "../../core/gate/rows.js";
import { toCloudWatchForm } from "../../core/readers/spans/cloudwatch-form.js";
import { readTurns } from "../../core/readers/spans/turns.js";
import { messageOf } from "../../core/text/format.js";
import { fakerFor } from "../aws/pull/faker.js";
import { ignore, SESSIONS_FOLDER, writeRecords } from "../aws/pull/save.js";
import { fileError } from "../errors.js";
import { warn } from "../terminal.js";
import type { LiveSession } from "./live-sessions.js";

/** Saves sessions with fakes in place of personal data, a file each. */
export class Archive {
  readonly files: string[] = [];
  /** Why each session whose last turns are not on disk could not be saved. */
  readonly failures = new Map<string, string>();
  /** An agent may use the same session id tomorrow, so names start with the time and never replace an earlier file. */
  private readonly prefix = `listen-${new Date().toISOString().replace(/\D/g, "")}-${process.pid}`;
  private readonly faker: ReturnType<typeof fakerFor>;

  private constructor(
    contract: Contract,
    readonly folder: string,
  ) {
    this.faker = fakerFor(contract);
  }

  /** Writes to the folder at once, so that a wrong path costs no conversation. */
  static async open(contract: Contract, named?: string): Promise<Archive> {
    const folder = named ?? SESSIONS_FOLDER;
    try {
      mkdirSync(folder, { recursive: true });
      await ignore(folder, named === undefined ? "*" : "/listen-*.jsonl");
    } catch (error) {
      throw fileError(folder, error);
    }
    return new Archive(contract, folder);
  }

  /** Writes the whole session again, so that a value has the same fake in every turn. It never rejects. */
  async save(live: LiveSession): Promise<void> {
    const { id, records } = live;
    live.unsavedSince = undefined;
    try {
      const session = { id, turns: readTurns(records) };
      const faked = await this.faker.fake({ session, stored: toCloudWatchForm(records, id) });
      const file =
        live.file ?? join(this.folder, `${this.prefix}-${String(this.files.length + 1).padStart(5, "0")}.jsonl`);
      await writeRecords(file, faked);
      if (live.file === undefined) this.files.push(file);
      live.file = file;
      this.failures.delete(id);
    } catch (error) {
      const failure = `session ${publicId(id)} could not be saved: ${messageOf(error)}`;
      if (!this.failures.has(id)) warn(failure);
      this.failures.set(id, failure);
      live.unsavedSince = performance.now();
    }
  }
}
