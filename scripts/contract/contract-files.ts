import { relative, resolve } from "node:path";
import type { Files } from "../../core/scoring/scorer.js";
import { InputError } from "../errors.js";
import { readText } from "../files.js";
import { documentsOfLines } from "../input/documents.js";
import { readYaml } from "./yaml-file.js";

/** Reads the files that a contract names, relative to its folder. */
export function filesOf(folder: string): Files {
  const locate = (path: string) => relative(".", resolve(folder, path));
  return {
    text: (path) => readText(locate(path)),
    data(path) {
      const file = locate(path);
      if (!/\.(jsonl|ndjson)$/i.test(file)) return readYaml(file).value;
      return Array.from(documentsOfLines(readText(file).split("\n"), 1), (document) => {
        if ("problem" in document) throw new InputError(`${file}:${document.line}: ${document.problem}`);
        return document.value;
      });
    },
  };
}
