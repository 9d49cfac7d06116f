import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export function corpusPath(...parts) {
  const root = process.env.SPANPROOF_CORPUS;
  if (!root) throw new Error("Set SPANPROOF_CORPUS to the folder that holds traces/, labelled/ and json-schema/.");
  return resolve(root, ...parts);
}

export function labelledRows(name) {
  const lines = readFileSync(corpusPath("labelled", name), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
