import { once } from "node:events";
import pc from "picocolors";
import { mask } from "../core/pii/mask.js";

export type Colours = ReturnType<typeof pc.createColors>;

export function coloursFor(stream: { isTTY?: boolean }): Colours {
  return pc.createColors(stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

// Control characters move the cursor or start an escape sequence; the others reorder or break the line.
// `##[` anywhere and `::` at the start of a line are commands to GitHub's runner.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being removed
const ACTIVE = /[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]|(?<=#)#(?=\[)|(?<=^\s{0,99}:):/g;

/** Users' text as one inert line: it can neither drive a terminal nor forge a line of ours or a CI log command. */
export function inert(text: string): string {
  return text
    .replace(/\r?\n/g, " ")
    .replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const BATCH_CHARACTERS = 1 << 16;

/** Writes results to standard output, waiting for a slow reader. */
export async function print(output: string | Iterable<string>): Promise<void> {
  let batch = "";
  const flush = async () => {
    // A reader that has left, such as `head`, is no fault: the exit code still carries the verdict.
    if (process.stdout.writable && !process.stdout.write(batch)) await once(process.stdout, "drain").catch(() => {});
    batch = "";
  };
  for (const piece of typeof output === "string" ? [output] : output) {
    batch += piece;
    if (batch.length >= BATCH_CHARACTERS) await flush();
  }
  await flush();
}

/** Says something on standard error, masked and inert. */
export function warn(message: string): void {
  clearProgress();
  process.stderr.write(`${mask(message).split("\n").map(inert).join("\n")}\n`);
}

const PROGRESS_INTERVAL_MS = 100;
const BAR_WIDTH = 24;
let lastDrawn = Date.now();
let barShown = false;

/** Draws a progress bar on standard error, on a terminal only. `share` is from 0 to 1. */
export function showProgress(share: number, label: () => string): void {
  if (!process.stderr.isTTY || Date.now() - lastDrawn < PROGRESS_INTERVAL_MS) return;
  lastDrawn = Date.now();
  barShown = true;
  const filled = Math.round(Math.min(1, share || 0) * BAR_WIDTH);
  const { cyan, dim } = coloursFor(process.stderr);
  process.stderr.write(`\r\x1b[K${cyan("━".repeat(filled))}${dim("─".repeat(BAR_WIDTH - filled))} ${inert(label())}`);
}

export function clearProgress(): void {
  if (barShown) process.stderr.write("\r\x1b[K");
  barShown = false;
}
