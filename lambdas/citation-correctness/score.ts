import { answerReader, type CitedAnswer, markersOf } from "../../core/citations/answer.js";
import { clausesOf } from "../../core/citations/clauses.js";
import { type SourcesSoFar, withSources } from "../../core/citations/library.js";
import { urlsIn } from "../../core/citations/listings.js";
import { isUrl, keyOf, keysOf } from "../../core/citations/names.js";
import { resolverFor } from "../../core/citations/resolve.js";
import { type Retrieved, retrieves } from "../../core/evidence/sources.js";
import { quote } from "../../core/pii/mask.js";
import { cannotEvaluate, type Finding, fail, notApplicable, type Outcome, pass } from "../../core/scoring/outcome.js";
import type { Check } from "../../core/scoring/scorer.js";
import { answerOf, notRecorded } from "../../core/session/gaps.js";
import type { Gap, Source, Turn } from "../../core/session/session.js";
import { count } from "../../core/text/format.js";
import { parseJson } from "../../core/values/json.js";
import { type Checks, unsupportedIn } from "./unsupported.js";

export interface Settings extends Checks {
  pattern?: string;
  knowledgeBase?: Source[];
}

/** One answer, and what its citations are checked against. */
interface Audit {
  turn: Turn;
  answer: CitedAnswer;
  resolve(name: string): readonly Retrieved[];
  sources: SourcesSoFar;
  usesKnowledgeBase: boolean;
}

/** With a `gap`, the fault may lie in the recording, so it decides no failure. */
interface Fault {
  names: readonly string[];
  finding: Finding;
  gap: Gap | undefined;
}

const NOTHING_CITED = "the answer cites nothing";

export function create({ pattern, knowledgeBase = [], ...checks }: Settings): Check<"TRACE"> {
  const read = answerReader(pattern);
  const stored = new Map<string, Source[]>();
  for (const document of knowledgeBase) {
    for (const key of keysOf(document)) stored.set(key, [...(stored.get(key) ?? []), document]);
  }

  const check = (turn: Turn, sources: SourcesSoFar): Outcome => {
    const answer = read(answerOf(turn), (word) => stored.has(word) || sources.isSourceName(word));
    const markers = markersOf(answer);
    const declared = turn.reply?.citations ?? [];
    if (markers.length + declared.length === 0) return notApplicable(NOTHING_CITED);

    const usesKnowledgeBase =
      stored.size > 0 && Boolean(sources.gap ?? (sources.isEmpty && !turn.toolCalls.some(retrieves)));
    const retrieved = resolverFor(answer, sources);
    const resolve = (name: string): readonly Retrieved[] => {
      const found = retrieved(name);
      if (found.length === 0) return (usesKnowledgeBase && stored.get(keyOf(name))) || [];
      return found.flatMap((source) => (source.text === undefined && stored.get(source.id ?? "")) || source);
    };
    const audit = { turn, answer, resolve, sources, usesKnowledgeBase };

    const marked = new Set(markers.flatMap(({ names }) => names));
    const cited = withoutGivenLinks(new Set([...marked, ...declared]), audit);
    const places = [...markers, ...declared.filter((name) => !marked.has(name)).map((name) => ({ names: [name] }))];
    const faults = [...unknownSources(places, cited, audit), ...unsupportedWords(audit, checks)];
    return outcomeOf(faults, cited.size, turn);
  };
  return ({ session, turn }) => withSources(session, turn, (sources) => check(turn, sources));
}

/** A link that the system prompt or the user gave, and that nothing retrieved, is passed on and not cited. */
function withoutGivenLinks(names: Set<string>, { turn, resolve }: Audit): Set<string> {
  const unknown = [...names].filter((name) => isUrl(name) && resolve(name).length === 0);
  const given = new Set(unknown.length > 0 ? urlsIn(`${turn.systemPrompt} ${turn.input}`).map(keyOf) : []);
  for (const url of unknown) if (given.has(keyOf(url))) names.delete(url);
  return names;
}

function unknownSources(
  places: { names: readonly string[]; start?: number; end?: number }[],
  cited: Set<string>,
  { resolve, sources, usesKnowledgeBase }: Audit,
): Fault[] {
  return places.flatMap(({ names: all, start, end }) => {
    const names = all.filter((name) => cited.has(name) && resolve(name).length === 0);
    if (names.length === 0) return [];
    // A knowledge base knows every id, but not the order of a search or the links of other tools.
    const certain = usesKnowledgeBase && names.some((name) => !/^\d+$/.test(name) && !isUrl(name));
    const cause = certain ? "is not in the knowledge base" : "names no source retrieved in the session";
    const message = `the citation ${bracketed(names)} ${cause}`;
    const finding = { code: "unknown-source", message, start, end, inferred: !certain };
    return { names, finding, gap: certain ? undefined : sources.gap };
  });
}

function unsupportedWords({ turn, answer, resolve, sources, usesKnowledgeBase }: Audit, checks: Checks): Fault[] {
  const text = answerOf(turn);
  // The strings of a JSON answer are no quotations.
  const wanted = { ...checks, quotations: checks.quotations && typeof parseJson(text) !== "object" };
  const given = { text: turn.input };
  // Clauses that each have a marker are each held to their own.
  const statements = answer.statements.flatMap((statement) => {
    const clauses = clausesOf(statement);
    return clauses.every(({ markers }) => markers.length > 0) ? clauses : statement;
  });
  return statements.flatMap((statement) => {
    const all = new Set([...statement.markers, ...statement.inherited].flatMap((marker) => marker.names));
    const names = [...all].filter((name) => resolve(name).length > 0);
    const cited = [...new Set(names.flatMap(resolve))];
    const unsupported = cited.length > 0 ? unsupportedIn(statement, cited, given, wanted) : [];
    if (unsupported.length === 0) return [];
    const described = describe(names, cited);
    const isBlank = cited.some((source) => source.text === undefined);
    const isSettled = usesKnowledgeBase && names.length === all.size;
    const doubt = isBlank ? notRecorded(`the text of ${described}`, turn) : isSettled ? undefined : sources.gap;
    return unsupported.map(({ code, start, end }) => {
      const message = `the answer says ${quote(text.slice(start, end), 80)}, which is not in ${described}`;
      return { names, finding: { code, message, start, end, spanId: cited[0]?.spanId, inferred: true }, gap: doubt };
    });
  });
}

const bracketed = (names: readonly string[]) => `[${quote(names.join(", "))}]`;

/** `[1] (Returns policy, span 9f3c01ab)`. */
function describe(names: string[], [first]: Retrieved[]): string {
  const details = [first?.title && quote(first.title, 40), first?.spanId && `span ${first.spanId}`].filter(Boolean);
  return bracketed(names) + (details.length > 0 ? ` (${details.join(", ")})` : "");
}

function outcomeOf(faults: Fault[], citations: number, { traceId }: Turn): Outcome {
  const certain = faults.filter((fault) => !fault.gap);
  if (certain.length > 0) {
    const wrong = new Set(certain.flatMap(({ names }) => names)).size;
    const findings = certain.map(({ finding }) => ({ ...finding, traceId }));
    return fail(findings, {
      summary: `${wrong} of ${count(citations, "citation")} wrong`,
      value: 1 - wrong / citations,
    });
  }
  const gap = faults[0]?.gap;
  if (gap) return cannotEvaluate(gap.code, gap.message);
  return citations > 0 ? pass(`${count(citations, "citation")} checked`) : notApplicable(NOTHING_CITED);
}
