import { readdirSync, statSync } from "node:fs";
import { join, normalize, resolve } from "node:path";
import { fileError, InputError } from "../errors.js";
import { mayHoldSessions } from "./other-files.js";

export const STDIN = "-";
/** Log rotation puts a number or a date after the extension. */
const DATA_FILE = /\.(?:json|jsonl|ndjson|gz)(?:[._-]\d[\dT:._-]*)?$/i;

export interface InputFiles {
  files: string[];
  /** The folders that held none. */
  empty: string[];
  /** Files in the folders that are not named as JSON, and may hold sessions. */
  passedOver: string[];
}

/** The files that inputs name: files, folders, globs or `-`. */
export async function expandInputs(inputs: readonly string[]): Promise<InputFiles> {
  const others: string[] = [];
  const files: string[] = [];
  const empty: string[] = [];
  for (const input of inputs) {
    const found = input === STDIN ? [input] : await expand(input, others);
    if (found.length === 0) empty.push(input);
    for (const file of found) files.push(file);
  }
  // Two inputs may name the same file, whose sessions would then count twice.
  const distinct = inputs.length > 1 ? new Map(files.map((file) => [resolve(file), file])).values() : files;
  const named = new Set(others.length > 0 ? files.map((file) => resolve(file)) : []);
  return { files: [...distinct], empty, passedOver: others.filter((file) => !named.has(resolve(file))) };
}

async function expand(input: string, others: string[]): Promise<string[]> {
  try {
    const stats = statSync(input, { throwIfNoEntry: false });
    if (stats) return stats.isDirectory() ? filesUnder(normalize(input), new Set(), others) : [input];
    const { glob, isDynamicPattern } = await import("tinyglobby");
    if (!isDynamicPattern(input)) throw new InputError(`${input}: no such file or folder`);
    const matches = await glob(input, { expandDirectories: false });
    if (matches.length === 0) throw new InputError(`${input}: no file matches`);
    return matches.sort();
  } catch (error) {
    throw fileError(input, error);
  }
}

function filesUnder(folder: string, visited: Set<string>, others: string[]): string[] {
  const { dev, ino } = statSync(folder);
  if (visited.has(`${dev}:${ino}`)) return [];
  visited.add(`${dev}:${ino}`);
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  // A path from `join` keeps every piece that it was built from, which adds up over 100,000 files.
  const prefix = join(folder, "_").slice(0, -1);
  return entries.flatMap((entry) => {
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    const path = prefix + entry.name;
    const target = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
    if (target?.isDirectory()) return filesUnder(path, visited, others);
    if (DATA_FILE.test(entry.name)) return [path];
    if (target?.isFile() && mayHoldSessions(path)) others.push(path);
    return [];
  });
}
