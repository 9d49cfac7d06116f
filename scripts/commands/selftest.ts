import { type Command, Option } from "commander";
import { loadContract } from "../contract/load.js";
import { exitCodeOf } from "../gate/gate-command.js";
import { fileSource } from "../input/source.js";
import { wholeNumber } from "../number-flag.js";
import { unreadOf } from "../reports/text-reading.js";
import { runSelftest } from "../selftest/run-selftest.js";
import { renderSelftest } from "../selftest/text.js";
import { coloursFor, print, warn } from "../terminal.js";

interface Flags {
  config?: string;
  format: "text" | "json";
  sample: number;
}

export default function define(command: Command): void {
  command
    .description("plant faults in passing sessions to prove that the contract catches them")
    .argument("<input...>", "files, folders, globs, or - for standard input")
    .addOption(
      new Option("--format <format>", "what goes to standard output").choices(["text", "json"]).default("text"),
    )
    .option("--sample <n>", "sessions to plant each kind of fault in, for each tool or rule", wholeNumber(1, 1000), 5)
    .action(async (inputs: string[], { config, format, sample }: Flags) => {
      const report = await runSelftest(await loadContract(config), fileSource(inputs), sample);
      process.exitCode = exitCodeOf(report);
      if (format === "text") return print(renderSelftest(report, coloursFor(process.stdout)));
      for (const line of [...unreadOf(report.reading), ...report.problems]) warn(line);
      await print(`${JSON.stringify(report)}\n`);
    });
}
