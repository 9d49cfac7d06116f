import { Command, CommanderError } from "commander";
import { messageOf } from "../core/text/format.js";
import manifest from "../package.json" with { type: "json" };
import { COMMANDS } from "./commands/index.js";
import { EXIT, InputError } from "./errors.js";
import { warn } from "./terminal.js";

const LINGER_MS = 2000;

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.wrongInput;
  warn(`spanproof: ${messageOf(error)}`);
  // A gate that has failed stays failed, whatever then goes wrong with its report.
  if (process.exitCode === EXIT.failed) return EXIT.failed;
  return error instanceof InputError ? EXIT.wrongInput : EXIT.incomplete;
}

// The SDK's notice about future releases is for us, and would bury the user's own warnings.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
// Node's own handler would print unmasked text and exit 1, which means "a gate failed".
process.on("uncaughtException", (error) => process.exit(exitCodeOf(error)));

async function main(): Promise<void> {
  const program = new Command("spanproof").description(manifest.description).version(manifest.version).exitOverride();
  const [asked = ""] = process.argv.slice(2);
  for (const [name, load] of Object.entries(COMMANDS)) {
    if (name !== asked && Object.hasOwn(COMMANDS, asked)) continue;
    const command = program.command(name).option("--config <file>", "the contract (default: spanproof.yaml)");
    (await load()).default(command);
  }
  await program.parseAsync();
}

function fail(error: unknown): void {
  process.exitCode = exitCodeOf(error);
}

// Node exits 0 when all that is left is a promise that nothing can settle, such as a custom scorer's.
const stalled = () => fail(new Error("the command stopped unfinished: a scorer's promise never settled"));
process.once("beforeExit", stalled);
main()
  .catch(fail)
  .finally(() => {
    process.off("beforeExit", stalled);
    // A custom scorer may leave a timer or a connection open. The empty write ends once the report is out.
    setTimeout(() => process.stdout.write("", () => process.exit()), LINGER_MS).unref();
  });
