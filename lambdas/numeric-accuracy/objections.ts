import { areAlike, covers, topicOf } from "../../core/figures/topic.js";
import type { Claim } from "./claims.js";
import type { Fact } from "./facts.js";
import { GENERIC, replacementOf } from "./ledger.js";
import { encloses, isNamed, isReport, type Scope, termsUsed } from "./scope.js";
import { fitsUnit } from "./support.js";
import { DISTANCING, FALLING, NEGATIVE, PAST } from "./vocabulary.js";
import { isTicker, termOf } from "./words.js";

/** Why a fact with the figure's value does not support it. */
export interface Objection {
  code: "wrong-entity" | "wrong-field" | "wrong-sign" | "stale-figure" | "echoed-claim";
  /** The fact that has the figure's value. */
  match: Fact;
  /** What the evidence holds instead. */
  actual?: Fact;
}

/** Fields whose sign is part of the value. A discount or a charge is written with either. */
const SIGNED_FIELDS = ["temperature", "balance", "change"].map(termOf);
const CONTEXT = 200;
const MOST_RIVALS = 100;

/** The text around a claim, within its sentence. */
export function around({ figure, statement: { sentence } }: Claim, after = CONTEXT): string {
  const at = figure.start - sentence.start;
  return sentence.text.slice(Math.max(0, at - CONTEXT), figure.end - sentence.start + after);
}

/** Whether a dash joins the figure to another. */
export function isInPair({ figure, statement: { sentence } }: Claim): boolean {
  const [start, end] = [figure.start - sentence.start, figure.end - sentence.start];
  return (
    /\d ?[-–] ?$/.test(sentence.text.slice(Math.max(0, start - 4), start)) ||
    /^ ?[-–] ?\d/.test(sentence.text.slice(end, end + 4))
  );
}

export function objectionTo(match: Fact, claim: Claim, scope: Scope): Objection | undefined {
  const { kind } = match.row.origin;
  if (kind === "user") return echoed(match, claim, scope);
  if (match.form === "note" && isRelayed(match, claim)) return stale(match, claim, scope);
  if (kind === "result" || kind === "source") {
    return (
      wrongEntity(match, claim, scope) ??
      wrongField(match, claim, scope) ??
      noRate(match, claim, scope) ??
      otherTopic(match, claim, scope) ??
      wrongSign(match, claim, scope) ??
      stale(match, claim, scope)
    );
  }
  // What the agent asked for, or worked out before, gives way to what a tool then reported.
  const [actual] = scope.expected;
  const outranked = actual && scope.tight && actual.row.origin.order > match.row.origin.order && kind !== "system";
  return outranked &&
    (kind === "answer"
      ? !PAST.test(around(claim, 0))
      : actual.row.origin.call === match.row.origin.call || termsUsed(match.field, scope.near).length === 0)
    ? { code: "wrong-field", match, actual }
    : undefined;
}

/** The answer passes on a tool's own words around the figure, as it does a sub-agent's. */
function isRelayed({ row }: Fact, { figure, statement: { answer, sentence } }: Claim): boolean {
  const excerpt = answer.slice(Math.max(0, figure.start - 80), Math.min(sentence.end, figure.end + 40));
  return excerpt.length > 40 && row.origin.call?.resultText?.slice(0, 2000).includes(excerpt) === true;
}

function echoed(match: Fact, claim: Claim, scope: Scope): Objection | undefined {
  const [actual] = scope.expected;
  if (!actual || !scope.tight || actual.form === "prose" || DISTANCING.test(around(claim))) return undefined;
  // A number in a request ("book 2 seats") may be repeated, but not as the value of another field.
  const contradicts =
    match.asserted || (claim.figure.unit !== "plain" && !/^(?:for|of|de)$/.test(claim.lead.at(-1)?.plain ?? ""));
  return contradicts ? { code: "echoed-claim", match, actual } : undefined;
}

function wrongEntity(match: Fact, claim: Claim, scope: Scope): Objection | undefined {
  const { subject, facts, expected, tight } = scope;
  const isForeign = !subject.some(({ start }) => start >= (claim.lead[0]?.start ?? 0));
  const unknown = isForeign ? unknownTicker(match, claim) : undefined;
  if (unknown || subject.length === 0) return unknown;
  // A bare pair such as "3-1" gives one number to each of two entities.
  if (!tight && claim.figure.unit === "plain" && isInPair(claim)) return undefined;
  if (subject.every((mention) => isNamed(match.row, mention))) return undefined;
  const alike = (fact: Fact) =>
    fact.field === match.field || (fact.form === "note" && match.form === "note" && fact.unit === match.unit);
  const rival =
    match.form === "prose" || !match.row.label
      ? undefined
      : facts.findLast((fact) => isReport(fact) && alike(fact) && fitsUnit(claim.figure, fact));
  const actual = (tight ? expected[0] : undefined) ?? rival;
  if (!actual && isPeer(match, scope) && !mayBeAbout(match, claim, scope)) return { code: "wrong-entity", match };
  if (!actual || actual.form === "prose" || (!rival && encloses(match.row, actual.row) && !match.incidental))
    return undefined;
  if (!rival && match.form === "prose" && termsUsed(match.field, scope.near).length > 0) return undefined;
  if (!rival && !match.incidental && claim.figure.unit !== "plain" && !namesField(scope, actual)) return undefined;
  if (mayBeAbout(match, claim, scope) && !wrongField(match, claim, { ...scope, subject: [] })) return undefined;
  return { code: "wrong-entity", match, actual };
}

/** The subject lacks the field that the words name, and the value is that of another record of its kind. */
function isPeer(match: Fact, scope: Scope): boolean {
  const { row } = scope.facts.at(-1) ?? {};
  const { siblings, origin, label } = match.row;
  const alike = siblings
    ? siblings === row?.siblings
    : origin !== row?.origin && origin.call?.name === row?.origin.call?.name;
  return match.form === "cell" && label !== undefined && alike && namesField(scope, match);
}

function namesField(scope: Scope, actual: Fact): boolean {
  return scope.near.some((word) => word.start > 0 && termsUsed(actual.field, [word]).length > 0);
}

/** Whether the sentence also names the fact's entity, and gives it no figure of this kind of its own. */
function mayBeAbout({ row }: Fact, claim: Claim, scope: Scope): boolean {
  const { claims, words } = claim.statement;
  const others = [...claim.neighbours, ...claim.subjects].filter(
    (mention) => mention !== scope.subject[0] && isNamed(row, mention),
  );
  const distinct = others.filter((mention) => !scope.facts.every((fact) => isNamed(fact.row, mention)));
  const isTaken = (mention: unknown) =>
    claims.length > 50 ||
    claims.some(
      (other) =>
        other !== claim &&
        other.subjects[0] === mention &&
        other.figure.unit === claim.figure.unit &&
        (other.figure.unit !== "plain" || other.trail[0]?.stem === claim.trail[0]?.stem),
    );
  if (distinct.length > 0) return !distinct.some(isTaken);
  // A row's label is often paraphrased: "costs" for "Cost of sales".
  const own = new Set(scope.subject.flatMap((mention) => mention.names.flatMap((name) => name.stems)));
  return (
    words.length <= 100 &&
    words.some((word) => word.content && !own.has(word.stem) && row.label?.stems.includes(word.stem))
  );
}

/** "TSLA is $5", when the only $5 is AAPL's and nothing was returned for TSLA. */
function unknownTicker(match: Fact, { figure, lead, neighbours, statement }: Claim): Objection | undefined {
  const [first] = lead;
  const label = match.row.label?.written ?? "";
  if (!first || !isTicker(first.written) || !isTicker(label) || match.form === "prose") return undefined;
  const isRepeat = statement.claims
    .slice(0, 50)
    .some((other) => other.figure.end < figure.start && other.figure.value === figure.value);
  const explained =
    termsUsed(match.field, [first]).length > 0 ||
    (!isRepeat && neighbours.some((mention) => isNamed(match.row, mention)));
  return explained ? undefined : { code: "wrong-entity", match };
}

function wrongField(match: Fact, claim: Claim, { subject, expected, tight, near }: Scope): Objection | undefined {
  if (!tight || expected.includes(match) || replacementOf(match)) return undefined;
  const actual = expected.find((fact) => fact.row === match.row) ?? expected[0];
  if (!actual || actual.form === "prose") return undefined;
  const [own, wanted] = [termsUsed(match.field, near), termsUsed(actual.field, near)];
  const isCount = claim.figure.unit === "plain" && Math.abs(claim.figure.value) < 100 && claim.figure.precision === 1;
  if (own.length > 0 && (own.length >= wanted.length || own.some((term) => !wanted.includes(term)))) return undefined;
  if (match.form === "prose" && own.length > 0) return undefined;
  // Small counts coincide all the time. Any other value from another record is probably that record's.
  const related =
    actual.row === match.row ||
    (match.form === "note" && own.length > 0 && actual.row.origin === match.row.origin) ||
    ((subject.length > 0 || !wanted.includes("total")) && encloses(actual.row, match.row));
  if (!isCount && (!related || match.form === "prose")) return undefined;
  return { code: "wrong-field", match, actual };
}

/** A bare 7 is seldom 7%, when the words name a rate and not the 7's field. */
function noRate(match: Fact, { figure }: Claim, { expected: [actual], near }: Scope): Objection | undefined {
  const isBare = match.form === "cell" && match.unit === "plain" && Number.isInteger(match.value);
  if (!actual || figure.unit !== "percent" || !isBare || termsUsed(match.field, near).length > 0) return undefined;
  const isRate = actual.unit === "percent" || actual.field.terms.includes(termOf("rate"));
  return isRate ? { code: "wrong-field", match, actual } : undefined;
}

/** Another sentence has all of the claim's words with another figure, and the one with this figure does not. */
function otherTopic(match: Fact, { figure, statement: { sentence } }: Claim, scope: Scope): Objection | undefined {
  if (!match.passage) return undefined;
  const topic = topicOf(sentence.text, { start: figure.start - sentence.start, end: figure.end - sentence.start });
  const names = match.row.names.map((name) => name.written.toLowerCase()).join(" ");
  if (covers(`${names} ${match.passage}`, topic)) return undefined;
  const rivals = [
    ...scope.expected,
    ...match.row.origin.rows.slice(0, MOST_RIVALS).flatMap(({ facts }) => facts.slice(0, 5)),
  ];
  const actual = rivals.find((fact) => areAlike(figure, fact) && covers(fact.passage ?? "", topic));
  return actual && { code: "wrong-field", match, actual };
}

function wrongSign(match: Fact, claim: Claim, scope: Scope): Objection | undefined {
  const { figure, direction } = claim;
  const said = figure.signed ? Math.sign(figure.value) : direction;
  const sign = Math.sign(match.value);
  const signMatters = match.field.terms.some((term) => SIGNED_FIELDS.includes(term));
  let wrong = said !== undefined && said * sign < 0 && (match.directed || (figure.signed && signMatters));
  // A key such as `decrease` or `loss` holds the direction itself.
  if (
    sign > 0 &&
    match.form === "cell" &&
    match.field.key
      .toLowerCase()
      .split(/[^a-z]/)
      .some((word) => FALLING.has(word))
  )
    wrong = false;
  if (said === undefined && sign < 0 && signMatters && scope.tight && !match.directed)
    wrong = !NEGATIVE.test(around(claim));
  return wrong ? { code: "wrong-sign", match, actual: match } : undefined;
}

/** Another tool's later word on the same field of the record that the claim names, in a list or not. */
function updateOf({ row, field, value }: Fact, { subject, expected: [newest, next], tight }: Scope): Fact | undefined {
  if (!newest || !tight || subject.length === 0 || newest.field !== field || newest.value === value) return undefined;
  const { origin, names } = newest.row;
  // What was paid and what is asked today are both a price.
  const isVague = GENERIC.test(field.terms.join(" ")) || field.terms.includes(termOf("price"));
  const isLater = origin.order > row.origin.order && origin.call?.name !== row.origin.call?.name;
  const isSame = names.every((name) => row.names.includes(name)) && next?.row.origin !== origin;
  return isLater && isSame && !isVague ? newest : undefined;
}

function stale(match: Fact, claim: Claim, scope: Scope): Objection | undefined {
  const actual = replacementOf(match) ?? updateOf(match, scope);
  const clause = [...claim.lead, ...claim.trail].map((word) => word.plain).join(" ");
  return actual && !PAST.test(clause) ? { code: "stale-figure", match, actual } : undefined;
}
