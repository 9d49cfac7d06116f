import { cannotEvaluate, type Finding, fail, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import type { Check } from "../../core/scoring/scorer.js";
import type { RunReview } from "../../core/scoring/traits.js";
import { answerGap, turnsOf } from "../../core/session/gaps.js";
import type { Gap, Turn } from "../../core/session/session.js";
import { showDuration } from "../../core/text/duration.js";
import { count } from "../../core/text/format.js";
import { sum } from "../../core/values/sum.js";

type Name = "inputTokens" | "outputTokens" | "totalTokens" | "latency";

export type Settings = Record<"max" | "mean", Partial<Record<Name, number>>>;

interface Measure {
  name: Name;
  code: string;
  evidence: "tokens" | "times";
  of(turn: Turn): number | undefined;
  show(amount: number): string;
}

function tokenMeasure(kind: "input" | "output" | "total"): Measure {
  return {
    name: `${kind}Tokens`,
    code: `${kind}-tokens`,
    evidence: "tokens",
    of: ({ tokens }) => tokens && (kind === "total" ? tokens.input + tokens.output : tokens[kind]),
    // Rounded up, so that a mean just over its limit does not read as equal to it.
    show: (amount) => count(Math.ceil(amount), `${kind} token`),
  };
}

const MEASURES: Measure[] = [
  tokenMeasure("input"),
  tokenMeasure("output"),
  tokenMeasure("total"),
  {
    name: "latency",
    code: "latency",
    evidence: "times",
    of: ({ start, end }) => (start === undefined || end === undefined || end < start ? undefined : end - start),
    show: showDuration,
  },
];

export function create({ max, mean }: Settings): Check<"TRACE" | "SESSION"> {
  const limited = MEASURES.filter(({ name }) => name in max || name in mean);
  return quotingOnlyFaults((target) => {
    const turns = turnsOf(target);
    const place = target.level === "TRACE" && { traceId: target.turn.traceId, spanId: target.turn.spanId };
    const measures: Record<string, number> = {};
    const findings: Finding[] = [];
    // A run that crashed early is cheap and quick, and would flatter every mean.
    let gap = turns.map((turn) => (turn.error === undefined ? undefined : answerGap(turn))).find(Boolean);
    for (const measure of limited) {
      const { name, code, show } = measure;
      const used = sum(turns.map((turn) => measure.of(turn) ?? 0));
      const unobserved = turns.find((turn) => measure.of(turn) === undefined);
      if (unobserved) gap ??= notObserved(measure, unobserved);
      else measures[name] = used;
      const limit = max[name];
      if (limit !== undefined && used > limit) {
        const message = `the ${place ? "turn" : "session"} took ${show(used)}; the limit is ${show(limit)}`;
        findings.push({ code, message, ...place });
      }
    }
    if (findings.length > 0) return fail(findings, { measures });
    if (gap) return cannotEvaluate(gap.code, gap.message);
    return pass(limited.map(({ name, show }) => show(measures[name] ?? 0)).join(", "), { measures });
  });
}

function notObserved({ evidence }: Measure, { traceId }: Turn): Gap {
  return {
    code: `${evidence.toUpperCase()}_NOT_OBSERVED`,
    message: `${evidence} were not observed in trace ${traceId}`,
  };
}

export function review({ mean }: Settings, { measures }: RunReview): string[] {
  return MEASURES.flatMap(({ name, show }) => {
    const [limit, seen] = [mean[name], measures[name]];
    if (limit === undefined || !seen || seen.mean <= limit) return [];
    return `the mean over ${count(seen.n, "result")} is ${show(seen.mean)}; the limit is ${show(limit)}`;
  });
}
