import { relative, resolve } from "node:path";
import { assess, breachesOf, type Dimension, dimensionKey } from "../../core/calibration/assess.js";
import { calibrationRules } from "../../core/contract/calibration.js";
import type { Contract } from "../../core/contract/contract.js";
import type { Settings } from "../../lambdas/judge/index.js";
import { foundationModel, modelFromEnvironment } from "../../lambdas/judge/model.js";
import { readLabels } from "./read-labels.js";

/** The models that score a dimension: those of the judges that have it, else of any judge, else `JUDGE_MODEL`. */
function modelsFor(dimension: string, contract: Contract | undefined): string[] {
  const judges = (contract?.evaluators ?? [])
    .filter(({ scorer, code }) => scorer === "judge" && !code?.file)
    .map(({ code }) => code?.settings as Settings);
  const scoring = judges.filter(({ rubrics, features }) =>
    [...rubrics, ...Object.values(features)].some(({ name }) => dimensionKey(name) === dimension),
  );
  const models = (scoring.length > 0 ? scoring : judges).map(({ model }) => model);
  return [...new Set((models.length > 0 ? models : [modelFromEnvironment() ?? []].flat()).map(foundationModel))];
}

/** The file that the contract names, as a path from the working folder. */
export function labelsOf(contract: Contract | undefined): string | undefined {
  return contract?.calibration && relative(".", resolve(contract.folder, contract.calibration.labels));
}

export async function calibrate(file: string, contract: Contract | undefined): Promise<Dimension[]> {
  const rules = contract?.calibration ?? calibrationRules.parse({});
  return assess(await readLabels(file, rules.safety.map(dimensionKey)), rules, (dimension) =>
    modelsFor(dimension, contract),
  );
}

/** Why the release lane cannot trust the judge. */
export async function calibrationBreaches(contract: Contract): Promise<string[]> {
  const file = labelsOf(contract);
  if (file !== undefined) return breachesOf(await calibrate(file, contract));
  const judged = contract.evaluators.some(({ traits }) => traits.usesModel);
  return judged ? ["the judge has not been calibrated; name its labels in the contract under calibration.labels"] : [];
}
