import type { BoundKind } from "./kinds.js";
import type { FaultTrial, KindSummary } from "./report.js";

const GRAVEST_FIRST = ["survived", "caught", "not-covered"] as const;

export function summariseKind({ id, title, scorer, advice, hint }: BoundKind, all: readonly FaultTrial[]): KindSummary {
  const trials = all.filter(({ kind }) => kind === id);
  const having = (wanted: FaultTrial["outcome"]) => trials.filter(({ outcome }) => outcome === wanted).length;
  const canBeCovered = trials.some(({ outcome, knownLimit }) => outcome === "not-covered" && !knownLimit);
  return {
    kind: id,
    title,
    scorer,
    status: GRAVEST_FIRST.find(having) ?? "not-planted",
    planted: trials.length,
    caught: having("caught"),
    survived: having("survived"),
    notCovered: having("not-covered"),
    caughtBy: [...new Set(trials.flatMap(({ caughtBy }) => caughtBy.map(({ evaluator }) => evaluator)))],
    add: canBeCovered ? [scorer, advice].filter(Boolean).join(" ") : undefined,
    hint: having("survived") > 0 ? hint : undefined,
  };
}
