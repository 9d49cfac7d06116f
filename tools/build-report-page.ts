import { build, type Metafile } from "esbuild";
import { packagePath } from "../scripts/package-root.js";

/** Builds the script and the style sheet that every HTML report carries. */
export async function buildReportPage(folder: string): Promise<Metafile> {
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
  return metafile;
}
