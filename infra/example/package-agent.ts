import { execSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { DeploymentError, PACKAGE_ROOT } from "../bundle.js";

export const ENTRY = "app.js";

/** Runtime looks for this package in the archive. At 74 MB, it is fetched only by those who deploy the example. */
const ADOT = { "@aws/aws-distro-opentelemetry-node-autoinstrumentation": "0.13.0" };

/** Writes the example agent, as one file, and its manifest to `folder`. */
export function bundleExampleAgent(folder: string): void {
  const source = join(PACKAGE_ROOT, "fixtures/agent/src/main.ts");
  if (!existsSync(source))
    throw new DeploymentError("the example agent is not in the package; deploy it from a clone of the repository");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies: ADOT }));
  buildSync({
    entryPoints: [source],
    outfile: join(folder, ENTRY),
    bundle: true,
    platform: "node",
    target: "node22",
    // ADOT instruments what is loaded with `require`.
    format: "cjs",
    // An optional dependency of Strands, for a plugin that the agent does not use.
    external: ["@aws-sdk/client-s3"],
    logLevel: "error",
  });
}

/** The folder that Runtime's direct code deployment takes: the agent, and AWS's OpenTelemetry distribution (ADOT). */
export function packageExampleAgent(): string {
  const folder = join(PACKAGE_ROOT, ".spanproof/example-agent");
  bundleExampleAgent(folder);
  // Standard output belongs to the CDK command, which may be printing a template.
  execSync("npm install --prefix . --ignore-scripts --no-bin-links --no-audit --no-fund", {
    cwd: folder,
    stdio: ["ignore", 2, 2],
  });
  return folder;
}
