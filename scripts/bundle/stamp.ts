import { readdirSync, readFileSync } from "node:fs";
import type { EvaluatorSpec } from "../../core/contract/contract.js";
import { shortHash } from "../../core/text/hash.js";
import { packagePath } from "../package-root.js";

let codeHash: string | undefined;

/** Covers the source that functions are built from, since a package installed from git keeps its version number. */
function hashCode(): string {
  const files = ["core", "lambdas"].flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".ts"))
      .map((file) => `${folder}/${file.replaceAll("\\", "/")}`),
  );
  // Git may check files out with CRLF on the machine that deploys, and not on the one that gates.
  const texts = files.sort().map((file) => readFileSync(packagePath(file), "utf8").replaceAll("\r", ""));
  return shortHash(texts.join(""));
}

/** The hash that ends a function's every answer. It differs whenever the function could answer differently. */
export function stampOf({ optionsHash }: EvaluatorSpec): string {
  codeHash ??= hashCode();
  return shortHash(optionsHash + codeHash);
}
