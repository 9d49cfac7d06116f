import { createHash } from "node:crypto";
import { corpusRows } from "./corpus.js";

/** A third of each set, chosen by a hash of the task, is set aside: no rule was written with its errors in view. */
export const isSetAside = (id) => createHash("sha256").update(id).digest()[0] % 3 === 0;

/** A data set in two parts, by the field `key`. Rules are tuned on `tuned`. */
export function partsOf(path, key) {
  const parts = { tuned: [], setAside: [] };
  for (const row of corpusRows(path)) parts[isSetAside(row[key]) ? "setAside" : "tuned"].push(row);
  return parts;
}
