import type { Command } from "commander";
import { addRunFlags, type RunFlags } from "../run/flags.js";

export default function define(command: Command): void {
  addRunFlags(command)
    .description("play golden cases against the agent, then gate them")
    .argument("<dataset...>", "files, folders or globs of golden cases or AgentCore scenarios")
    .action(async (inputs: string[], flags: RunFlags) => {
      await (await import("../run/run-datasets.js")).runDatasets(inputs, flags);
    });
}
