import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { folderWith, spanproof } from "./command.js";

/** Runs `gate --format json` in a new folder holding `files`. `report` is absent if none was printed. */
export async function gateIn(files, args, options = {}) {
  const cwd = folderWith(files);
  const run = await spanproof(["gate", "--format", "json", ...args], { cwd, ...options });
  return { ...run, cwd, report: run.stdout ? JSON.parse(run.stdout) : undefined };
}

/** Bundles the contract in `cwd` and resolves to the output folder and a way to load each evaluator's handler. */
export async function bundleIn(cwd) {
  const out = folderWith();
  expect(await spanproof(["bundle", "--out", out], { cwd })).toMatchObject({ code: 0 });
  const handlerOf = async (name) => (await import(pathToFileURL(join(out, name, "index.mjs")).href)).handler;
  return { out, handlerOf };
}
