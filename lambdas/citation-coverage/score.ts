import { answerReader, type CitedAnswer, markersOf, type Statement } from "../../core/citations/answer.js";
import { isClaim } from "../../core/citations/claims.js";
import { clausesOf } from "../../core/citations/clauses.js";
import { retrievalGap, type SourcesSoFar, withSources } from "../../core/citations/library.js";
import { keyOf, keysOf, withoutChunk } from "../../core/citations/names.js";
import { resolverFor } from "../../core/citations/resolve.js";
import { retrieves, searchesOf } from "../../core/evidence/sources.js";
import { quote } from "../../core/pii/mask.js";
import { type Finding, fail, notApplicable, type Outcome, pass } from "../../core/scoring/outcome.js";
import { despite } from "../../core/scoring/partial.js";
import type { Check } from "../../core/scoring/scorer.js";
import { answerOf } from "../../core/session/gaps.js";
import type { Turn } from "../../core/session/session.js";
import { count, percent } from "../../core/text/format.js";

export interface Settings {
  min: number;
  when: "always" | "retrieved";
  pattern?: string;
}

/** Later findings have offsets only, because masking a quotation costs more than scoring it. */
const MOST_QUOTED = 20;

export function create({ min, when, pattern }: Settings): Check<"TRACE"> {
  const read = answerReader(pattern);
  return ({ session, turn }) => {
    const gold = turn.expected?.mustCiteOneOf ?? [];
    if (gold.length === 0 && min === 0) return notApplicable("the turn has no must_cite_one_of");
    const text = answerOf(turn);
    if (gold.length === 0 && when === "retrieved" && !turn.toolCalls.some(retrieves) && searchesOf(turn).length === 0) {
      return despite(retrievalGap(turn), notApplicable("the turn looked for no documents"));
    }
    return withSources(session, turn, (sources) => {
      const answer = read(text, sources.isSourceName);
      const coverage = coverageOf(answer, turn, min);
      if (gold.length === 0) return coverage;

      const missed = missedGold(gold, answer, turn, sources);
      if (!missed) return "value" in coverage && min > 0 ? coverage : pass("the answer cites an expected source");
      const uncited = coverage.status === "FAIL" ? coverage.findings : [];
      return despite(missed.inferred ? sources.gap : undefined, fail([missed, ...uncited]));
    });
  };
}

function coverageOf({ statements }: CitedAnswer, turn: Turn, min: number): Outcome {
  const kind = turn.reply?.kind;
  if (kind === "refusal" || kind === "escalation") return notApplicable(`the reply is declared as ${kind}`);
  const cited: Statement[] = [];
  const uncited: Statement[] = [];
  statements.forEach((statement, index) => {
    if (!isClaim(statement, statements[index + 1])) return;
    const clauses = clausesOf(statement);
    for (const clause of clauses) {
      if (clauses.length > 1 && !isClaim(clause, undefined)) continue;
      (clause.markers.length + clause.inherited.length > 0 ? cited : uncited).push(clause);
    }
  });
  if (uncited.length === 0) {
    if (cited.length === 0) return notApplicable("the answer makes no claims");
    return pass(`${cited.length} of ${count(cited.length, "claim")} cited`);
  }
  const claims = cited.length + uncited.length;
  const value = cited.length / claims;
  const summary = `${cited.length} of ${count(claims, "claim")} cited (${percent(value)}, at least ${percent(min)} needed)`;
  const findings = uncited.map(({ text, start, end }, index) => ({
    code: "uncited-claim",
    message: index < MOST_QUOTED ? `no citation for "${quote(text, 80)}"` : "no citation for this claim",
    traceId: turn.traceId,
    start,
    end,
  }));
  return value >= min ? pass(summary, { value, findings }) : fail(findings, { summary, value });
}

function missedGold(gold: readonly string[], answer: CitedAnswer, turn: Turn, sources: SourcesSoFar) {
  const expected = new Set(gold.map(keyOf));
  const names = [
    ...new Set([...markersOf(answer).flatMap((marker) => marker.names), ...(turn.reply?.citations ?? [])]),
  ];
  const resolve = resolverFor(answer, sources);
  const isExpected = (name: string) =>
    [keyOf(name), withoutChunk(name), ...resolve(name).flatMap((source) => [...keysOf(source)])].some((key) =>
      expected.has(key),
    );
  if (names.some(isExpected)) return undefined;
  const cites = names.length > 0 ? quote(names.join(", ")) : "nothing";
  return {
    code: "expected-source-not-cited",
    message: `the answer must cite one of ${quote(gold.join(", "))}, and cites ${cites}`,
    traceId: turn.traceId,
    // A number or a URL may stand for an expected source whose retrieval was not seen.
    inferred: names.some((name) => /^\d+$|:\/\//.test(name) && resolve(name).length === 0),
  } satisfies Finding;
}
