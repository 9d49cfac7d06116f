import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Deployment } from "../core/contract/contract.js";
import { shortHash } from "../core/text/hash.js";

/** This file is one folder deep both in the source and in `dist`. */
export const PACKAGE_ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The contract or the app's context is wrong. The message says where, so a stack trace adds nothing. */
export class DeploymentError extends Error {
  override readonly name = "DeploymentError";
}

export interface Bundle {
  deployment: Deployment;
  /** What each evaluator's `entry` is relative to. */
  folder: string;
}

/** Runs `spanproof bundle` into the app's output folder, so that exactly that command's bytes are deployed. */
export function bundleInto(outdir: string, { contract, stage }: { contract?: string; stage?: string }): Bundle {
  const folder = resolve(outdir, `spanproof-${shortHash(JSON.stringify([contract, stage]))}`);
  const flags = Object.entries({ config: contract, stage, out: folder }).flatMap(([flag, value]) =>
    value === undefined ? [] : `--${flag}=${value}`,
  );
  const command = [join(PACKAGE_ROOT, "dist/cli.js"), "bundle", ...flags];
  const { error, status, signal, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  if (error) throw error;
  if (status !== 0) throw new DeploymentError(stderr.trim() || `spanproof bundle ended with ${signal ?? status}`);
  return { folder, deployment: JSON.parse(readFileSync(join(folder, "deployment.json"), "utf8")) };
}
