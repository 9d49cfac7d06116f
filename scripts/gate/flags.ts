import { parseArgs } from "node:util";
import { type Command, Option } from "commander";
import { LANES, type Lane } from "../../core/gate/report.js";
import { addNames } from "../list-flag.js";
import { ReportFolder } from "../reports/folder.js";
import { FORMATS, type Format } from "../reports/index.js";
import { type AwsFlags, addAwsFlags } from "./aws-flags.js";

export interface GateFlags extends AwsFlags {
  config?: string;
  format: Format;
  reportDir?: string;
  only?: string[];
  baseline?: string;
  lane: Lane;
}

/** Reads the arguments apart from the command's own parser, which stops at the first that is wrong. */
function clearReportFolder(args: string[]): void {
  const options = {
    "report-dir": { type: "string" },
    baseline: { type: "string" },
    help: { type: "boolean", short: "h" },
  } as const;
  const { "report-dir": folder, baseline, help } = parseArgs({ args, options, strict: false }).values;
  if (typeof folder !== "string" || help) return;
  new ReportFolder(folder, typeof baseline === "string" ? baseline : undefined).clear();
}

/** The flags that `gate` and `run` share. */
export function addGateFlags(command: Command): Command {
  command.parent?.hook("preSubcommand", (program, chosen) => {
    if (chosen === command) clearReportFolder(program.args);
  });
  command
    .addOption(new Option("--format <format>", "what goes to standard output").choices(FORMATS).default("text"))
    .option("--report-dir <dir>", "also write the report there in every format")
    .option("--only <names>", "run only these evaluators (comma-separated)", addNames)
    .option("--baseline <file>", "compare with an earlier JSON report")
    .addOption(
      new Option("--lane <lane>", "nightly adds the judge; release adds calibration").choices(LANES).default("pr"),
    );
  return addAwsFlags(command);
}
