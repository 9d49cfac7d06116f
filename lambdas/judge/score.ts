import { maskFor, quote } from "../../core/pii/mask.js";
import { type Finding, fail, notApplicable, pass } from "../../core/scoring/outcome.js";
import type { Check } from "../../core/scoring/scorer.js";
import { sum } from "../../core/values/sum.js";
import { verdictCache } from "./cache.js";
import { converser } from "./converse.js";
import type { Settings } from "./index.js";
import { transcriptOf } from "./transcript.js";
import { requestFor, rubricScoresOf } from "./verdict.js";

const RATIONALE_LENGTH = 400;

export function create(settings: Settings): Check<"TRACE" | "SESSION"> {
  const converse = converser(settings);
  const cached = settings.cache ? verdictCache() : undefined;
  const floors = new Map(Object.entries(settings.min));

  return async (target) => {
    const tags = target.session.case?.tags ?? [];
    const features = Object.entries(settings.features).filter(([tag]) => tags.includes(tag));
    const rubrics = [...settings.rubrics, ...features.map(([, rubric]) => rubric)];
    if (rubrics.length === 0) return notApplicable("the case has none of the feature tags");
    const needsContext = rubrics.some((rubric) => rubric.needsContext);
    const request = requestFor(settings, rubrics, transcriptOf(target, needsContext, settings.maxInputCharacters));

    const mask = maskFor(target);
    const check = (given: unknown) => rubricScoresOf(given, rubrics, (text) => quote(mask(text), RATIONALE_LENGTH));
    const ask = () => converse(request);
    const grades = Object.entries(cached ? await cached(request, ask, check) : check(await ask()));

    const measures = Object.fromEntries(grades.map(([name, { score }]) => [name, score]));
    const value = sum(grades.map(([, { score }]) => score)) / grades.length;
    const place = target.level === "TRACE" ? { traceId: target.turn.traceId, spanId: target.turn.spanId } : {};
    const worstFirst = grades.toSorted(([, a], [, b]) => a.score - b.score);
    const findings = worstFirst.flatMap(([name, { score, rationale }]): Finding[] => {
      const floor = floors.get(name) ?? 0;
      if (score >= floor) return [];
      const message = `${name} is ${score}, below ${floor}: ${rationale}`;
      // The judge reasons from what it was shown, so on partial evidence its verdict proves nothing.
      return [{ code: "low-score", type: name, message, ...place, inferred: true }];
    });
    if (findings.length > 0) return fail(findings, { value, measures });
    const explained = worstFirst.map(([name, { score, rationale }]) => `${name} ${score}: ${rationale}`);
    return pass(explained.join(" "), { value, measures });
  };
}
