import { appendFileSync, closeSync, existsSync, mkdirSync, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Contract } from "../../core/contract/contract.js";
import { type SavedSession, sessionOfSaved } from "../../core/formats/saved-session.js";
import { count, messageOf } from "../../core/text/format.js";
import { fakerFor } from "../aws/pull/faker.js";
import { ignore } from "../aws/pull/save.js";
import { fileError, InputError } from "../errors.js";

const RUNS_FOLDER = join(".spanproof", "runs");
const OPENING = '{"spanproofSession":';

function isFromARun(path: string): boolean {
  const opening = Buffer.alloc(OPENING.length);
  const fd = openSync(path, "r");
  try {
    return readSync(fd, opening) === 0 || opening.toString() === OPENING;
  } finally {
    closeSync(fd);
  }
}

/** Writes each session of a run as it ends, one a line, with fakes in place of personal data. */
export class SessionFile {
  readonly path: string;
  saved = 0;
  private readonly failures: string[] = [];
  private readonly faker: ReturnType<typeof fakerFor>;

  private constructor(contract: Contract, folder: string) {
    this.path = join(folder, "sessions.jsonl");
    this.faker = fakerFor(contract);
  }

  /** A folder that the user names holds the last run only, so that `gate` on it does not mix in older ones. */
  static async open(contract: Contract, named?: string): Promise<SessionFile> {
    const folder = named ?? join(RUNS_FOLDER, new Date().toISOString().replaceAll(":", "-"));
    const file = new SessionFile(contract, folder);
    try {
      if (named === undefined) await ignore(RUNS_FOLDER, "*");
      mkdirSync(folder, { recursive: true });
      if (existsSync(file.path) && !isFromARun(file.path)) {
        throw new InputError(`${file.path} is not from an earlier run, so it is left alone; --save to another folder`);
      }
    } catch (error) {
      throw fileError(folder, error);
    }
    return file;
  }

  /** Never rejects: a full disk must not cost the verdict on a run that was paid for. */
  async add(session: SavedSession): Promise<void> {
    try {
      const { turns, spans, ...head } = session;
      const stored = [head, ...turns, ...spans];
      const [fakeHead, ...rest] = await this.faker.fake({ session: sessionOfSaved(session).session, stored });
      const fake = { ...fakeHead, turns: rest.slice(0, turns.length), spans: rest.slice(turns.length) };
      (this.saved === 0 ? writeFileSync : appendFileSync)(this.path, `${JSON.stringify(fake)}\n`);
      this.saved++;
    } catch (error) {
      this.failures.push(messageOf(error));
    }
  }

  get notices(): string[] {
    const [first] = this.failures;
    return first === undefined ? [] : [`${count(this.failures.length, "session")} could not be saved: ${first}`];
  }
}
