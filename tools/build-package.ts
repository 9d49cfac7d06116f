import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build as esbuild, type Metafile } from "esbuild";
import { REQUIRE_BANNER } from "../scripts/bundle/compile.js";
import { packagePath } from "../scripts/package-root.js";
import { buildReportPage } from "./build-report-page.js";
import { contractJsonSchema } from "./contract-json-schema.js";

const DIST = packagePath("dist");

/** Loaded on demand from `node_modules`. Everything else is bundled, because a file less is a millisecond less. */
const EXTERNAL = [
  "@aws-sdk/*",
  "@smithy/*",
  "@opentelemetry/*",
  "esbuild",
  "protobufjs",
  "hono",
  "@hono/node-server",
  "tinyglobby",
  "write-file-atomic",
  "aws-cdk-lib",
  "constructs",
];

const ENTRY_POINTS = {
  cli: "scripts/cli.ts",
  "serve-worker": "scripts/serve/worker.ts",
  library: "scripts/library.ts",
  cdk: "infra/index.ts",
  "cdk-app": "infra/main.ts",
};

/** Builds the command, the library and the construct into `dist`. */
export async function build(): Promise<void> {
  for (const name of existsSync(DIST) ? readdirSync(DIST) : []) {
    if (name !== "types") rmSync(join(DIST, name), { recursive: true });
  }
  const { metafile } = await esbuild({
    absWorkingDir: packagePath("."),
    entryPoints: ENTRY_POINTS,
    outdir: DIST,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: EXTERNAL,
    banner: { js: REQUIRE_BANNER },
    metafile: true,
    logLevel: "warning",
  });
  for (const bin of ["cli.js", "cdk-app.js"]) chmodSync(join(DIST, bin), 0o755);
  writeFileSync(join(DIST, "LICENSES.txt"), licencesOf([metafile, await buildReportPage(DIST)]));
  writeFileSync(join(DIST, "schema.json"), JSON.stringify(await contractJsonSchema()));
}

/** The notices of the packages whose code is in `dist`. */
function licencesOf(builds: Metafile[]): string {
  const files = builds.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const licence = readdirSync(packagePath(folder)).find((name) => /^licen[cs]e/i.test(name));
    const text = licence
      ? readFileSync(packagePath(`${folder}/${licence}`), "utf8")
      : "See the package for its licence.";
    return `${folder.split("node_modules/").at(-1)}\n\n${text}`;
  });
  return notices.join("\n\n----\n\n");
}
