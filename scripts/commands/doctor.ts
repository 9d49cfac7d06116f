import { type Command, Option } from "commander";
import { loadContract } from "../contract/load.js";
import { EXIT } from "../errors.js";
import { stageOption } from "../stage-flag.js";
import { coloursFor, inert, print } from "../terminal.js";

const MARKS = { ok: ["✓", "green"], warning: ["!", "yellow"], problem: ["✗", "red"], skipped: ["–", "dim"] } as const;
const NAME_WIDTH = 19;

export default function define(command: Command): void {
  command
    .description("check the set-up on AWS, and say how to mend it")
    .addOption(
      new Option("--format <format>", "what goes to standard output").choices(["text", "json"]).default("text"),
    )
    .addOption(stageOption())
    .action(async ({ config, format, stage }: { config?: string; format: string; stage?: string }) => {
      const contract = await loadContract(config);
      const { examine } = await import("../aws/doctor/examine.js");
      const colours = coloursFor(process.stdout);
      const checks = [];
      for await (const finding of examine(contract, stage)) {
        checks.push(finding);
        const [sign, colour] = MARKS[finding.status];
        const line = `${colours[colour](sign)} ${colours.bold(finding.name.padEnd(NAME_WIDTH))} ${inert(finding.detail)}\n`;
        if (format === "text") await print(line);
      }
      const healthy = checks.every(({ status }) => status !== "problem");
      if (format === "json") await print(`${JSON.stringify({ schemaVersion: 1, healthy, checks }, null, 2)}\n`);
      if (!healthy) process.exitCode = EXIT.incomplete;
    });
}
