import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./command.js";

/** The fenced blocks of a page whose info string is exactly `info`, such as `yaml contract`. */
export function blocksOf(page, info) {
  const fences = readFileSync(join(ROOT, page), "utf8").matchAll(/^(`{3,})([^\n`]*)\n(.*?)^\1$/gms);
  return [...fences].filter((fence) => fence[2].trim() === info).map((fence) => fence[3]);
}
