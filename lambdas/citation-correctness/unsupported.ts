import { type Content, contentOf } from "../../core/citations/content.js";
import { type AbsentDate, absentMonthsIn, YEAR } from "../../core/citations/dates.js";
import { quotationsIn } from "../../core/citations/quotations.js";
import type { Retrieved } from "../../core/evidence/sources.js";
import { states } from "../../core/figures/compare.js";
import { type Figure, findNumbers } from "../../core/figures/find.js";
import { topicOf } from "../../core/figures/topic.js";
import type { Range } from "../../core/text/ranges.js";

export interface Checks {
  quotations: boolean;
  figures: boolean;
}

const DECADE = /^(?:1\d|20)\d0['’]?s\b/;
const MEASURE = /^[ -](?:second|time|dose|segundo|ve[zc])/i;
const OWNED = /\b(?:your|tus?|sus?|seus?|suas?) (?:[a-zà-ÿ]+ ){0,2}?(?:(?:of|de) )?$/i;
const PREMISE =
  /^(?:if|when|in (?:a|this|your) (?:situation|case) where|since|because|as you|given|due to|si|como|dado|se|já que|ya que) (?:[^,]|,\d){1,200}(?:, (?:and|but|y|pero|e|mas) [^,]{1,200}){0,3},(?!\d)/i;
const SUGGESTED = /\b(?:you (?:could|can|might|may) (?:say|ask|write|try)|puedes decir|pode dizer)\b[^"“«]{0,20}$/i;
const NAMES_SOURCE = /\b(?:passages?|sources?|documents?|results?)(?: id)? $/i;
const NAME_BEFORE = /[a-zà-ÿ,] ([A-Z][A-Za-z]+) $/;
const NAMING_BEFORE = /\b(?:an?|such as) $/i;
const COUNTED = /^ (?:[a-zà-ÿ]+s|people|staff)\b/;
const OWN_COUNT =
  /^ (?:main |key |simple |easy )?(?:things|steps|ways|reasons|points|cosas|pasos|formas|razones|coisas|passos|razões)\b/;
const COPULA = / (?:is|are|was|were|es|son|é|são) (?:de )?$/;

const MOST_OPERANDS = 6;

const after = (words: string, { end }: Range) => words.slice(end, end + 20);
const before = (words: string, { start }: Range) => words.slice(Math.max(0, start - 40), start);

/**
 * The quotations, figures and dates of a sentence that none of its sources holds, and the figures that were accepted,
 * by offsets into the sentence. `given` is what the user wrote.
 */
export function unsupportedIn(words: string, sources: Retrieved[], given: Retrieved, checks: Checks) {
  const contents = sources.map(contentOf);
  const quotations = (checks.quotations ? quotationsIn(words) : []).filter(
    (quotation) =>
      !SUGGESTED.test(before(words, quotation)) && !contents.some((content) => content.holdsQuotation(quotation)),
  );
  const figures = findNumbers(words);
  const verdicts = figures.map((figure) => (checks.figures ? verdictOn(figure, words, contents, given) : "accepted"));
  const operands = figures.filter(({ claim }, at) => claim && verdicts[at] === "accepted").slice(0, MOST_OPERANDS);
  const accepted: Figure[] = [];
  const rejected: Figure[] = [];
  const wordings = contents.map((content) => content.wording);
  const months = checks.figures ? absentMonthsIn(words, wordings) : [];
  const dates: AbsentDate[] = months.filter((date) => !repeatsUser(words, date));
  figures.forEach((figure, at) => {
    if (verdicts[at] === "absent-year") dates.push({ start: figure.start, end: figure.end, part: "year" });
    else if (verdicts[at] === "accepted") accepted.push(figure);
    else if (verdicts[at] === "rejected") (followsFrom(operands, figure) ? accepted : rejected).push(figure);
  });
  return { quotations, dates, rejected, accepted };
}

/** A number in a name is `open` unless a source has another in its place. It then counts as any name does. */
function verdictOn(figure: Figure, words: string, contents: Content[], given: Retrieved) {
  const written = words.slice(figure.start, figure.end);
  if (DECADE.test(words.slice(figure.start, figure.end + 3))) return "open";
  if (!figure.claim && YEAR.test(written)) {
    const years = contents.map((content) => content.namedYears());
    if (years.some((named) => named.has(figure.value))) return "accepted";
    return years.some(({ size }) => size > 0) ? "absent-year" : "open";
  }
  if (!isAttributed(figure, words)) return figure.claim ? "accepted" : "open";
  const topic = topicOf(words, figure);
  if (contents.some((content) => content.holdsFigure(figure, topic))) return "accepted";
  if (repeatsUser(words, figure) && contentOf(given).holdsFigure(figure)) return "accepted";
  if (!isBare(figure) || COUNTED.test(after(words, figure))) return "rejected";
  // "a 529 plan" and "runs on Windows 10" name things.
  if (NAMING_BEFORE.test(before(words, figure))) return "open";
  const name = NAME_BEFORE.exec(before(words, figure))?.[1];
  return name && !contents.some((content) => content.hasNumbered(name)) ? "open" : "rejected";
}

/** Whether it is the sum or the difference of two other figures of its sentence, or a percentage made of them. */
function followsFrom(operands: Figure[], figure: Figure): boolean {
  const areAlike = (a: Figure, b: Figure) => a.unit === b.unit && (!a.measure || !b.measure || a.measure === b.measure);
  const results = (a: Figure, b: Figure) => [
    ...(areAlike(figure, a) ? [a.value + b.value, a.value - b.value] : []),
    ...(figure.unit === "percent" ? [(100 * a.value) / b.value, (100 * (a.value - b.value)) / b.value] : []),
  ];
  return operands.some((a) =>
    operands.some((b) => a !== b && areAlike(a, b) && results(a, b).some((result) => states(figure, result))),
  );
}

const isBare = ({ unit, measure, scale, precision }: Figure) =>
  unit === "plain" && !measure && scale === 1 && precision === 1;

/** "Your $80 order ships free [1]" and "If it has been 12 days, …" take their figures from the user. */
function repeatsUser(words: string, figure: Range): boolean {
  const lead = before(words, figure);
  return (OWNED.test(lead) && !COPULA.test(lead)) || figure.start < (PREMISE.exec(words)?.[0].length ?? 0);
}

/** "Three reasons" is the writer's own count, while "three days" and "a 30-day limit" come from a source. */
function isAttributed(figure: Figure, words: string): boolean {
  if (figure.duration || MEASURE.test(after(words, figure))) return true;
  if (figure.unit !== "plain") return figure.claim;
  const isOwnCount = figure.value <= 10 && (figure.spelled || OWN_COUNT.test(after(words, figure)));
  return figure.claim && !isOwnCount && !NAMES_SOURCE.test(before(words, figure));
}
