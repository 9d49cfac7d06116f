import { build } from "esbuild";
import { packagePath } from "../scripts/package-root.js";

/** Builds the script and the style sheet that every HTML report carries, and gives the files that went into them. */
export async function buildReportPage(folder: string): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: packagePath("."),
    entryPoints: { "report-page": "viewer/main.tsx" },
    outdir: folder,
    bundle: true,
    minify: true,
    format: "iife",
    mainFields: ["module", "main"],
    // The first versions with `light-dark()`, the newest feature that the page uses.
    target: ["chrome123", "firefox120", "safari17.5"],
    metafile: true,
    logLevel: "warning",
  });
  return Object.keys(metafile.inputs).map(packagePath);
}
