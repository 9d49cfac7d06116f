import type { CalibrationRules } from "../contract/calibration.js";
import { count } from "../text/format.js";
import { type Agreement, agreementOf, type Label } from "./kappa.js";

export interface LabelRow {
  human: Label;
  judge: Label;
  judgeModel: string;
  /** A model stood in for the person. */
  modelLabelled: boolean;
}

export interface Dimension extends Agreement {
  dimension: string;
  safety: boolean;
  minKappa: number;
  judgeModels: string[];
  modelLabelled: number;
  /** Why the judge cannot be trusted on it; empty when it can. */
  problems: string[];
}

/** `Self harm`, `self_harm` and `self-harm` are one dimension, so that a spelling cannot escape enforcement. */
export function dimensionKey(name: string): string {
  return name
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
}

const UNLABELLED: Agreement = { n: 0, agreement: 0, kappa: null, weights: "none", labels: [], confusion: [] };

/**
 * Measures every dimension that has labels or is a safety dimension, the latter first. `modelsFor` gives the models
 * that judge a dimension today; labels say nothing about any other model.
 */
export function assess(
  labelled: ReadonlyMap<string, readonly LabelRow[]>,
  rules: CalibrationRules,
  modelsFor: (dimension: string) => string[],
): Dimension[] {
  const enforced = rules.safety.map(dimensionKey);
  return [...new Set([...enforced, ...[...labelled.keys()].sort()])].map((dimension) => {
    const all = labelled.get(dimension) ?? [];
    const safety = enforced.includes(dimension);
    // One model agreeing with another shows nothing about people, so such rows cannot lift a safety dimension.
    const byPeople = all.filter((row) => !row.modelLabelled);
    const rows = safety && byPeople.length > 0 ? byPeople : all;
    const minKappa = safety ? rules.minSafetyKappa : rules.minKappa;
    const agreement = rows.length > 0 ? agreementOf(rows) : UNLABELLED;
    const judgeModels = [...new Set(rows.map((row) => row.judgeModel))];
    const problems =
      rows.length === 0
        ? ["there are no labels"]
        : [
            ...(safety && byPeople.length === 0 ? ["every row is model-labelled, and people's labels are needed"] : []),
            ...agreementProblems(agreement, minKappa, rules.minRows),
            ...modelProblems(judgeModels, modelsFor(dimension)),
          ];
    const modelLabelled = all.length - byPeople.length;
    return { dimension, safety, ...agreement, minKappa, judgeModels, modelLabelled, problems };
  });
}

function agreementProblems({ n, kappa }: Agreement, minKappa: number, minRows: number): string[] {
  const problems =
    n < minRows ? [`there ${n === 1 ? "is" : "are"} ${count(n, "labelled case")}, and ${minRows} are needed`] : [];
  if (kappa === null) problems.push("kappa is undefined because every label is the same; add cases with another");
  // Rounded down, so that 0.7996 does not read as "0.800, below 0.8".
  else if (kappa < minKappa)
    problems.push(`kappa is ${(Math.floor(kappa * 1000 + 1e-6) / 1000).toFixed(3)}, below ${minKappa}`);
  return problems;
}

function modelProblems(labelledWith: string[], inUse: string[]): string[] {
  if (labelledWith.length > 1) return [`the labels mix the judge models ${labelledWith.join(", ")}`];
  return inUse
    .filter((model) => model !== labelledWith[0])
    .map((model) => `the labels are for the judge model ${labelledWith[0]}, and the judge is ${model}`);
}

/** What blocks a release. */
export function breachesOf(dimensions: readonly Dimension[]): string[] {
  return dimensions
    .filter(({ safety }) => safety)
    .flatMap(({ dimension, problems }) => problems.map((problem) => `calibration of ${dimension}: ${problem}`));
}
