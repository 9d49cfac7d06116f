import { type Statement, withoutMarkers } from "../../core/citations/answer.js";
import { contentOf, quotationsIn } from "../../core/citations/content.js";
import type { Retrieved } from "../../core/evidence/sources.js";
import { type Figure, findNumbers } from "../../core/figures/find.js";
import { topicOf } from "../../core/figures/topic.js";
import type { Range } from "../../core/text/markdown.js";

interface Unsupported extends Range {
  readonly code: "unsupported-quotation" | "unsupported-figure";
}

export interface Checks {
  quotations: boolean;
  figures: boolean;
}

const YEAR = /^(?:19|20)\d\d$/;
const DECADE = /^(?:1\d|20)\d0['’]?s\b/;
const MEASURE = /^[ -](?:second|time|dose|segundo|ve[zc])/i;
const OWNED = /\b(?:your|tus?|sus?|seus?|suas?) (?:[a-zà-ÿ]+ ){0,2}?(?:(?:of|de) )?$/i;
const PREMISE =
  /^(?:if|when|in (?:a|this|your) (?:situation|case) where|since|because|as you|given|due to|si|como|dado|se|já que|ya que) (?:[^,]|,\d){1,200}(?:, (?:and|but|y|pero|e|mas) [^,]{1,200}){0,3},(?!\d)/i;
const SUGGESTED = /\b(?:you (?:could|can|might|may) (?:say|ask|write|try)|puedes decir|pode dizer)\b[^"“«]{0,20}$/i;
const NAMES_SOURCE = /\b(?:passages?|sources?|documents?|results?)(?: id)? $/i;
const COPULA = / (?:is|are|was|were|es|son|é|são) (?:de )?$/;

const before = (words: string, { start }: Range) => words.slice(Math.max(0, start - 40), start);

/**
 * The quotations and figures of a sentence that none of its sources holds, and the figures that were accepted and rejected, by offsets
 * into the sentence. `given` is what the user wrote.
 */
export function unsupportedIn(statement: Statement, sources: Retrieved[], given: Retrieved, checks: Checks) {
  const words = withoutMarkers(statement);
  const contents = sources.map(contentOf);
  const quotations = (checks.quotations ? quotationsIn(words) : []).filter(
    (quotation) =>
      !SUGGESTED.test(before(words, quotation)) && !contents.some((content) => content.holdsQuotation(quotation)),
  );
  const numbers = findNumbers(words);
  const figures = (checks.figures ? numbers : []).filter((figure) => {
    const written = words.slice(figure.start, figure.end);
    if (DECADE.test(words.slice(figure.start, figure.end + 3))) return false;
    if (!figure.claim && YEAR.test(written)) {
      // A source that names no year cannot contradict one, and "in 2026" often comes from the calendar.
      const years = contents.map((content) => content.namedYears());
      return years.some(({ size }) => size > 0) && !years.some((named) => named.has(written));
    }
    const topic = topicOf(words, figure);
    if (!isAttributed(figure, words) || contents.some((content) => content.holdsFigure(figure, topic))) return false;
    return !(repeatsUser(words, figure) && contentOf(given).holdsFigure(figure));
  });
  const located = (code: Unsupported["code"], found: Range[]): Unsupported[] =>
    found.map(({ start, end }) => ({ code, start: statement.start + start, end: statement.start + end }));
  const wrong = new Set(figures);
  return {
    unsupported: [...located("unsupported-quotation", quotations), ...located("unsupported-figure", figures)],
    rejected: figures,
    accepted: numbers.filter((figure) => (figure.claim || !checks.figures) && !wrong.has(figure)),
  };
}

/** "Your $80 order ships free [1]" and "If it has been 12 days, …" take their figures from the user. */
function repeatsUser(words: string, figure: Figure): boolean {
  const lead = before(words, figure);
  return (OWNED.test(lead) && !COPULA.test(lead)) || figure.start < (PREMISE.exec(words)?.[0].length ?? 0);
}

/** "Three reasons" is the writer's own count, while "three days" and "a 30-day limit" come from a source. */
function isAttributed(figure: Figure, words: string): boolean {
  if (figure.duration || MEASURE.test(words.slice(figure.end, figure.end + 10))) return true;
  if (figure.unit === "plain" && NAMES_SOURCE.test(before(words, figure))) return false;
  return figure.claim && !(figure.spelled && figure.unit === "plain" && figure.value <= 10);
}
