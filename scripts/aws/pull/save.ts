import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { mask } from "../../../core/pii/mask.js";
import type { JsonObject } from "../../../core/values/json.js";
import { readText, writeAtomically } from "../../files.js";

export const SESSIONS_FOLDER = join(".spanproof", "sessions");
/** Lower case, because some file systems take `A` and `a` for one file. */
const FIT_FOR_A_NAME = /^[a-z0-9][a-z0-9_-]{0,127}$/;

/** The agent's callers choose session ids, so one may be a path or an e-mail address. */
function fileNameOf(id: string): string {
  const fit = FIT_FOR_A_NAME.test(id) && mask(id) === id;
  return `${fit ? id : `session.${createHash("sha256").update(id).digest("hex").slice(0, 16)}`}.jsonl`;
}

/** Adds a pattern to the folder's `.gitignore`, unless it is there. */
export async function ignore(folder: string, pattern: string): Promise<void> {
  const file = join(folder, ".gitignore");
  const text = existsSync(file) ? readText(file) : "";
  if (text.split(/\r?\n/).includes(pattern)) return;
  await writeAtomically(file, `${text}${text === "" || text.endsWith("\n") ? "" : "\n"}${pattern}\n`);
}

export function writeRecords(path: string, records: readonly JsonObject[]): Promise<void> {
  return writeAtomically(path, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

/** Writes a session where git ignores it, and returns its path. In the user's own folder, only that file is ignored. */
export async function saveSession(id: string, records: readonly JsonObject[], out?: string): Promise<string> {
  const folder = out ?? SESSIONS_FOLDER;
  const name = fileNameOf(id);
  await ignore(folder, out === undefined ? "*" : `/${name}`);
  const path = join(folder, name);
  await writeRecords(path, records);
  return path;
}
