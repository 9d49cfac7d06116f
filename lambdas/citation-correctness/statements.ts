import { type CitableStatement, withoutMarkers } from "../../core/citations/answer.js";
import { isClaim } from "../../core/citations/claims.js";
import { joinedFactsOf } from "../../core/citations/clauses.js";
import { contentOf } from "../../core/citations/content.js";
import { wrongAmong } from "../../core/citations/dates.js";
import { closestSentence, locateSource } from "../../core/citations/locate.js";
import { type Support, supportOf } from "../../core/citations/support.js";
import type { Retrieved } from "../../core/evidence/sources.js";
import { quote } from "../../core/pii/mask.js";
import type { Location } from "../../core/scoring/outcome.js";
import { notRecorded } from "../../core/session/gaps.js";
import type { Gap } from "../../core/session/session.js";
import { interleaved, type Range } from "../../core/text/ranges.js";
import { parseJson } from "../../core/values/json.js";
import { bracketed, type CitationFault, type CitedText } from "./audit.js";
import { type Checks, unsupportedIn } from "./unsupported.js";

export interface Demands extends Checks {
  minSupport: number;
}

/** What came of one cited statement. It has no `support` when its words could not be compared with its sources'. */
export interface StatementResult {
  support?: number;
  faults: CitationFault[];
}

/** A statement and what it cites. */
interface Cited {
  statement: CitableStatement;
  /** The names that lead to a source. */
  names: string[];
  sources: Retrieved[];
  citesUnknown: boolean;
}

/** Finding the closest sentence reads a source again, so later faults point at the source as a whole. */
const MOST_LOCATED = 10;
/** More sources than this are read as one, so that the work does not grow as words times sources. */
const MOST_COMPARED = 64;

const asOne = (sources: Retrieved[]): Retrieved => ({
  record: sources.map(({ title, text, record }) => [title, text, record]),
});

/** Holds each statement of a text that cites something to its sources. */
export function readStatements(audit: CitedText, demands: Demands): StatementResult[] {
  const { turn, shown, isGiven } = audit;
  // The strings of a JSON answer are no quotations, and its keys no words of a statement.
  const isJson = typeof parseJson(shown.content) === "object";
  const wanted = isJson ? { ...demands, quotations: false, minSupport: 0 } : demands;
  const user = { text: turn.input };
  let located = 0;

  return citedStatements(audit).map((cited): StatementResult => {
    const { statement, names, sources } = cited;
    const compared = sources.length > MOST_COMPARED ? [asOne(sources)] : sources;
    const words = withoutMarkers(statement);
    const { quotations, dates, ...figures } = unsupportedIn(words, compared, user, wanted);
    const wordings = compared.map((one) => contentOf(one).wording);
    const hasTexts = sources.every(({ text }) => text !== undefined);
    const support = hasTexts ? supportOf(words, wordings, { ...figures, isGiven }) : undefined;
    const wrongDates = wrongAmong(dates, words, wordings, support?.share);
    const wrong = [
      ...absences(cited, "unsupported-quotation", quotations),
      ...absences(cited, "unsupported-figure", interleaved<Range>(figures.rejected, wrongDates)),
    ];
    const weak = wrong.length === 0 && support !== undefined && weakness(cited, support, wanted.minSupport);
    const found = weak ? [weak] : wrong;
    if (found.length === 0) return { support: support?.share, faults: [] };

    const evidence = evidenceFor(cited, audit, located++ < MOST_LOCATED);
    const gap = doubtAbout(cited, audit);
    const faults = found.map(({ code, start, end, cause }) => {
      const message = `${shown.name} says ${quote(shown.content.slice(start, end), 80)}, ${cause}`;
      return {
        names,
        gap,
        finding: { code, message, start, end, spanId: sources[0]?.spanId, evidence, inferred: true },
      };
    });
    return { support: support?.share, faults };
  });
}

/** The parts have offsets into the statement. */
function absences(cited: Cited, code: string, parts: readonly Range[]) {
  const from = cited.statement.start;
  const cause = parts.length > 0 ? `which is not in ${describe(cited)}` : "";
  return parts.map(({ start, end }) => ({ code, start: from + start, end: from + end, cause }));
}

function citedStatements({ answer, resolve }: CitedText): Cited[] {
  // Clauses that each have a marker are each held to their own.
  const statements = answer.statements.flatMap((statement) => {
    const clauses = joinedFactsOf(statement);
    return clauses.every(({ markers }) => markers.length > 0) ? clauses : statement;
  });
  return statements.flatMap((statement) => {
    const all = new Set([...statement.markers, ...statement.inherited].flatMap((marker) => marker.names));
    const names = [...all].filter((name) => resolve(name).length > 0);
    const sources = [...new Set(names.flatMap(resolve))];
    return sources.length > 0 ? { statement, names, sources, citesUnknown: names.length < all.size } : [];
  });
}

/** "You can read more in [the guide](…)" sends the user to a page, and says nothing of what is on it. */
const POINTS_THERE =
  /\b(?:visit|click|refer to|check out|go to|(?:read|learn|find out|for) (?:more|further)|more (?:details|information)|visit[ae]|consult[ae]|acesse|m[aá]i?s (?:informa|detal))/i;

/** "The handbook does not mention pets [1]" is true just because the source lacks its words. */
const SAYS_UNSAID =
  /(?:\bnot|n['’]t|\bn[oã]o?(?: se)?) (?:\w+ly )?(?:mention|specif|state[ d]|say|discuss|menciona|especifica|dice|diz)|\b(?:hard|difficult|impossible) to (?:say|tell|know)|(?:\bno|(?:\bnot|n['’]t)(?: \w+){1,3}|\bn[oã]o? \S+) (?:information|knowledge|mention|informaci[oó]n|informaç)/i;

function weakness(cited: Cited, { share, isContradicted }: Support, minSupport: number) {
  const { text, start, end } = cited.statement;
  if (share >= minSupport || POINTS_THERE.test(text) || SAYS_UNSAID.test(text)) return undefined;
  if (!isClaim(cited.statement, undefined, () => false)) return undefined;
  const measured = `support ${Math.floor(share * 100) / 100}, at least ${minSupport} needed`;
  // The missing words are not listed: apart from its neighbours, a word of an address or a secret would pass the mask.
  const cause = `which ${describe(cited)} ${isContradicted ? "contradicts" : "does not bear out"} (${measured})`;
  return { code: "unsupported-statement", start, end, cause };
}

/** `[1] (Returns policy, span 9f3c01ab)`. */
function describe({ names, sources: [first] }: Cited): string {
  const details = [first?.title && quote(first.title, 40), first?.spanId && `span ${first.spanId}`].filter(Boolean);
  return bracketed(names) + (details.length > 0 ? ` (${details.join(", ")})` : "");
}

/** Why the words may be in a source after all. */
function doubtAbout(cited: Cited, { turn, sources, usesKnowledgeBase }: CitedText): Gap | undefined {
  if (cited.sources.some(({ text }) => text === undefined)) return notRecorded(`the text of ${describe(cited)}`, turn);
  return usesKnowledgeBase && !cited.citesUnknown ? undefined : sources.gap;
}

/** What the cited sources say instead. A document of the knowledge base has no place in the session. */
function evidenceFor({ statement, sources }: Cited, audit: CitedText, toTheSentence: boolean): Location | undefined {
  const candidates = sources.slice(0, MOST_COMPARED).map((source) => ({
    source,
    ...(toTheSentence ? closestSentence(source, withoutMarkers(statement)) : { text: "", shared: 0 }),
  }));
  const { source, text } = candidates.reduce((best, other) => (other.shared > best.shared ? other : best));
  const turn = audit.sources.turnOf(source);
  return turn && locateSource(source, turn, text);
}
