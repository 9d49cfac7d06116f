import type { Target } from "../scorer.js";
import { cut } from "../text/format.js";
import { detectPii } from "./detect.js";

/** Replaces everything that the detector finds with its type: `[SSN]`. */
export function mask(text: string): string {
  let masked = "";
  let from = 0;
  for (const { type, start, end } of detectPii(text)) {
    masked += `${text.slice(from, start)}[${type}]`;
    from = end;
  }
  return masked + text.slice(from);
}

/** The mask for whatever is said about a target. */
export function maskFor(_target: Target): (text: string) => string {
  return mask;
}

/** Session text made fit for a message: masked, then put on one line and cut. */
export function quote(text: string, limit = 120): string {
  return cut(mask(text).replace(/\s+/g, " ").trim(), limit);
}
