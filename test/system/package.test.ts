import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { globSync } from "tinyglobby";
import { beforeAll, describe, expect, it } from "vitest";
import { folderWith, ROOT } from "../support/command.js";
import { LIBRARY_EXAMPLE } from "../support/doc-project.js";

const INSTALL_MS = 900_000;
const { devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

async function run(cwd, program, ...args) {
  const done = await promisify(execFile)(program, args, { cwd, maxBuffer: 1 << 28 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return done.stdout;
}
const install = (cwd, ...names) => run(cwd, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...names);

/** Packs a clone, because packing rebuilds `dist`, which other tests are running. */
async function tarball() {
  const clone = folderWith();
  await run(clone, "git", "clone", "--quiet", ROOT, ".");
  symlinkSync(join(ROOT, "node_modules"), join(clone, "node_modules"));
  await run(clone, "npm", "pack");
  return join(clone, globSync("*.tgz", { cwd: clone })[0]);
}

const CDK_APP = `
  import { App, Stack } from "aws-cdk-lib";
  import { Spanproof } from "spanproof/cdk";
  const app = new App({ outdir: "cdk.out", context: { "@aws-cdk/core:validateAgainstDefaultRules": true } });
  new Spanproof(new Stack(app, "Mine"), "Checks", { contract: "spanproof.yaml" });
  app.synth();`;

describe.each([
  ["npm pack", tarball],
  ["a git URL", async () => `git+${pathToFileURL(ROOT)}`],
])("the committed package, installed from %s", (_name, source) => {
  let cwd;
  const spanproof = (...args) => run(cwd, join(cwd, "node_modules/.bin/spanproof"), ...args);

  beforeAll(async () => {
    cwd = folderWith({ ...LIBRARY_EXAMPLE, "app.ts": CDK_APP, "package.json": { private: true, type: "module" } });
    cpSync(join(ROOT, "fixtures/sessions/good"), join(cwd, "traces"), { recursive: true });
    await install(cwd, await source());
  }, INSTALL_MS);

  it("is under 100 MB, without CDK", () => {
    const files = globSync("node_modules/**", { cwd, absolute: true, dot: true, followSymbolicLinks: false });
    const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
    console.log(`installed size: ${(bytes / 1e6).toFixed(1)} MB`);
    expect(bytes).toBeLessThan(100e6);
    expect(existsSync(join(cwd, "node_modules/aws-cdk-lib"))).toBe(false);
  });

  it("drafts a contract that its sessions pass, and bundles it", async () => {
    await spanproof("init", "traces", "--config", "draft.yaml");
    expect(await spanproof("gate", "traces", "--config", "draft.yaml")).toContain("PASS");
    expect(await spanproof("bundle", "--out", "drafted", "--config", "draft.yaml")).toContain("index.mjs");
  });

  it("gates and bundles with a custom scorer", async () => {
    await expect(spanproof("gate", "traces")).rejects.toThrow(/words; the limit is 5/);
    await spanproof("bundle", "--out", "out");
    const { handler } = await import(pathToFileURL(join(cwd, "out/short/index.mjs")).href);
    expect(await handler({})).toMatchObject({ errorCode: "INVALID_EVENT" });
  });

  it("has types that resolve, passes the manual's tests, and synthesizes in a user's app", {
    timeout: INSTALL_MS,
  }, async () => {
    const tools = ["aws-cdk-lib", "constructs", "vitest", "typescript", "@types/node", "tsx"];
    await install(cwd, ...tools.map((name) => `${name}@${devDependencies[name]}`));
    const strict = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
    await run(cwd, "npx", "tsc", ...strict, "max-words.ts", "agent.test.ts", "app.ts");
    expect(await run(cwd, "npx", "vitest", "run", "--no-color")).toMatch(/Tests +2 passed/);
    await run(cwd, "npx", "tsx", "app.ts");
    const { Resources } = JSON.parse(readFileSync(join(cwd, "cdk.out/Mine.template.json"), "utf8"));
    expect(Object.values(Resources).filter(({ Type }) => Type === "AWS::BedrockAgentCore::Evaluator")).toHaveLength(2);
  });
});
