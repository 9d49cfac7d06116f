import { join } from "node:path";
import { Command } from "commander";
import { vi } from "vitest";
import { COMMANDS } from "../../../scripts/commands/index.js";

/**
 * Runs a command's JSON form in this process, for tables: a new process spends most of its time loading the SDK. It
 * rejects where the command would stop with a message, and cannot run beside another test of its file.
 */
export async function jsonInProcess({ aws, cwd }, [name, ...args]) {
  const command = new Command(name).option("--config <file>").exitOverride();
  (await COMMANDS[name]()).default(command);
  let stdout = "";
  vi.stubEnv("AWS_ENDPOINT_URL", aws.url);
  vi.stubEnv("AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED", "true");
  const write = vi.spyOn(process.stdout, "write").mockImplementation((text) => {
    stdout += text;
    return true;
  });
  try {
    await command.parseAsync([...args, "--format", "json", "--config", join(cwd, "spanproof.json")], { from: "user" });
    return { code: process.exitCode ?? 0, report: JSON.parse(stdout) };
  } finally {
    process.exitCode = undefined;
    write.mockRestore();
    vi.unstubAllEnvs();
  }
}
