import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build as esbuild, type Metafile } from "esbuild";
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

const COMMON = {
  absWorkingDir: packagePath("."),
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: EXTERNAL,
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

/** Builds the command, the library and the construct into `dist`. */
export async function build(): Promise<void> {
  for (const name of existsSync(DIST) ? readdirSync(DIST) : []) {
    if (name !== "types") rmSync(join(DIST, name), { recursive: true });
  }
  const modules = await esbuild({
    ...COMMON,
    entryPoints: ENTRY_POINTS,
    outdir: DIST,
    format: "esm",
    splitting: true,
    banner: { js: REQUIRE_BANNER },
  });
  // The command is one script, whose parts are still evaluated on demand: as 150 modules it starts half again as slowly.
  const command = await esbuild({
    ...COMMON,
    entryPoints: ["scripts/main.ts"],
    outfile: join(DIST, "main.cjs"),
    format: "cjs",
    minify: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: 'const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  });
  for (const bin of ["cli.js", "cdk-app.js"]) chmodSync(join(DIST, bin), 0o755);
  writeFileSync(
    join(DIST, "LICENSES.txt"),
    licencesOf([modules.metafile, command.metafile, await buildReportPage(DIST)]),
  );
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
