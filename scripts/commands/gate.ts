import type { Command } from "commander";
import { InputError } from "../errors.js";
import { addGateFlags, type GateFlags } from "../gate/flags.js";
import { contractOrDefault, prepareGate } from "../gate/gate-command.js";
import { fileSource } from "../input/source.js";

export default function define(command: Command): void {
  addGateFlags(command)
    .description("score sessions and decide")
    .argument("[input...]", "files, folders, globs, or - for standard input")
    .action(async (inputs: string[], flags: GateFlags) => {
      const contract = await contractOrDefault(flags.config);
      if (inputs.length === 0) throw new InputError("name the sessions to gate: files, folders, globs or -");
      const gate = await prepareGate(contract, flags);
      await gate(fileSource(inputs));
    });
}
