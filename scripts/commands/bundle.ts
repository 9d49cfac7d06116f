import { statSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { manifestOf, writeBundles } from "../bundle/write-bundles.js";
import { loadContract } from "../contract/load.js";
import { table } from "../reports/text-table.js";
import { stageOption } from "../stage-flag.js";
import { print } from "../terminal.js";

export default function define(command: Command): void {
  command
    .description("write the Lambda code that CDK deploys")
    .requiredOption("--out <dir>", "where to write a folder per evaluator and manifest.json")
    .addOption(stageOption())
    .action(async ({ config, out, stage }: { config?: string; out: string; stage?: string }) => {
      const deployment = await writeBundles(await loadContract(config), out, stage);
      const rows = manifestOf(deployment).map(({ entry, level, awsName }) => {
        return [join(out, entry), level, awsName, `${Math.ceil(statSync(join(out, entry)).size / 1000)} KB`];
      });
      await print(table(rows, 3).map((line) => `${line}\n`));
    });
}
