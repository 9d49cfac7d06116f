import { join } from "node:path";
import { awsNameOf } from "../../core/contract/aws-names.js";
import type { Contract, Deployment, Evaluator } from "../../core/contract/contract.js";
import { writeAtomically } from "../files.js";
import { compile } from "./compile.js";
import { stampOf } from "./stamp.js";

type Code = NonNullable<Evaluator["code"]>;

/** A built-in scorer enters at `score.ts`, which leaves its option schema, and zod with it, out of the bundle. */
function entryOf(evaluator: Evaluator, { definition, settings, file }: Code, { conversation }: Contract): string {
  const literal = JSON.stringify;
  const check = `scorer.create(JSON.parse(${literal(JSON.stringify(settings))}))`;
  return `
    import { createHandler } from "./lambdas/runtime/handler.ts";
    import ${file ? `scorer from ${literal(file)}` : `* as scorer from ${literal(`./lambdas/${definition.id}/score.ts`)}`};
    import { onPlainCopies } from "./core/scoring/plain.ts";
    export const handler = createHandler({
      createCheck: () => ${file ? `onPlainCopies(${check})` : check},
      conversation: ${literal(conversation)},
      levels: ${literal(definition.levels)},
      optionsHash: ${literal(stampOf(evaluator))},
    });`;
}

/** Writes a Lambda per evaluator, `manifest.json`, and `deployment.json` for the CDK construct. */
export async function writeBundles(contract: Contract, out: string, stage?: string): Promise<Deployment> {
  const { file: _file, folder: _folder, hash: _hash, ...sections } = contract;
  const evaluators = await Promise.all(
    contract.evaluators.map(async (evaluator) => {
      const { code, ...spec } = evaluator;
      const awsName = awsNameOf(contract.name, stage, spec);
      if (!code) return { ...spec, awsName };
      const entry = `${spec.name}/index.mjs`;
      const usesPackages = code.file !== undefined || spec.traits.usesNetwork === true;
      const source = await compile(entryOf(evaluator, code, contract), { usesPackages, spares: spec.traits.spares });
      await writeAtomically(join(out, entry), source);
      return { ...spec, awsName, entry };
    }),
  );
  const deployment: Deployment = { ...sections, stage, evaluators };
  const manifest = deployment.evaluators.flatMap(({ name: evaluator, awsName, level, entry }) =>
    entry ? [{ evaluator, awsName, level, entry }] : [],
  );
  await writeAtomically(join(out, "manifest.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  await writeAtomically(join(out, "deployment.json"), `${JSON.stringify(deployment, null, 2)}\n`);
  return deployment;
}
