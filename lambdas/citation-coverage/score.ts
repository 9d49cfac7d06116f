import { answerReader, type CitableStatement, type CitedAnswer, markersOf } from "../../core/citations/answer.js";
import { isClaim } from "../../core/citations/claims.js";
import { joinedFactsOf } from "../../core/citations/clauses.js";
import { retrievalGap, SourcesSoFar } from "../../core/citations/library.js";
import { locateSource } from "../../core/citations/locate.js";
import { sourceKeyOf, sourceKeysOf, withoutChunk } from "../../core/citations/names.js";
import { resolverFor } from "../../core/citations/resolve.js";
import { looksForDocuments } from "../../core/evidence/sources.js";
import { quote } from "../../core/pii/mask.js";
import { narrates } from "../../core/refusal/substance.js";
import { cannotEvaluate, type Finding, fail, notApplicable, type Outcome, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import { despite } from "../../core/scoring/partial.js";
import type { Check } from "../../core/scoring/scorer.js";
import { ENDINGS } from "../../core/session/gaps.js";
import type { Session, Turn } from "../../core/session/session.js";
import { type ShownText, shownGap, statedIn } from "../../core/session/shown.js";
import { count, percent } from "../../core/text/format.js";
import { refuses } from "./refuses.js";

export interface Settings {
  min: number;
  when: "always" | "retrieved";
  pattern?: string;
}

/** A failure's later findings, and those of a pass, have offsets only: masking a quotation costs more than scoring it. */
const MOST_QUOTED = 3;

/** One text that the user read. */
interface Read {
  shown: ShownText;
  answer: CitedAnswer;
}

interface Claim {
  shown: ShownText;
  clause: CitableStatement;
}

export function create({ min, when, pattern }: Settings): Check<"TRACE"> {
  const read = answerReader(pattern);

  function check(session: Session, turn: Turn, gold: readonly string[]): Outcome {
    if (gold.length === 0 && when === "retrieved" && !looksForDocuments(turn)) {
      return despite(retrievalGap(turn), notApplicable("the turn looked for no documents"));
    }
    const sources = new SourcesSoFar(session, turn);
    const texts = statedIn(turn).map((shown) => ({ shown, answer: read(shown.content, sources.isSourceName) }));
    const coverage = coverageOf(texts, turn, min);
    if (gold.length === 0) return coverage;

    const missed = missedGold(gold, texts, turn, sources);
    if (!missed) return "value" in coverage && min > 0 ? coverage : pass("the answer cites an expected source");
    const uncited = coverage.status === "FAIL" ? coverage.findings : [];
    return despite(missed.inferred ? sources.gap : undefined, fail([missed, ...uncited]));
  }

  return quotingOnlyFaults(({ session, turn }) => {
    const gold = turn.expected?.mustCiteOneOf ?? [];
    if (gold.length === 0 && min === 0) return notApplicable("the turn has no must_cite_one_of");
    // A share of the claims means nothing while some of them may be missing.
    const gap = shownGap(turn);
    return gap ? cannotEvaluate(gap.code, gap.message) : check(session, turn, gold);
  });
}

function claimsIn({ shown, answer: { statements } }: Read): Claim[] {
  return statements.flatMap((statement, index) => {
    if (!isClaim(statement, statements[index + 1], refuses)) return [];
    // On its way to an answer an agent mostly says what it is doing.
    if (shown.place && statement.markers.length === 0 && narrates(statement.text)) return [];
    const clauses = joinedFactsOf(statement);
    return clauses
      .filter((clause) => clauses.length === 1 || isClaim(clause, undefined, refuses))
      .map((clause) => ({ shown, clause }));
  });
}

function coverageOf(texts: Read[], turn: Turn, min: number): Outcome {
  const kind = turn.reply?.kind;
  const declines = kind === "refusal" || kind === "escalation";
  const claims = texts.filter(({ shown }) => shown.place || !declines).flatMap(claimsIn);
  if (claims.length === 0) {
    if (declines) return notApplicable(`the reply is declared as ${kind}`);
    return notApplicable(turn.ending ? ENDINGS[turn.ending] : "the answer makes no claims");
  }
  const uncited = claims.filter(({ clause }) => clause.markers.length + clause.inherited.length === 0);
  const cited = `${claims.length - uncited.length} of ${count(claims.length, "claim")} cited`;
  if (uncited.length === 0) return pass(cited);
  const value = (claims.length - uncited.length) / claims.length;
  const summary = `${cited} (${percent(value)}, at least ${percent(min)} needed)`;
  const findings = uncited.map(({ shown, clause: { text, start, end } }, index) => {
    const claim = value < min && index < MOST_QUOTED ? `"${quote(text, 80)}"` : "this claim";
    const message = `no citation for ${claim}${shown.place ? ` in ${shown.name}` : ""}`;
    return { code: "uncited-claim", message, traceId: turn.traceId, text: shown.place, start, end };
  });
  return value >= min ? pass(summary, { value, findings }) : fail(findings, { summary, value });
}

function missedGold(gold: readonly string[], texts: Read[], turn: Turn, sources: SourcesSoFar) {
  const expected = new Set(gold.map(sourceKeyOf));
  const cited = texts.flatMap(({ shown, answer }) => {
    const resolve = resolverFor(answer, sources);
    const declared = (!shown.place && turn.reply?.citations) || [];
    const names = new Set([...markersOf(answer).flatMap((marker) => marker.names), ...declared]);
    return [...names].map((name) => ({ name, meant: resolve(name) }));
  });
  const keys = cited.flatMap(({ name, meant }) => [
    sourceKeyOf(name),
    withoutChunk(name),
    ...meant.flatMap((source) => [...sourceKeysOf(source)]),
  ]);
  if (keys.some((key) => expected.has(key))) return undefined;
  const names = [...new Set(cited.map(({ name }) => name))];
  const [passedOver] = gold.flatMap((name) => sources.named(name));
  const retrievedIn = passedOver && sources.turnOf(passedOver);
  const cites = names.length > 0 ? quote(names.join(", ")) : "nothing";
  return {
    code: "expected-source-not-cited",
    message: `the answer must cite one of ${quote(gold.join(", "))}, and cites ${cites}`,
    traceId: turn.traceId,
    evidence: retrievedIn && locateSource(passedOver, retrievedIn),
    // A number or a URL may stand for an expected source whose retrieval was not seen.
    inferred: cited.some(({ name, meant }) => /^\d+$|:\/\//.test(name) && meant.length === 0),
  } satisfies Finding;
}
