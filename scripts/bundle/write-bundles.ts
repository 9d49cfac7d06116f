import { join } from "node:path";
import { awsNameOf } from "../../core/contract/aws-names.js";
import type { Contract, Deployment, Evaluator } from "../../core/contract/contract.js";
import { COMBINED, combinedIn } from "../../core/contract/online.js";
import { requireGrading } from "../aws/builtin-grades.js";
import { writeAtomically } from "../files.js";
import { compile } from "./compile.js";
import { type Coded, combinedEntry, evaluatorEntry, SCORERS_FILE, scorersEntry } from "./entries.js";

const isCoded = (evaluator: Evaluator): evaluator is Coded => evaluator.code !== undefined;

const usesPackages = ({ code, traits }: Coded) => code.file !== undefined || traits.usesNetwork === true;

async function writeCombined(contract: Contract, out: string, stage?: string): Promise<Deployment["combined"]> {
  const members = combinedIn(contract).filter(isCoded);
  if (members.length === 0) return undefined;
  const [handler, scorers] = await Promise.all([
    compile(combinedEntry(members, { contract, stage }), { usesPackages: true }),
    // What one evaluator spares, another may need.
    compile(scorersEntry(members, contract), { usesPackages: members.some(usesPackages) }),
  ]);
  const entry = `${COMBINED.name}/index.mjs`;
  await writeAtomically(join(out, entry), handler);
  await writeAtomically(join(out, COMBINED.name, SCORERS_FILE), scorers);
  return { awsName: awsNameOf(contract.name, stage, COMBINED), entry };
}

/** The functions of a deployment, as `manifest.json` lists them. */
export function manifestOf({ evaluators, combined }: Deployment) {
  return [...evaluators, ...(combined ? [{ ...COMBINED, ...combined }] : [])].flatMap(
    ({ name: evaluator, awsName, level, entry }) => (entry ? [{ evaluator, awsName, level, entry }] : []),
  );
}

/** Writes a Lambda per evaluator, the combined one, `manifest.json`, and `deployment.json` for the CDK construct. */
export async function writeBundles(contract: Contract, out: string, stage?: string): Promise<Deployment> {
  const { file: _file, folder: _folder, hash: _hash, ...sections } = contract;
  contract.evaluators.forEach(requireGrading);
  const evaluators = await Promise.all(
    contract.evaluators.map(async (evaluator) => {
      const { code: _code, ...spec } = evaluator;
      const awsName = awsNameOf(contract.name, stage, spec);
      if (!isCoded(evaluator)) return { ...spec, awsName };
      const entry = `${spec.name}/index.mjs`;
      const source = evaluatorEntry(evaluator, { contract, stage });
      const packages = { usesPackages: usesPackages(evaluator), spares: spec.traits.spares };
      await writeAtomically(join(out, entry), await compile(source, packages));
      return { ...spec, awsName, entry };
    }),
  );
  const deployment: Deployment = {
    ...sections,
    stage,
    evaluators,
    combined: await writeCombined(contract, out, stage),
  };
  await writeAtomically(join(out, "manifest.json"), `${JSON.stringify(manifestOf(deployment), null, 2)}\n`);
  await writeAtomically(join(out, "deployment.json"), `${JSON.stringify(deployment, null, 2)}\n`);
  return deployment;
}
