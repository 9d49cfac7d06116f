import type { Command } from "commander";
import { addSelectionFlags, type Selection, selects } from "../aws/selection-flags.js";
import { InputError } from "../errors.js";
import { assertDeployed } from "../gate/aws-flags.js";
import { addGateFlags, type GateFlags } from "../gate/flags.js";
import { contractOrDefault, prepareGate } from "../gate/gate-command.js";
import { fileSource } from "../input/source.js";

export default function define(command: Command): void {
  addSelectionFlags(addGateFlags(command))
    .description("score sessions and decide")
    .argument("[input...]", "files, folders, globs, or - for standard input")
    .action(async (inputs: string[], flags: GateFlags & Selection) => {
      const contract = await contractOrDefault(flags.config);
      const fetches = selects(flags);
      if (fetches && inputs.length > 0) throw new InputError("give files, or --session or --since, and not both");
      if (!fetches && inputs.length === 0) {
        throw new InputError("name the sessions to gate: files, folders, globs, -, --session or --since");
      }
      const gate = await prepareGate(contract, flags);
      if (!fetches) return gate(fileSource(inputs));

      const { ProductionSessions } = await import("../aws/production-sessions.js");
      const sessions = new ProductionSessions(contract, flags);
      await assertDeployed(contract, flags);
      await gate(sessions.source, async (report) => {
        report.notices = report.notices.concat(sessions.active);
      });
    });
}
