import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packagePath } from "../scripts/package-root.js";

export const CLI = packagePath("dist/cli.js");
export const WORK = mkdtempSync(join(tmpdir(), "spanproof-bench-"));
process.on("exit", () => rmSync(WORK, { recursive: true, force: true }));

/** Writes a file in the scratch folder and gives its path. */
export function save(name: string, content: unknown): string {
  const path = join(WORK, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

export const node = (...args: string[]) => [process.execPath, ...args];
export const spanproof = (...args: string[]) => node(CLI, ...args);

interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** Exit codes that mean the work was done. */
  codes?: number[];
}

export function run([program = "", ...args]: string[], { cwd = WORK, env, codes = [0, 1] }: RunOptions = {}) {
  const began = performance.now();
  const done = spawnSync(program, args, { cwd, env: { ...process.env, ...env }, encoding: "utf8", maxBuffer: 2 ** 29 });
  const ms = performance.now() - began;
  if (!codes.includes(done.status ?? -1)) {
    throw new Error(`${args.join(" ")} exited ${done.status}: ${done.error ?? done.stderr + done.stdout.slice(-2000)}`);
  }
  return { ms, stdout: done.stdout };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** The median of each measurement. They take turns, so that a busy moment falls on all alike. */
export async function sideBySide(
  rounds: number,
  ...measurements: (() => number | Promise<number>)[]
): Promise<number[]> {
  const samples = measurements.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measurements.entries()) samples[index]?.push(await measure());
  }
  return samples.map(median);
}

export const wall = (command: string[], options?: RunOptions) => () => run(command, options).ms;

export const ANY_VERDICT = { codes: [0, 1, 3] };

/** Times `init`, which never overwrites a contract. */
export const drafting = (input: string) => () => {
  const draft = join(WORK, "draft.yaml");
  rmSync(draft, { force: true });
  return run(spanproof("init", input, "--config", draft)).ms;
};

export const elapsed = (work: () => unknown) => async () => {
  const began = performance.now();
  await work();
  return performance.now() - began;
};

/** The peak resident memory, in MiB, of the largest Node process that the command starts. */
export function peakMemory(command: string[], options: RunOptions = {}): number {
  const log = save("peak.log", "");
  // Linux's own high-water mark, because `maxRSS` starts at that of the process that forked it.
  const peak = 'parseInt(require("fs").readFileSync("/proc/self/status", "utf8").split("VmHWM:")[1])';
  const record = `require("fs").appendFileSync(${JSON.stringify(log)}, ${peak} + " ")`;
  const hook = save("peak.cjs", `process.on("exit", () => ${record});`);
  run(command, { ...options, env: { ...options.env, NODE_OPTIONS: `--require ${hook}` } });
  return Math.max(...readFileSync(log, "utf8").trim().split(" ").map(Number)) / 1024;
}

export const ms = (time: number) =>
  time >= 1000 ? `${(time / 1000).toFixed(2)} s` : `${time.toFixed(time < 100 ? 1 : 0)} ms`;

export function report(path: string, figure: string, target?: { text: string; met: boolean }): void {
  const verdict = target ? `  (${target.text}: ${target.met ? "met" : "MISSED"})` : "";
  console.log(`  ${path.padEnd(62)} ${figure}${verdict}`);
}

/** Prints how many times `beside` ours took, against the most that it may. */
export function reportRatio(path: string, [ours = 0, beside = 0]: number[], most?: number): void {
  const ratio = ours / beside;
  const target = most === undefined ? undefined : { text: `≤ ${most}×`, met: ratio <= most };
  report(path, `${ratio.toFixed(2)}× (${ms(ours)} / ${ms(beside)})`, target);
}
