import type { Claim } from "./claims.js";
import type { Fact, Field, Row } from "./facts.js";
import { type FactIndex, replacementOf } from "./ledger.js";
import { isLabel, type Mention } from "./names.js";
import { compares, nounAfter, nounBefore } from "./phrases.js";
import { fitsUnit } from "./support.js";
import { ASSERTING, LINKING, OPERATION_OF, type Operation } from "./vocabulary.js";
import { abbreviates, isYear, type Word, wordsOf, wordsOfKey } from "./words.js";

/** The entity and the field that a claim is tied to. */
export interface Scope {
  /** What a row must be named to be the claim's subject. Empty when the text names nothing. */
  subject: Mention[];
  /** The subject's latest facts. */
  facts: Fact[];
  /** What the evidence holds for the subject and the field that the words name, newest first. */
  expected: Fact[];
  /** The words name that field and nothing else, so no other value will do. */
  tight: boolean;
  /** The words around the figure. */
  near: Word[];
  /** The arithmetic that those words speak of. */
  operations: Set<Operation>;
}

const MOST_ROWS = 120;
const MOST_FACTS = 400;
const MOST_FIELDS = 60;
const [PRICE, PERCENT] = wordsOf("price percent") as [Word, Word];
/** They come before a field's name without changing which field it is. */
const NEUTRAL =
  /^(?:stock|share|account|order|latest|unit|air|outside|final|grand|available|class|fare|pedido|cuenta|conta)$/;
const MEASURE = /^(?:°|degree|gra[du]|km|mph|kph|kg|lb)/;

export function isNamed(row: Row, mention: Mention): boolean {
  return mention.names.some((name) => row.names.includes(name));
}

function subjectOf(claim: Claim, ledger: FactIndex): { subject: Mention[]; rows: Row[] } {
  let subject: Mention[] = [];
  let rows: Row[] = [];
  const latest = (mention: Mention) => mention.names.flatMap((name) => name.rows.slice(-MOST_ROWS));
  for (const mention of claim.subjects) {
    // `economy` may be one record's cabin and another's key. As a key it names no entity.
    if (!isLabel(mention) && ledger.fieldsByTerm.has(mention.names[0]?.stems.join() ?? "")) continue;
    const both = [...subject, mention];
    const narrowed = [...new Set([...rows, ...latest(mention)])].filter(
      (row) => row.facts.length > 0 && both.every((each) => isNamed(row, each)),
    );
    if (narrowed.length > 0) [subject, rows] = [both, narrowed];
  }
  return { subject, rows };
}

/** The field's terms that the words use, by name, abbreviation or initials. */
export function termsUsed(field: Field, words: Word[]): string[] {
  return field.terms.filter((term) => words.some((word) => abbreviates(term, word)));
}

/** "earnings per share" also reads as `eps`. */
function initialsOf(words: Word[]): Word[] {
  const initials = words.map((word) => word.plain.charAt(0)).join("");
  return words.length < 2 ? [] : wordsOf(initials).filter((word) => word.content);
}

/** "AAPL is $5" and "AAPL: $5" give a price. */
function impliesPrice({ figure, lead }: Claim, isName: (word: Word) => boolean): boolean {
  const at = lead.findLastIndex(isName);
  const link = lead.slice(at + 1);
  if (at < 0 || figure.unit !== "money" || figure.scale !== 1 || !link.every((word) => LINKING.has(word.plain)))
    return false;
  // "The fee for AAPL is $5" does not.
  const isObject = /^(?:of|for|on|in|de|del|do|da|para)$/.test(
    lead.slice(0, at).findLast((word) => !isName(word) && word.plain !== "the")?.plain ?? "",
  );
  return !isObject && (link.length === 0 || link.some((word) => ASSERTING.has(word.plain)));
}

export function scopeOf(claim: Claim, ledger: FactIndex): Scope {
  const { figure, lead, trail, statement } = claim;
  const { subject, rows } = subjectOf(claim, ledger);
  const facts = rows.flatMap((row) => row.facts.slice(-MOST_FACTS)).slice(-MOST_FACTS);
  const names = [...claim.neighbours, ...claim.subjects];
  const isName = (word: Word) => names.some(({ start, end }) => word.start >= start && word.end <= end);
  const after = nounAfter(claim, isName);
  const before = after.length === 0 && impliesPrice(claim, isName) ? [PRICE] : nounBefore(claim, isName);
  const near = [...lead, ...trail].filter((word) => word.content);
  near.push(...before.slice(0, 1), ...initialsOf(after.slice(0, 2)), ...initialsOf(before.slice(0, 2).reverse()));
  if (figure.unit === "percent") near.push(PERCENT);
  const operations = new Set<Operation>();
  // A count is of the noun that follows it, whatever came before.
  const isCount = figure.unit === "plain" && trail[0]?.content && !MEASURE.test(trail[0].plain);
  const nouns = isCount
    ? [after]
    : [after, before, nounBefore(claim, (word) => isName(word) || NEUTRAL.test(word.plain))];
  const distinct = nouns.filter(
    (noun, index) => noun[0] && !nouns.slice(0, index).some((other) => isSameNoun(noun, other)),
  );
  const tieAmong = (among?: Fact[]) =>
    distinct.flatMap((noun) => tieOf(noun, claim, near, ledger, among) ?? []).sort((a, b) => b.score - a.score)[0];
  const named = subject.length === 0 ? tieAmong() : (tieAmong(facts) ?? outsideSubject(tieAmong(), rows));
  const isBare = after.length === 0 && (before[0] === PRICE || lead.every((word) => !word.content));
  const best = named ?? (isBare && subject.length > 0 ? implied(claim, facts) : undefined);
  const field = best?.expected[0]?.field;
  const opening =
    statement.claims[0] === claim ? statement.words.slice(0, 60).filter((word) => word.end < figure.start) : [];
  let computed = compares(trail) || new Set(lead.map((word) => word.plain).filter(isYear)).size > 1;
  computed ||= lead.some((word) => /^(?:would|seria)$/.test(word.plain)) || (claim.embedded === true && !isCount);
  computed ||=
    statement.claims[0] !== claim &&
    /=[\s*]*$/.test(statement.sentence.text.slice(0, figure.start - statement.sentence.start).slice(-6));
  if (compares(trail)) operations.add("difference");
  for (const word of [...opening, ...lead, ...trail]) {
    const operation = OPERATION_OF.get(word.plain);
    if (!operation || isName(word)) continue;
    operations.add(operation);
    const inClause = field?.period !== undefined || lead.includes(word) || trail.includes(word);
    computed ||= inClause && !(field && termsUsed(field, [word]).length > 0) && !/^(?:per|each|cada)$/.test(word.plain);
  }
  return {
    subject,
    facts,
    expected: best?.expected ?? [],
    tight: best?.complete === true && !computed,
    near,
    operations,
  };
}

function isSameNoun(a: Word[], b: Word[]): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

interface Tie {
  expected: Fact[];
  score: number;
  complete: boolean;
}

/** "It is $5" gives the one field that the user asked for, or the only value that its subject has. */
function implied({ figure, question = [] }: Claim, facts: Fact[]): Tie | undefined {
  if (figure.unit !== "money" || question.some((word) => OPERATION_OF.has(word.plain))) return undefined;
  const held = facts.filter((fact) => canContradict(fact, figure) && fact.form !== "prose");
  const asked = held.filter(
    ({ field }) =>
      field.required.length > 0 && field.required.every((term) => termsUsed(field, question).includes(term)),
  );
  const expected = asked.length > 0 ? asked : held;
  return expected.length === 1 ? { expected, score: 0, complete: true } : undefined;
}

function canContradict(fact: Fact, figure: Claim["figure"]): boolean {
  const comparable = fitsUnit(figure, fact) && (fact.unit !== "percent" || figure.unit === "percent");
  return comparable && isReport(fact) && !replacementOf(fact);
}

/** A field that the subject lacks may be that of a record with no name, or of the order that holds the item. */
function outsideSubject(tie: Tie | undefined, rows: Row[]): Tie | undefined {
  const unnamed = tie?.expected.filter((fact) => !fact.row.label && fact.form !== "prose") ?? [];
  if (tie && unnamed.length > 0) return { ...tie, expected: unnamed };
  const outer = tie?.expected.filter((fact) => encloses(fact.row, rows[0])) ?? [];
  return tie && outer.length > 0 ? { ...tie, expected: outer, complete: false } : undefined;
}

export function encloses(outer: Row, inner: Row | undefined): boolean {
  return inner !== undefined && (inner === outer || encloses(outer, inner.parent));
}

function fieldsNamed(word: Word, ledger: FactIndex): Field[] {
  const short = ledger.termsByInitial.get(word.plain.charAt(0))?.slice(-MOST_FACTS) ?? [];
  const terms = new Set([word.term, ...short.filter((term) => abbreviates(term, word))]);
  return [...terms].flatMap((term) => ledger.fieldsByTerm.get(term)?.slice(-MOST_FIELDS) ?? []);
}

/** The facts whose field the noun names best, among those given or else among all. */
function tieOf(noun: Word[], claim: Claim, near: Word[], ledger: FactIndex, among?: Fact[]): Tie | undefined {
  const [head] = noun;
  if (!head) return undefined;
  const usable = (fact: Fact) => canContradict(fact, claim.figure);
  let best: Tie | undefined;
  for (const field of new Set(among ? among.map((fact) => fact.field) : fieldsNamed(head, ledger))) {
    if (termsUsed(field, [head]).length === 0) continue;
    const expected = (among?.filter((fact) => fact.field === field) ?? field.facts.slice(-MOST_FIELDS)).filter(usable);
    if (expected.length === 0) continue;
    const used = termsUsed(field, near);
    const whole = field.required.every((term) => used.includes(term));
    const score = used.length + (whole ? 0.5 : 0);
    // In "the delivery price", the word that the key lacks may make it another field.
    const modifier =
      claim.trail.includes(head) || field.period || OPERATION_OF.get(head.plain) === "difference" ? undefined : noun[1];
    const inToolName = () =>
      wordsOfKey(expected[0]?.row.origin.call?.name ?? "").some((word) => word.term === modifier?.term);
    const inRowName = () => expected[0]?.row.names.some((name) => name.stems.includes(modifier?.stem ?? "")) === true;
    const complete =
      whole &&
      (!modifier ||
        NEUTRAL.test(modifier.plain) ||
        termsUsed(field, [modifier]).length > 0 ||
        inToolName() ||
        inRowName());
    if (!best || score > best.score) best = { expected, score, complete };
    else if (score === best.score)
      best = { expected: best.expected.concat(expected), score, complete: best.complete || complete };
  }
  best?.expected.sort((a, b) => b.row.origin.order - a.row.origin.order);
  return best;
}

/** Whether a fact can contradict a figure: only what tools and sources report can. */
export function isReport(fact: Fact): boolean {
  const { kind } = fact.row.origin;
  return !fact.incidental && (kind === "result" || kind === "source");
}
