import { InvalidArgumentError } from "commander";
import * as z from "zod";
import { duration } from "../../core/scoring/options.js";

/** Parses a flag's value to milliseconds. */
export function durationFlag(text: string): number {
  const { data } = duration.safeParse(text);
  if (data === undefined) throw new InvalidArgumentError("It must be a duration such as 90s, 15m, 2h or 7d.");
  return data;
}

/** Parses a flag's value, how long ago or when, to milliseconds since the epoch. */
export function timeFlag(text: string): number {
  const ago = duration.safeParse(text).data;
  if (ago !== undefined) return Math.max(0, Date.now() - ago);
  const isTime = z.union([z.iso.datetime({ offset: true }), z.iso.date()]).safeParse(text).success;
  if (isTime && Date.parse(text) <= Date.now()) return Date.parse(text);
  throw new InvalidArgumentError(
    "It must be a duration such as 2h or 7d, or a past time such as 2026-05-01T09:00:00Z.",
  );
}
