import { rangesOf } from "../../../core/figures/compare.js";
import type { Figure } from "../../../core/figures/figure.js";
import type { Claim } from "../claims/claims.js";
import { before, COMPUTED, type Wording, wordingOf } from "../claims/wording.js";
import { isCodeFor, isIn, nounAfter, stemsIn } from "../claims/words.js";
import { type Fact, meaningOf, namesFor, quantityOf } from "../evidence/facts.js";
import type { Known } from "../evidence/known.js";
import type { Name } from "../evidence/records.js";
import { isAlike } from "./match.js";

/** A figure that a turn states. */
export interface Stated {
  readonly claim: Claim;
  readonly figure: Figure;
  readonly known: Known;
}

/** A bare number belongs to the words before it only as their value: "quantity: 3", "a score of 3". */
const LINKED = /(?:[:=]|\b(?:is|was|are|were|of|es|de|foi)|é)(?: now| about)?[\s*"]*$/;
const NOUN = /^[ *-]{1,3}(?:(?:in|of|de|em) )?([a-zA-ZÀ-ÿ]+)((?: in)? [a-zà-ÿ]+)?/;
/** "Is trading at" and "is selling at" say no more than "is". */
const IS_AT = /\bis (?:\w+ly )?(?!open|clos|peak|start)\w+ing at[ *]*$/;
/** Farther than any ring. */
const UNNAMED = 99;

/** The nearest ring of the wording that uses a name: whole, by its last word ("the lamp"), or by a word that it is the code for. */
export function ringOf({ written, stems }: Name, wording: Wording): number {
  const last = stems[stems.length - 1] ?? "";
  let at = wording.nearest(last);
  const isWord = at < 0 || stems.length === 1 || (stems.length <= 3 && !/\d/.test(last));
  if (!isWord) at = wording.rings.findIndex((ring) => stems.every((stem) => ring.includes(stem)));
  if (at < 0 && written.length === 4 && /^[A-Z]+$/.test(written))
    at = wording.rings.findIndex((ring) => ring.some((word) => isCodeFor(written, word)));
  return at < 0 ? UNNAMED : at;
}

/** How near the words name `fact`'s record by something that `other`'s does not go by. */
function nearness(fact: Fact, other: Fact, wording: Wording, byLabel: boolean): number {
  const names = namesFor(fact);
  const others = namesFor(other);
  // Both lists end with the names of what holds both records.
  let own = names.length;
  for (let at = others.length; own > 0 && at > 0 && names[own - 1] === others[at - 1]; at--) own--;
  let nearest = UNNAMED;
  for (let at = 0; at < own; at++) {
    const name = names[at] as Name;
    const ring = byLabel && !name.isLabel ? UNNAMED : ringOf(name, wording);
    if (ring < nearest && !goesBy(others, name, wording.rings[ring] ?? [])) nearest = ring;
  }
  return nearest;
}

/** Whether one of the names is `name`, or has all of it that the words say. */
function goesBy(names: readonly Name[], name: Name, words: readonly string[]): boolean {
  if (names.includes(name)) return true;
  const said = name.stems.length === 1 ? name.stems : name.stems.filter((stem) => words.includes(stem));
  return said.length > 0 && names.some(({ stems }) => said.every((stem) => stems.includes(stem)));
}

/** Whether the words name one record more nearly than they describe another. */
export function isNamedBefore(fact: Fact, other: Fact, wording: Wording): boolean {
  const ring = nearness(fact, other, wording, true);
  return ring < UNNAMED && ring < nearness(other, fact, wording, false);
}

/** The words that can name a claim's field: the noun that it counts, or else the words of its clause. */
function readHeads(claim: Claim): string[] {
  const { lead, trail } = wordingOf(claim);
  const [, noun = "", next = ""] = NOUN.exec(trail) ?? [];
  const { unit, measure } = claim.figure ?? {};
  if (unit === "plain" && !measure && stemsIn(noun).length > 0) return stemsIn(noun + next);
  if (unit === "plain" && !measure && !LINKED.test(lead)) return [];
  return stemsIn(`${lead.replace(IS_AT, "")} ${measure ? "" : noun}`);
}

/** Those of them that are in none of the names. */
export function headsOf(claim: Claim, names: readonly Name[] = []): string[] {
  claim.heads ??= readHeads(claim);
  return claim.heads.filter(
    (stem) => !names.some(({ written, stems }) => stems.includes(stem) || isCodeFor(written, stem)),
  );
}

/** How well the words name a key: the share of its words that they hold, if one of those is a head. */
export function fitOf(key: string, heads: readonly string[], wording: Wording): number {
  const { terms } = meaningOf(key);
  if (!terms.some((term) => isIn(heads, term))) return 0;
  const said = terms.filter((term) => isIn(wording.clause, term) || wording.rings.some((ring) => isIn(ring, term)));
  // "Total" alone does not name `total_bags`.
  return terms.length > 1 && said.every((term) => COMPUTED.test(term))
    ? 0
    : said.length / terms.length + said.length / 100;
}

export function canStandFor(figure: Figure, fact: Fact): boolean {
  const other = quantityOf(fact);
  return !other.isLabel && isAlike(figure, other) && (figure.unit === "percent" || other.unit !== "percent");
}

/** What "the lamp is $25" is about, with no field named. A tool's bare reply has no key. */
export const PRINCIPAL = ["price", "amount", "balance", "cost", "value", "precio", "preço", ""];
const LONGEST_SUBJECT = 4;
/** A clause with more words than this besides its field's says something else about it: "the total before tax". */
const MOST_OTHER_WORDS = 1;

const PRICED = /^(?:price|cost|fee|fare|charge|rate|rent|precio|preco|tarifa|taxa|costo|custo)$/;
const FOR = /\b(?:for|por|para)(?: the| all| your)?[ *]+$/i;

/**
 * Whether it says how many there are of what a field describes, and so is not that field's value: "3 nights" beside
 * `price_per_night`, "2 bags" beside `bag_weight_kg`.
 */
function isQuantityFor(claim: Claim, key: string): boolean {
  const { unit, measure } = claim.figure ?? {};
  const { terms, isCount, measure: own } = meaningOf(key);
  if (unit !== "plain" || isCount || (measure && own?.dimension === measure.dimension)) return false;
  const noun = nounAfter(claim.statement.text, claim.end);
  if (!noun && !measure) return false;
  // What a key gives is its last word before any "per".
  const given = terms[(terms.includes("per") ? terms.indexOf("per") : terms.length) - 1] ?? "";
  if (isIn(measure ? [noun ?? ""] : headsOf(claim), given)) return false;
  return FOR.test(before(claim, 16)) || terms.some((term) => PRICED.test(term)) || terms.includes("per") || !!own;
}

/** How well the words around a claim name the field of these facts, or 0 if they say something else about it. */
function fitFor(claim: Claim, key: string, names: readonly Name[]): number {
  const { terms } = meaningOf(key);
  const heads = headsOf(claim, names);
  const said = heads.filter((head) => terms.some((term) => isIn([head], term)));
  const others = heads.filter((head) => !said.includes(head) && !/^\d/.test(head));
  const isComputed =
    COMPUTED.test(others.join(" ")) || (/^[\d\s]+$/.test(said.join("")) && COMPUTED.test(before(claim)));
  return others.length > MOST_OTHER_WORDS || isComputed || isQuantityFor(claim, key)
    ? 0
    : fitOf(key, heads, wordingOf(claim));
}

/** The values of the field that the words name best, in the record that they name most nearly. */
function ofNamedField(claim: Claim, keys: readonly string[], factsOf: (key: string) => Fact[]): Fact[] | undefined {
  const wording = wordingOf(claim);
  const named: { facts: Fact[]; fit: number; ring: number }[] = [];
  for (const key of keys) {
    const facts = fitOf(key, wording.clause, wording) >= 0.5 ? factsOf(key) : undefined;
    if (!facts?.[0]) continue;
    const names = namesFor(facts[0]);
    const fit = fitFor(claim, key, names);
    if (fit >= 0.5) named.push({ facts, fit, ring: Math.min(UNNAMED, ...names.map((name) => ringOf(name, wording))) });
  }
  const [best] = named.sort((a, b) => a.ring - b.ring || b.fit - a.fit);
  const tied = named.filter(({ ring, fit }) => ring === best?.ring && fit === best.fit);
  // Several fields that fit equally well point at nothing, unless they are those of a record that is named.
  return best && (best.ring === UNNAMED && tied.length > 1 ? [] : tied.flatMap(({ facts }) => facts));
}

function findExpected({ claim, figure, known }: Stated): Fact[] {
  if (figure.unit !== "money" && headsOf(claim).length === 0) return [];
  const wording = wordingOf(claim);
  const factsOf = (key: string) => namedAmong(known.valuesOf(key), wording).filter((fact) => canStandFor(figure, fact));
  const named = ofNamedField(claim, known.keys, factsOf);
  if (named || figure.unit !== "money" || wording.clause.length > LONGEST_SUBJECT) return named ?? [];
  if (wording.clause.length === 0 || wording.clause.includes("total")) return [];
  const isSubject = (fact: Fact) =>
    namesFor(fact).some((name) => name.isLabel && ringOf(name, wording) === 0) &&
    headsOf(claim, namesFor(fact)).length === 0;
  const key = PRINCIPAL.find((one) => known.valuesOf(one).some(isSubject) && factsOf(one).some(isSubject));
  return key === undefined ? [] : factsOf(key).filter(isSubject);
}

/** The structured values that a claim's words plainly point at, newest first. */
export function expectedFor(stated: Stated): Fact[] {
  stated.claim.expected ??= findExpected(stated);
  return stated.claim.expected;
}

/** Those that the words name most nearly, or all if they are one record. None if the words cannot tell. */
export function namedAmong(facts: readonly Fact[], wording: Wording): Fact[] {
  const [first] = facts;
  if (!first) return [];
  const named = facts.reduce((best, fact) => (isNamedBefore(fact, best, wording) ? fact : best), first);
  const tied = facts.filter((fact) => fact === named || !isNamedBefore(named, fact, wording));
  return tied.length < facts.length || tied.every((fact) => isSameRecord(fact, named)) ? tied : [];
}

const argumentsOf = ({ origin }: Fact) =>
  Object.values(origin.exhibit.call?.arguments ?? {}).map((value) => JSON.stringify(value));

/** Whether two facts describe one thing. Results of two calls do if the earlier asked for nothing that the later did not. */
export function isSameRecord(a: Fact, b: Fact): boolean {
  if (a.origin === b.origin) return a.slot?.record === b.slot?.record;
  if (namesFor(a)[0]?.written !== namesFor(b)[0]?.written) return false;
  const [earlier, later] = a.origin.order < b.origin.order ? [a, b] : [b, a];
  return argumentsOf(earlier).every((value) => argumentsOf(later).includes(value));
}

/** "Over $100" is true of any larger value. */
export function isBounded(figure: Figure, fact: Fact): boolean {
  const [low = 0, high = 0] = rangesOf(figure)[0] ?? [];
  const { value } = quantityOf(fact);
  return (figure.hedge === "over" && value >= low) || (figure.hedge === "under" && value <= high);
}
