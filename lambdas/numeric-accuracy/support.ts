import { rangesOf, sameCurrency, sameDuration } from "../../core/figures/compare.js";
import type { Figure } from "../../core/figures/find.js";
import type { Fact } from "./facts.js";
import type { FactIndex } from "./ledger.js";

const MOST_MATCHES = 100;

export function fitsUnit({ unit, currency, duration }: Figure, fact: Fact): boolean {
  if (!sameDuration(duration, fact.duration)) return false;
  if (unit === "plain" || fact.unit === "plain") return unit !== "money" || sameCurrency(currency, fact.currency);
  return unit === fact.unit && (unit === "percent" || sameCurrency(currency, fact.currency));
}

/** What a fact may be multiplied by to give the figure: a note's scale, a scale nobody recorded, a fraction's 100. */
export function factorsOf(figure: Figure, fact: Fact): number[] {
  if (figure.unit === "percent")
    return fact.unit !== "count" &&
      Math.abs(fact.value) < 10 &&
      !fact.written.includes("%") &&
      !Number.isInteger(fact.value)
      ? [1, 100]
      : [1];
  if (fact.scaled) return [1];
  if (figure.unit === "money" && fact.field.terms.includes("cent")) return [0.01];
  const { scales } = fact.row.origin;
  if (fact.form !== "cell") return [1];
  return scales.size > 0 ? [1, ...scales] : figure.scale > 1 ? [1, figure.scale] : [1];
}

/** The facts whose magnitude the figure states, whatever they are about. `known` are tried besides the index. */
export function matchesOf(figure: Figure, ledger: FactIndex, known: Fact[]): Fact[] {
  const ranges = rangesOf(figure);
  const factors =
    figure.unit === "percent"
      ? [1, 100]
      : [1, 0.01, 1e3, 1e6, 1e9, 1e12].filter((factor) => factor <= 1 || factor <= Math.abs(figure.value) * 100);
  const indexed = ranges.flatMap(([low, high]) =>
    factors.flatMap((factor) => ledger.between([low / factor, high / factor], MOST_MATCHES)),
  );
  const isStated = (size: number) => ranges.some(([low, high]) => size >= low && size <= high);
  return [...new Set([...known, ...indexed])].filter(
    (fact) =>
      fitsUnit(figure, fact) && factorsOf(figure, fact).some((factor) => isStated(Math.abs(fact.value) * factor)),
  );
}
