import { readdirSync, statSync } from "node:fs";
import { join, normalize, resolve } from "node:path";
import { fileError, InputError } from "../errors.js";

export const STDIN = "-";
const DATA_FILE = /\.(json|jsonl|ndjson|gz)$/i;

/** The files that inputs name: files, folders, globs or `-`. `empty` lists the folders that held none. */
export async function expandInputs(inputs: readonly string[]): Promise<{ files: string[]; empty: string[] }> {
  const files: string[] = [];
  const empty: string[] = [];
  for (const input of inputs) {
    const found = input === STDIN ? [input] : await expand(input);
    if (found.length === 0) empty.push(input);
    for (const file of found) files.push(file);
  }
  // Two inputs may name the same file, whose sessions would then count twice.
  const distinct = inputs.length > 1 ? new Map(files.map((file) => [resolve(file), file])).values() : files;
  return { files: [...distinct], empty };
}

async function expand(input: string): Promise<string[]> {
  try {
    const stats = statSync(input, { throwIfNoEntry: false });
    if (stats) return stats.isDirectory() ? filesUnder(normalize(input), new Set()) : [input];
    const { glob, isDynamicPattern } = await import("tinyglobby");
    if (!isDynamicPattern(input)) throw new InputError(`${input}: no such file or folder`);
    const matches = await glob(input, { expandDirectories: false });
    if (matches.length === 0) throw new InputError(`${input}: no file matches`);
    return matches.sort();
  } catch (error) {
    throw fileError(input, error);
  }
}

function filesUnder(folder: string, visited: Set<string>): string[] {
  const { dev, ino } = statSync(folder);
  if (visited.has(`${dev}:${ino}`)) return [];
  visited.add(`${dev}:${ino}`);
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry) => {
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    const path = join(folder, entry.name);
    const target = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
    if (target?.isDirectory()) return filesUnder(path, visited);
    return DATA_FILE.test(entry.name) ? [path] : [];
  });
}
