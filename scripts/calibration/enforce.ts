import type { Contract } from "../../core/contract/contract.js";

/** Why the release lane cannot trust the judge. */
export async function calibrationBreaches(contract: Contract): Promise<string[]> {
  const judged = contract.evaluators.some(({ traits }) => traits.usesModel);
  return judged ? ["the judge has not been calibrated"] : [];
}
