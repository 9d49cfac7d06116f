import type { Command } from "commander";
import { count } from "../../core/text/format.js";
import { addSelectionFlags, type Selection, selects } from "../aws/selection-flags.js";
import { loadContract } from "../contract/load.js";
import { EXIT, InputError } from "../errors.js";
import { inert, print, warn } from "../terminal.js";

interface Flags extends Selection {
  config?: string;
  out?: string;
}

export default function define(command: Command): void {
  addSelectionFlags(command)
    .description("save production sessions as fixtures, with fakes for personal data")
    .option("--out <dir>", "where to save them (default: .spanproof/sessions)")
    .action(async (flags: Flags) => {
      if (!selects(flags)) throw new InputError("name the sessions to pull: --session or --since");
      const contract = await loadContract(flags.config);
      const { ProductionSessions } = await import("../aws/production-sessions.js");
      const { fakerFor } = await import("../aws/pull/faker.js");
      const { saveSession } = await import("../aws/pull/save.js");
      const sessions = new ProductionSessions(contract, flags);
      const faker = fakerFor(contract);

      let saved = 0;
      for await (const fetched of sessions) {
        // In a file it would look whole.
        if (fetched.session.partial) continue;
        await print(`${inert(await saveSession(fetched.session.id, await faker.fake(fetched), flags.out))}\n`);
        saved++;
      }
      for (const line of sessions.active) warn(`Note: ${line}`);
      for (const line of sessions.reading.missing) warn(`Not saved: ${line}`);
      const caveat =
        saved === 0 || faker.findsNames
          ? ""
          : " Names and addresses that no field labels are still in them: only Comprehend finds those.";
      warn(`Saved ${count(saved, "session")}.${caveat}`);
      if (saved === 0 || sessions.reading.missing.length > 0) process.exitCode = EXIT.incomplete;
    });
}
