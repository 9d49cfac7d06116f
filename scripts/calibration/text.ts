import type { Dimension } from "../../core/calibration/assess.js";
import { mask } from "../../core/pii/mask.js";
import { count, percent } from "../../core/text/format.js";
import { sum } from "../../core/values/sum.js";
import { table } from "../reports/text-table.js";
import { type Colours, inert } from "../terminal.js";

const shown = (text: string | number) => inert(mask(String(text)));

function details({ dimension, labels, confusion, weights, problems }: Dimension): string[] {
  const names = labels.map(shown);
  const rows = confusion.map((counts, index) => [names[index] ?? "", ...counts.map(String)]);
  const matrix = rows.length > 0 ? table([["human \\ judge", ...names], ...rows], 1) : [];
  const heading = `${shown(dimension)}${weights === "linear" ? " (linear weights)" : ""}`;
  return ["", heading, ...[...matrix, ...problems.map(shown)].map((line) => `  ${line}`)];
}

export function calibrationText(
  dimensions: Dimension[],
  enforced: boolean,
  { red, yellow, green, dim }: Colours,
): string {
  const blocks = ({ safety, problems }: Dimension) => enforced && safety && problems.length > 0;
  const status = (one: Dimension) =>
    blocks(one) ? red("FAIL") : one.problems.length > 0 ? yellow("WARN") : green("PASS");
  const summary = dimensions.map((one) => [
    status(one),
    `${shown(one.dimension)}${one.safety ? " (safety)" : ""}`,
    String(one.n),
    one.n > 0 ? percent(one.agreement) : "-",
    one.kappa?.toFixed(3) ?? "-",
    one.minKappa.toFixed(2),
  ]);
  const models = [...new Set(dimensions.flatMap(({ judgeModels }) => judgeModels))];
  const modelLabelled = sum(dimensions.map((one) => one.modelLabelled));
  const decision = dimensions.some(blocks)
    ? red("FAIL: the judge is not calibrated on every safety dimension.")
    : green("PASS: the judge is calibrated on every safety dimension.");
  const lines = [
    ...table(
      [["", "dimension", "n", "agreement", "kappa", "needs"].map((title) => title && dim(title)), ...summary],
      2,
    ),
    ...dimensions.flatMap(details),
    "",
    `Judge model: ${shown(models.join(", "))}`,
    ...(modelLabelled > 0
      ? [
          yellow(
            `${count(modelLabelled, "row is", "rows are")} model-labelled, and no evidence of agreement with people.`,
          ),
        ]
      : []),
    enforced ? decision : "Advisory: --lane release enforces the safety dimensions.",
  ];
  return `${lines.join("\n")}\n`;
}
