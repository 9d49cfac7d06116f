import { type Command, Option } from "commander";
import { breachesOf } from "../../core/calibration/assess.js";
import { LANES, type Lane } from "../../core/gate/report.js";
import { mask } from "../../core/pii/mask.js";
import { calibrate, labelsOf } from "../calibration/enforce.js";
import { calibrationText } from "../calibration/text.js";
import { findContractFile, loadContract } from "../contract/load.js";
import { EXIT, InputError } from "../errors.js";
import { coloursFor, print } from "../terminal.js";

interface Flags {
  config?: string;
  format: "text" | "json";
  lane: Lane;
}

export default function define(command: Command): void {
  command
    .description("measure agreement between the judge and people")
    .argument(
      "[labels]",
      "labels as JSON Lines or CSV, or - for standard input (default: the contract's calibration.labels)",
    )
    .addOption(
      new Option("--format <format>", "what goes to standard output").choices(["text", "json"]).default("text"),
    )
    .addOption(new Option("--lane <lane>", "release enforces the safety dimensions").choices(LANES).default("pr"))
    .action(async (given: string | undefined, { config, format, lane }: Flags) => {
      const contract = findContractFile(config) === undefined ? undefined : await loadContract(config);
      const file = given ?? labelsOf(contract);
      if (file === undefined)
        throw new InputError("name the file of labels, or set calibration.labels in the contract");
      const dimensions = await calibrate(file, contract);
      const enforced = lane === "release";
      const breaches = enforced ? breachesOf(dimensions) : [];
      if (breaches.length > 0) process.exitCode = EXIT.failed;
      if (format === "text") return print(calibrationText(dimensions, enforced, coloursFor(process.stdout)));
      const verdict = !enforced ? "advisory" : breaches.length > 0 ? "fail" : "pass";
      const masked = (_: string, value: unknown) => (typeof value === "string" ? mask(value) : value);
      await print(`${JSON.stringify({ schemaVersion: 1, verdict, lane, breaches, dimensions }, masked)}\n`);
    });
}
