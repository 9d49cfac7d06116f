import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { LEVELS, type Scorer } from "../../core/scoring/scorer.js";
import { isObject } from "../../core/values/json.js";
import { compile } from "../bundle/compile.js";

const aFunction = z.custom((value) => typeof value === "function");

const faultsShape = z.array(z.object({ id: z.string().min(1), title: z.string().min(1), sites: aFunction })).optional();

const scorerShape = z.object({
  id: z.string().min(1),
  levels: z.array(z.enum(LEVELS)).min(1),
  create: aFunction,
});

/** Loads a user's scorer through the bundler that builds its Lambda, so that both run the same code. */
export async function loadCustomScorer(file: string): Promise<{ definition: Scorer; source: string }> {
  const source = await compile(`export { default } from ${JSON.stringify(file)};`, { usesPackages: true });
  const folder = mkdtempSync(join(tmpdir(), "spanproof-scorer-"));
  try {
    // In the command's bundle, `import()` becomes `require`, which refuses a module with a top-level `await`.
    const loader = join(folder, "loader.cjs");
    writeFileSync(loader, 'module.exports = import("./scorer.mjs");');
    writeFileSync(join(folder, "scorer.mjs"), source);
    const { default: definition }: { default: Scorer } = await createRequire(loader)(loader);
    if (!scorerShape.safeParse(definition).success) {
      throw new Error("its default export must be defineScorer({ id, summary, levels, create })");
    }
    if (!faultsShape.safeParse(definition.faults).success) {
      throw new Error("its faults must be a list of answerFault, callFault or sessionFault({ id, title, plant })");
    }
    return { definition: withStrictOptions(definition), source };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A plain `z.object` drops unknown keys, and a misspelt option would then check nothing. */
export function withStrictOptions(definition: Scorer): Scorer {
  const { options = z.object({}) } = definition;
  if (!isObject(options) || !("strict" in options)) return definition;
  if (!("_zod" in options)) throw new Error('its options must be a schema of zod 4; with zod 3.25, import "zod/v4"');
  const schema = options as unknown as z.ZodObject;
  return schema.def.catchall === undefined ? { ...definition, options: schema.strict() } : definition;
}
