import type { Command } from "commander";

/** Each subcommand adds its description, flags and action. Only the one that was asked for is loaded. */
export const COMMANDS: Record<string, () => Promise<{ default: (command: Command) => void }>> = {};
