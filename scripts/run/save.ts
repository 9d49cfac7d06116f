import {
  appendFileSync,
  closeSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readSync,
  statSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import type { Contract } from "../../core/contract/contract.js";
import { type SavedSession, sessionOfSaved } from "../../core/readers/transcripts/saved-session.js";
import { count, messageOf } from "../../core/text/format.js";
import { fakerFor } from "../aws/pull/faker.js";
import { ignore } from "../aws/pull/save.js";
import { fileError, InputError } from "../errors.js";
import { warn } from "../terminal.js";

const RUNS_FOLDER = join(".spanproof", "runs");
const FILE_NAME = "sessions.jsonl";
const OPENING = '{"spanproofSession":';

function isFromARun(path: string): boolean {
  const opening = Buffer.alloc(OPENING.length);
  const fd = openSync(path, "r");
  try {
    return readSync(fd, opening) > 0 && opening.toString() === OPENING;
  } finally {
    closeSync(fd);
  }
}

/** Two runs may begin in one millisecond, and must not share a file. */
async function newRunFolder(): Promise<string> {
  await ignore(RUNS_FOLDER, "*");
  return mkdtempSync(join(RUNS_FOLDER, `${new Date().toISOString().replaceAll(":", "-")}-`));
}

/** Empties the file before any case is played, so that `gate` cannot take an earlier run for one that saved nothing. */
async function setAside(path: string): Promise<void> {
  if (!isFromARun(path))
    throw new InputError(`${path} is not from an earlier run, so it is left alone; --save to another folder`);
  const kept = join(await newRunFolder(), FILE_NAME);
  copyFileSync(path, kept);
  truncateSync(path);
  warn(`Moved the earlier run in ${path} to ${kept}`);
}

/** Writes each session of a run as it ends, one a line, with fakes in place of personal data. */
export class SessionFile {
  readonly path: string;
  saved = 0;
  private readonly failures: string[] = [];
  private readonly faker: ReturnType<typeof fakerFor>;

  private constructor(contract: Contract, folder: string) {
    this.path = join(folder, FILE_NAME);
    this.faker = fakerFor(contract);
  }

  /** A folder that the user names holds the last run only, so that `gate` on it does not mix in older ones. */
  static async open(contract: Contract, named?: string): Promise<SessionFile> {
    try {
      const folder = named ?? (await newRunFolder());
      const file = new SessionFile(contract, folder);
      mkdirSync(folder, { recursive: true });
      if (statSync(file.path, { throwIfNoEntry: false })?.size) await setAside(file.path);
      return file;
    } catch (error) {
      throw fileError(named ?? RUNS_FOLDER, error);
    }
  }

  /** Never rejects: a full disk must not cost the verdict on a run that was paid for. */
  async add(session: SavedSession): Promise<void> {
    try {
      const { turns, spans, ...head } = session;
      const stored = [head, ...turns, ...spans];
      const [fakeHead, ...rest] = await this.faker.fake({ session: sessionOfSaved(session).session, stored });
      const fake = { ...fakeHead, turns: rest.slice(0, turns.length), spans: rest.slice(turns.length) };
      appendFileSync(this.path, `${JSON.stringify(fake)}\n`);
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
