import type { Reading } from "../../core/gate/report.js";
import { count } from "../../core/text/format.js";
import { type Colours, inert } from "../terminal.js";

const PLACES_SHOWN = 20;

/** The first lines of a list, then how many more there are. */
export function firstOf(lines: readonly string[], limit: number): string[] {
  return lines.length <= limit
    ? [...lines]
    : [...lines.slice(0, limit), `… and ${count(lines.length - limit, "more", "more")}`];
}

export function unreadOf({ broken, missing }: Reading): string[] {
  return firstOf([...broken, ...missing], PLACES_SHOWN);
}

/** What was read and what was not. */
export function readingLines(reading: Reading, { dim, yellow }: Colours): string[] {
  const { files, sessions, turns, toolCalls, skipped } = reading;
  const from = files > 0 ? ` from ${count(files, "file")}` : "";
  return [
    dim(`Read ${count(sessions, "session")} (${count(turns, "turn")}, ${count(toolCalls, "tool call")})${from}.`),
    ...Object.entries(skipped).map(([reason, records]) => dim(`Not placed: ${count(records, "record")} ${reason}.`)),
    ...unreadOf(reading).map((line) => `${yellow("Not read:")} ${inert(line)}`),
  ];
}
