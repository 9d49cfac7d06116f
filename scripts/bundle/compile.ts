import { dirname } from "node:path";
import type { BuildFailure } from "esbuild";
import { packagePath } from "../package-root.js";

/** CommonJS packages call `require`, which an ES module lacks. */
const REQUIRE_BANNER =
  'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);';

/**
 * Bundles an entry into one minified module. Without `usesPackages` the AWS SDK is left out: scorers import it only in
 * branches that such settings never reach. So are the packages in `spares`.
 */
export async function compile(
  entry: string,
  { usesPackages, spares = [] }: { usesPackages: boolean; spares?: string[] },
): Promise<string> {
  const { build } = await import("esbuild");
  try {
    const { outputFiles } = await build({
      stdin: { contents: entry, resolveDir: packagePath(".") },
      bundle: true,
      write: false,
      minify: true,
      format: "esm",
      platform: "node",
      target: "node20",
      // The SDK's ES modules can be tree-shaken, which halves its start-up time.
      mainFields: ["module", "main"],
      alias: { spanproof: packagePath("core/index.ts") },
      // Lets a custom scorer import zod without installing it.
      nodePaths: [packagePath("node_modules"), dirname(packagePath("."))],
      external: usesPackages ? spares : ["@aws-sdk/*", ...spares],
      banner: { js: usesPackages ? REQUIRE_BANNER : "" },
      logLevel: "silent",
    });
    return outputFiles.map(({ text }) => text).join("");
  } catch (error) {
    const causes = (error as BuildFailure).errors?.map(({ location, text }) =>
      location && location.file !== "<stdin>"
        ? `${location.file}:${location.line}:${location.column + 1}: ${text}`
        : text,
    );
    throw causes ? new Error(causes.join("; "), { cause: error }) : error;
  }
}
