import { type Command, Option } from "commander";
import { LANES, type Lane } from "../../core/gate/report.js";
import { addNames } from "../list-flag.js";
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

/** The flags that `gate` and `run` share. */
export function addGateFlags(command: Command): Command {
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
