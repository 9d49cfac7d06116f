import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { type InputOption, type OutputOptions, build as rolldown } from "rolldown";
import { packagePath } from "../scripts/package-root.js";
import { buildReportPage } from "./build-report-page.js";
import { contractJsonSchema } from "./contract-json-schema.js";

const DIST = packagePath("dist");

/** Loaded on demand from `node_modules`. Everything else is bundled, because a file less is a millisecond less. */
const EXTERNAL = [
  "@aws-sdk",
  "@smithy",
  "@opentelemetry",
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

/** Writes the entry points and the chunks that they load on demand to `dist`, and gives the files that went into them. */
async function bundle(input: InputOption, output: OutputOptions): Promise<string[]> {
  const built = await rolldown({
    cwd: packagePath("."),
    input,
    platform: "node",
    transform: { target: "node20" },
    resolve: { mainFields: ["module", "main"] },
    external: (id) => EXTERNAL.some((name) => id === name || id.startsWith(`${name}/`)),
    output: { dir: DIST, ...output },
  });
  return built.output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
}

/** Builds the command, the library and the construct into `dist`. */
export async function build(): Promise<void> {
  for (const name of existsSync(DIST) ? readdirSync(DIST) : []) {
    if (name !== "types") rmSync(join(DIST, name), { recursive: true });
  }
  const inModules = await bundle(ENTRY_POINTS, { format: "esm" });
  // The command is CommonJS, because Node takes several times as long to load an ES module.
  const inCommand = await bundle("scripts/main.ts", {
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name]-[hash].cjs",
    dynamicImportInCjs: false,
    minify: true,
    // Nearly every command needs what `gate` needs, which would otherwise be forty small files.
    codeSplitting: { groups: [{ name: "gate", test: /commands[\\/]gate\.ts$/ }] },
  });
  const inPage = await buildReportPage(DIST);
  for (const bin of ["cli.js", "cdk-app.js"]) chmodSync(join(DIST, bin), 0o755);
  writeFileSync(join(DIST, "LICENSES.txt"), licencesOf([...inModules, ...inCommand, ...inPage]));
  writeFileSync(join(DIST, "schema.json"), JSON.stringify(await contractJsonSchema()));
}

/** The notices of the packages whose code is in `dist`. */
function licencesOf(bundled: string[]): string {
  const files = bundled.map((file) => relative(packagePath("."), file).replaceAll(sep, "/"));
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
