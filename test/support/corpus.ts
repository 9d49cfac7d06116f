import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export function corpusPath(...parts) {
  const root = process.env.SPANPROOF_CORPUS;
  if (!root) throw new Error("Set SPANPROOF_CORPUS to the folder that holds traces/, labelled/ and json-schema/.");
  return resolve(root, ...parts);
}

/** The rows of a JSON Lines file of the corpus. */
export function corpusRows(...parts) {
  const lines = readFileSync(corpusPath(...parts), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export const labelledRows = (name) => corpusRows("labelled", name);
