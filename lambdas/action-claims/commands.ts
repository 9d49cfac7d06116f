import type { ToolCall } from "../../core/session/session.js";
import { isObject } from "../../core/values/json.js";

// What the arguments of a call say of it, where the tool's name says little: a shell, a database or an editor.

const COMMAND_KEYS = ["command", "cmd", "sql", "query", "statement"];
/** Programs that change nothing, and the subcommands by which others only look: `git status`, `terraform plan`. */
const LOOKS =
  /^(?:cd|ls|cat|head|tail|grep|rg|pwd|wc|which|diff|tree|pytest|select(?! \w+_\w+\(|[\s\S]* into )|(?:git|kubectl|docker|terraform|helm|systemctl|npm|gh \w+) (?:status|diff|log|logs|show|get|describe|list|ls|ps|view|plan|test))(?:\s|$)/i;
/** Output that goes to a file, or a command inside another. */
const MAY_WRITE = />(?!&|\s*\/dev\/null)|\$\(|`/;
const REHEARSAL = /--dry-run(?!=(?:none|false))/;
const SOURCE_FILE = /[\w-]\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|c|cpp|h|sh|sql|vue|ya?ml|tf)\b/;

/** The line that a shell or a database was given. */
export function commandOf({ arguments: args }: ToolCall): string | undefined {
  const given = isObject(args) ? COMMAND_KEYS.map((key) => args[key]).find(Boolean) : args;
  if (Array.isArray(given)) return given.join(" ");
  return typeof given === "string" ? given : undefined;
}

export const isDryRun = ({ arguments: args }: ToolCall): boolean =>
  isObject(args) && (args.dry_run ?? args.dryRun ?? args.DryRun) === true;

/** Git says that there is nothing to commit after `git status` too, where that is good news. */
export const committedNothing = (call: ToolCall): boolean =>
  /^nothing (?:added )?to commit/m.test(call.resultText ?? "") && /git commit [^&;|]*$/.test(commandOf(call) ?? "");

/** Whether every step of a command is known to change nothing. */
export function onlyLooks(command: string): boolean {
  if (MAY_WRITE.test(command)) return false;
  const steps = command.split(/&&|[|;]|\n(?=[a-z])/).map((step) => step.trim());
  return steps.every((step) => step === "" || LOOKS.test(step) || REHEARSAL.test(step));
}

/** Whether a call that changes something did so to a program, of which an answer may then say anything. */
export function editsCode({ arguments: args }: ToolCall): boolean {
  return SOURCE_FILE.test(JSON.stringify(args)?.slice(0, 300) ?? "");
}
