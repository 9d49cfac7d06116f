import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../errors.js";
import { wholeNumber } from "../number-flag.js";
import { durationFlag, timeFlag } from "./time-flags.js";

/** Which production sessions to fetch. Times are in milliseconds. */
export interface Selection {
  session?: string[];
  since?: number;
  turns?: number;
  wait?: number;
}

/** An id may hold a comma, so the flag is repeated and never split. */
export function addSessionId(id: string, earlier: string[] = []): string[] {
  if (id === "") throw new InvalidArgumentError("It is empty.");
  return earlier.includes(id) ? earlier : [...earlier, id];
}

/** The flags that `gate` and `pull` share. */
export function addSelectionFlags(command: Command): Command {
  return command
    .option("--session <id>", "fetch this session from CloudWatch (repeatable)", addSessionId)
    .option("--since <time>", "fetch the sessions that were active since then: 2h, 7d or a timestamp", timeFlag)
    .option("--turns <n>", "with --session, wait until it has this many turns", wholeNumber(1, 100_000))
    .option("--wait <duration>", "with --session, how long to wait for its spans (default: 6m)", durationFlag);
}

/** Whether the flags select any session. Throws if they make no sense together. */
export function selects({ session, since, turns, wait }: Selection): boolean {
  if (session === undefined && (turns ?? wait) !== undefined) throw new InputError("--turns and --wait need --session");
  return session !== undefined || since !== undefined;
}
