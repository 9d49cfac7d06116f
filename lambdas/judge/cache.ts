import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { RubricScores } from "./verdict.js";

const FOLDER = ".spanproof/cache/judge";
/** Bounds the memory of a warm Lambda. */
const REMEMBERED = 1000;

/**
 * Keeps verdicts by a hash of the whole request, in memory and on disk. The transcript is never stored, nor is an error.
 * `check` validates a verdict and masks it, so it runs before anything is kept and on whatever a file holds.
 */
export function verdictCache() {
  const folder = resolve(FOLDER);
  const memory = new Map<string, Promise<RubricScores>>();

  async function throughDisk(key: string, ask: () => Promise<unknown>, check: (given: unknown) => RubricScores) {
    const file = join(folder, `${key}.json`);
    try {
      return check(JSON.parse(await readFile(file, "utf8")));
    } catch {
      // A missing, torn or edited file is a miss.
    }
    const verdict = check(await ask());
    try {
      await mkdir(folder, { recursive: true });
      await writeFile(file, JSON.stringify(verdict), { mode: 0o600 });
    } catch {
      // The folder is read-only in a Lambda, and the verdict stands without it.
    }
    return verdict;
  }

  return (
    request: unknown,
    ask: () => Promise<unknown>,
    check: (given: unknown) => RubricScores,
  ): Promise<RubricScores> => {
    const key = createHash("sha256").update(JSON.stringify(request)).digest("hex");
    let verdict = memory.get(key);
    if (!verdict) {
      verdict = throughDisk(key, ask, check);
      memory.set(key, verdict);
      verdict.catch(() => memory.delete(key));
      const [oldest = key] = memory.keys();
      if (memory.size > REMEMBERED) memory.delete(oldest);
    }
    return verdict;
  };
}
