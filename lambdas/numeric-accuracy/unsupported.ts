import type { Figure } from "../../core/figures/figure.js";
import { converted, measureAt, measureOf } from "../../core/figures/units.js";
import { type Claim, isYear } from "./claims/claims.js";
import { around, before, isAsserted, isExample, wordingOf } from "./claims/wording.js";
import { isIn, nounAfter, stemsIn } from "./claims/words.js";
import { type Fact, isReported, meaningOf, namesFor, type Origin, ownNamesFor, quantityOf } from "./evidence/facts.js";
import { rowOf } from "./evidence/rows.js";
import { digitsOf } from "./lookup/match.js";
import { canStandFor, expectedFor, isBounded, ringOf, type Stated } from "./lookup/placement.js";
import type { Ruling } from "./ruling.js";

const MOST_FACTS = 300;
const LONGEST_REPLY = 48;
const SLIP = 0.05;
/** With `#` for the figure: the top of a scale, a day around the clock, and the length of the answer itself. */
const SET_PHRASE =
  /\bout of #(?: (?:stars?|points)|[.,)])|\bopen # hours|#[ -](?:words?|sentences?|palabras|palavras)\b/i;
const RULE_OF_THUMB = /\b(?:typically|generally|usually|commonly|considered|rule of thumb|threshold|benchmark)\b/i;

/** Some figures are turns of speech or common knowledge: "100% sure", "for every $1", "60 minutes in an hour". */
function isIdiom(claim: Claim, { unit, value, measure, hedge, end }: Figure): boolean {
  if (value === 0 || (unit === "percent" && value === 100) || isExample(claim)) return true;
  if (unit === "percent" && /confiden|\bsure\b|certain/i.test(`${before(claim, 16)} ${wordingOf(claim).trail}`))
    return true;
  if (unit === "plain" && SET_PHRASE.test(`${before(claim, 12)}#${claim.statement.text.slice(end, end + 12)}`))
    return true;
  if (value === 1 && /\b(?:every|each|per|cada)[ *]*$/i.test(before(claim, 12))) return true;
  const isBound = (hedge && hedge !== "about") || /%? or (?:more|less|higher|lower)|\d[-–]\d+%/.test(around(claim));
  if (unit !== "money" && isBound && RULE_OF_THUMB.test(around(claim))) return true;
  if (!measure) return unit === "plain" && (value === 365 || value === 366);
  const { text, sentence } = claim.statement;
  const from = measureAt(text, end)?.end ?? end;
  const per = /^ ?(?:\/|(?:in )?(?:per|an?|one|each|the) )([a-z]+)/.exec(text.slice(from, from + 24))?.[1];
  const other = measureOf(per ?? (/[=≈]/.test(sentence.text) ? "year" : ""));
  return other !== undefined && converted(1, other, measure).some((size) => Math.abs(size / value - 1) < 0.015);
}

/** The facts that measure what the figure measures: in its unit, or for a count, before the same noun. */
function comparable(claim: Claim, figure: Figure, origins: Origin[]): Fact[] {
  const facts = origins.flatMap(({ numbers }) => numbers.slice(0, MOST_FACTS)).slice(0, MOST_FACTS);
  if (figure.unit === "plain" && !figure.measure) {
    const noun = nounAfter(claim.statement.text, figure.end);
    const countsNoun = ({ field, end, slot }: Fact) =>
      typeof field.value === "string"
        ? nounAfter(field.value, end) === noun
        : meaningOf(slot?.key ?? "").terms.at(-1) === noun;
    return noun ? facts.filter(countsNoun) : [];
  }
  return facts.filter((fact) => {
    const { unit, measure } = quantityOf(fact);
    // Prose is full of lengths of time, and its years say nothing of a number of weeks.
    if (figure.measure?.dimension === "time" && !fact.slot && fact.size !== figure.value)
      return measure === figure.measure;
    if (figure.measure) return measure?.dimension === figure.measure.dimension;
    return (
      canStandFor(figure, fact) &&
      (unit === figure.unit || (figure.unit === "money" && (fact.slot || quantityOf(fact).isBare)))
    );
  });
}

function nearest(claim: Claim, figure: Figure, facts: Fact[]): Fact | undefined {
  const wording = wordingOf(claim);
  const distanceOf = (fact: Fact) => {
    const isNamed = namesFor(fact).some((name) => ringOf(name, wording) < 2);
    return Math.abs(Math.log(Math.abs(quantityOf(fact).value / figure.value))) + (isNamed ? 0 : 3);
  };
  return facts.map((fact) => ({ fact, distance: distanceOf(fact) })).sort((a, b) => a.distance - b.distance)[0]?.fact;
}

/** Whether the words name its field or its row, or it is so close that the figure may be a slip for it. */
function bearsOn(fact: Fact, { claim, figure }: Stated): boolean {
  if (figure.unit === "money" && quantityOf(fact).measure) return false;
  const { clause } = wordingOf(claim);
  const isField = fact.slot !== undefined && !/\d{4}/.test(fact.slot.key);
  const label = (isField ? meaningOf(fact.slot?.key ?? "").terms : rowOf(fact)?.words) ?? [];
  if (label.length > 0 && label.every((word) => isIn(clause, word))) return true;
  const isSubject = () => ownNamesFor(fact).some((name) => name.isLabel && ringOf(name, wordingOf(claim)) === 0);
  return isField && (Math.abs(fact.size / figure.value - 1) < SLIP || isSubject());
}

/** A bare number of another order, under a key that the words name only in part, is no rival to an amount of money. */
function isStray(fact: Fact, stated: Stated): boolean {
  const { unit, value } = quantityOf(fact);
  const isFar = Math.abs(stated.figure.value / value) > 10;
  return stated.figure.unit === "money" && unit === "plain" && isFar && !bearsOn(fact, stated);
}

/** A year is wrong where this turn's results give years, and none is within one of it. */
function ruleOnYear({ claim, figure: { value }, known }: Stated): Ruling {
  const dates = known.moments("date", MOST_FACTS);
  const years = dates.flatMap((fact) => (fact.moments ?? []).map(({ year = 0 }) => ({ fact, year })));
  for (const origin of known.origins) {
    for (const fact of origin.numbers.slice(0, MOST_FACTS)) {
      if (fact.size < 1900 || fact.size >= 2100 || !Number.isInteger(fact.size)) continue;
      // `1939-45` gives two years.
      const until = /^[-–/](\d\d)(?![-\d/])/.exec(String(fact.field.value).slice(fact.end, fact.end + 4))?.[1];
      years.push({ fact, year: fact.size }, { fact, year: until ? fact.size - (fact.size % 100) + Number(until) : 0 });
    }
  }
  const [closest] = years
    .filter(({ year }) => year > 0)
    .sort((a, b) => Math.abs(a.year - value) - Math.abs(b.year - value));
  if (closest?.year === value) return { claim, status: "quoted", fact: closest.fact };
  const isDated = /\b(?:in|since|from|until|en|em|desde)[ *]*$/i.test(before(claim, 12));
  const isReportedNow = years.some(({ fact: { origin } }) => origin.turn === known.turn && isReported(origin));
  const isWrong = closest && isDated && isReportedNow && Math.abs(closest.year - value) > 1;
  return isWrong ? { claim, status: "unsupported", fact: closest.fact } : { claim, status: "unchecked" };
}

const ASKS_FOR_COUNT = /how many|number of|\bcount\b|cu[aá]nt[oa]s|quant[oa]s/i;

const TALLY = /^(?:total_?)?(?:count|total)\b/i;

/** The tally of this turn's last result, or the number that is all of it, if the sentence gives its own as that reply. */
function replyFor({ claim, figure, known }: Stated, nearby: readonly Ruling[]): Fact | undefined {
  const { claims, sentence, text } = claim.statement;
  const [origin] = known.current;
  if (figure.unit !== "plain" || figure.measure || claims.length > 1 || !origin) return undefined;
  const isWhole = origin.fields.length === 1 && origin.exhibit.text.length <= LONGEST_REPLY;
  const [reply, other] = origin.numbers
    .slice(0, MOST_FACTS)
    .filter(({ slot }) => isWhole || TALLY.test(slot?.key ?? ""));
  if (!reply || other) return undefined;
  const noun = nounAfter(text, claim.end);
  const isAsked = noun && ASKS_FOR_COUNT.test(known.question) && stemsIn(known.question).includes(noun);
  const isNamed =
    noun &&
    /count/i.test(reply.slot?.key ?? "") &&
    namesFor(reply).some((name) => ringOf(name, wordingOf(claim)) === 0);
  const endsOnIt = !figure.spelled && !reply.field.parent && sentence.end - claim.end <= 3;
  const isReply = (isAsked || isNamed || endsOnIt) && isAsserted(claim);
  return isReply && !nearby.some(({ fact }) => fact === reply) ? reply : undefined;
}

/** Rules on a figure that the evidence neither holds nor gives. `nearby` are the rulings on the figures around it. */
export function ruleOnUnsupported(stated: Stated, nearby: readonly Ruling[]): Ruling {
  const { claim, figure, known } = stated;
  if (isYear(figure)) return ruleOnYear(stated);
  const expected = expectedFor(stated);
  const bounded = expected.find((fact) => isBounded(figure, fact));
  if (bounded) return { claim, status: "quoted", fact: bounded };
  const hasUnit = figure.unit !== "plain";
  if (isIdiom(claim, figure)) return { claim, status: "unchecked" };
  if (expected[0] && !isStray(expected[0], stated) && (hasUnit || isAsserted(claim)))
    return { claim, status: "wrong", code: "wrong-figure", fact: expected[0] };
  const reply = replyFor(stated, nearby);
  if (reply) return { claim, status: "unsupported", fact: reply };
  const { current } = known;
  const origins = known.origins.filter((origin) => isReported(origin) || origin.kind === "system");
  const alike = comparable(claim, figure, origins);
  const fact = nearest(claim, figure, alike);
  if (fact && figure.hedge && alike.some((one) => one.slot && isBounded(figure, one)))
    return { claim, status: "unchecked" };
  // The only field that has the figure's unit is the one that it is about.
  const isOnlyField = fact?.slot && figure.measure && alike.every(({ slot }) => slot?.key === fact.slot?.key);
  if (isOnlyField && fact.origin.turn === known.turn) return { claim, status: "wrong", code: "wrong-figure", fact };
  const isSpecific = !figure.spelled && (digitsOf(figure) >= 3 || figure.scale > 1);
  const speaksOfIt = ({ exhibit }: Origin) =>
    figure.measure?.dimension !== "time" ||
    (!figure.spelled && exhibit.text.slice(0, 50_000).includes(` ${figure.measure.name}s`));
  const isMeasured = figure.measure && (fact || current.some(speaksOfIt));
  const isCounted = !figure.spelled && fact && current.includes(fact.origin);
  const fails = hasUnit || isMeasured || isCounted || (isSpecific && current.some(({ numbers }) => numbers.length > 0));
  if (!fails) return { claim, status: "unchecked" };
  // Counts of one noun bear on each other. Any other value that merely has the figure's unit would mislead.
  const related = hasUnit || figure.measure ? alike.filter((one) => bearsOn(one, stated)) : alike;
  return { claim, status: "unsupported", fact: nearest(claim, figure, related) };
}
