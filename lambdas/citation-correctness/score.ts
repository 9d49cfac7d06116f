import { answerReader } from "../../core/citations/answer.js";
import { SourcesSoFar } from "../../core/citations/library.js";
import { sourceKeyOf, sourceKeysOf } from "../../core/citations/names.js";
import { resolverFor } from "../../core/citations/resolve.js";
import { type Retrieved, retrieves } from "../../core/evidence/sources.js";
import { cannotEvaluate, fail, notApplicable, type Outcome, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import type { Check } from "../../core/scoring/scorer.js";
import { ENDINGS } from "../../core/session/gaps.js";
import type { Source, Turn } from "../../core/session/session.js";
import { type ShownText, shownGap, statedIn } from "../../core/session/shown.js";
import { count } from "../../core/text/format.js";
import { append } from "../../core/values/group.js";
import type { CitationFault, CitedText } from "./audit.js";
import { givenWordsIn } from "./given.js";
import { type Demands, readStatements, type StatementResult } from "./statements.js";
import { citationsIn, unknownSources } from "./unknown.js";

export interface Settings extends Demands {
  pattern?: string;
  knowledgeBase?: Source[];
}

/** What came of one text that the user read. */
interface Checked {
  cited: string[];
  readings: StatementResult[];
  faults: CitationFault[];
}

export function create({ pattern, knowledgeBase = [], ...demands }: Settings): Check<"TRACE"> {
  const read = answerReader(pattern);
  const stored = new Map<string, Source[]>();
  for (const document of knowledgeBase) {
    for (const key of sourceKeysOf(document)) append(stored, key, document);
  }

  function check(
    shown: ShownText,
    { turn, sources, isGiven }: Pick<CitedText, "turn" | "sources" | "isGiven">,
  ): Checked {
    const answer = read(shown.content, (word) => stored.has(word) || sources.isSourceName(word));
    const usesKnowledgeBase =
      stored.size > 0 && Boolean(sources.gap ?? (sources.latest.length === 0 && !turn.toolCalls.some(retrieves)));
    const retrieved = resolverFor(answer, sources);
    const resolve = (name: string): readonly Retrieved[] => {
      const found = retrieved(name);
      if (found.length === 0) return (usesKnowledgeBase && stored.get(sourceKeyOf(name))) || [];
      return found.flatMap((source) => (source.text === undefined && stored.get(source.id ?? "")) || source);
    };
    const audit: CitedText = { turn, shown, answer, resolve, sources, isGiven, usesKnowledgeBase };

    const citations = citationsIn(audit, (!shown.place && turn.reply?.citations) || []);
    if (citations.length === 0) return { cited: [], readings: [], faults: [] };
    const unknown = unknownSources(citations, audit);
    const readings = readStatements(audit, demands);
    const faults = [...unknown, ...readings.flatMap((reading) => reading.faults)];
    for (const { finding } of faults) Object.assign(finding, { traceId: turn.traceId, text: shown.place });
    // Nothing bears out what is said on the word of an invented source.
    if (unknown.length > 0) readings.push({ support: 0, faults: [] });
    return { cited: citations.flatMap(({ names }) => names), readings, faults };
  }

  return quotingOnlyFaults(({ session, turn }) => {
    const sources = new SourcesSoFar(session, turn);
    const isGiven = givenWordsIn(turn, session.turns);
    const checked = statedIn(turn).map((shown) => check(shown, { turn, sources, isGiven }));
    return outcomeOf(checked, turn);
  });
}

function outcomeOf(checked: Checked[], turn: Turn): Outcome {
  const citations = new Set(checked.flatMap(({ cited }) => cited)).size;
  const faults = checked.flatMap((one) => one.faults);
  const readings = checked.flatMap((one) => one.readings);
  const shares = readings.flatMap(({ support }) => support ?? []);
  const measures = shares.length > 0 ? { support: shares.reduce((a, b) => Math.min(a, b)) } : undefined;

  const certain = faults.filter((fault) => !fault.gap);
  if (certain.length > 0) {
    // The faults of one statement share their list of names, which is read once.
    const wrong = new Set([...new Set(certain.map(({ names }) => names))].flat()).size;
    const summary = `${wrong} of ${count(citations, "citation")} wrong`;
    const findings = certain.map(({ finding }) => finding);
    return fail(findings, { summary, value: 1 - wrong / citations, measures });
  }
  const gap = faults[0]?.gap ?? shownGap(turn);
  if (gap) return cannotEvaluate(gap.code, gap.message);
  if (citations === 0) return notApplicable(turn.ending ? ENDINGS[turn.ending] : "the answer cites nothing");
  const unmeasured = readings.length - shares.length;
  const left = `; the words of ${count(unmeasured, "statement")} were not compared, as a source has no text or is in another language`;
  return pass(`${count(citations, "citation")} checked${unmeasured > 0 ? left : ""}`, { measures });
}
