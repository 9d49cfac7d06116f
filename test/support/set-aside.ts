import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { corpusPath } from "./corpus.js";

/** A data set in two parts, by a hash of the field `key`. Rules are tuned on `tuned`; nobody reads the errors of `setAside`. */
export function partsOf(path, key) {
  const lines = readFileSync(corpusPath(path), "utf8").split("\n").filter(Boolean);
  const parts = { tuned: [], setAside: [] };
  for (const row of lines.map((line) => JSON.parse(line))) {
    parts[createHash("sha256").update(row[key]).digest()[0] % 3 === 0 ? "setAside" : "tuned"].push(row);
  }
  return parts;
}
