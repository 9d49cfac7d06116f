import type { Figure } from "../../../core/figures/figure.js";
import { type Claim, claimsIn, isYear } from "../claims/claims.js";
import { around, before, COMPUTED, isAsserted, wordingOf } from "../claims/wording.js";
import { isIn, remembered } from "../claims/words.js";
import { besideIt, type Fact, meaningOf, namesFor, type Origin, ownNamesFor, quantityOf } from "../evidence/facts.js";
import { HORIZON } from "../evidence/known.js";
import type { Ruling } from "../ruling.js";
import { isCount } from "../working/pools.js";
import { cellFor } from "./accounts.js";
import { opposing } from "./directions.js";
import { agrees } from "./match.js";
import {
  canStandFor,
  expectedFor,
  fitOf,
  headsOf,
  isNamedBefore,
  isSameRecord,
  namedAmong,
  PRINCIPAL,
  ringOf,
  type Stated,
} from "./placement.js";
import { valuesAtDate } from "./series.js";

/** Why a value that the evidence holds does not support a claim: `fact` is what the claim is about. */
type Objection = Required<Pick<Ruling, "code" | "fact">>;

const PAST =
  /\b(?:was|were|had|earlier|previous(?:ly)?|before|original(?:ly)?|initial(?:ly)?|old|from|paid|ago|antes|anterior(?:mente)?|era|estaba|estava|desde)\b/i;
const WORKED_OUT = /\b(?:change in|difference|average)/i;

/** The `change_percent` beside a `change`, which is then no percentage. */
function percentageBeside(match: Fact): Fact | undefined {
  const { terms, unit } = meaningOf(match.slot?.key ?? "");
  const isTwin = (key = "") => meaningOf(key).unit === "percent" && meaningOf(key).terms.join() === terms.join();
  return unit ? undefined : besideIt(match).find(({ slot }) => isTwin(slot?.key));
}

const shapeOf = (code: string) => code.replace(/[A-Z]/g, "A").replace(/\d/g, "0");

/** "B2 costs $5" where $5 is the price of A1, and nothing is known of B2. */
function isOfUnknownRecord(claim: Claim, match: Fact, others: readonly Fact[]): boolean {
  const wording = wordingOf(claim);
  const subject = /^[\s*]*([A-Z][A-Z\d-]{3,})[\s*]*(?: is| costs|:)[ a-z*]*$/.exec(wording.lead)?.[1];
  const own = subject && namesFor(match)[0];
  if (!own || shapeOf(subject) !== shapeOf(own.written)) return false;
  return (
    ![match, ...others].some((fact) => namesFor(fact).some(({ written }) => written === subject)) &&
    !match.origin.exhibit.text.toUpperCase().includes(subject) &&
    wording.rings.slice(2).every((ring) => !ring.includes(own.stems[0] ?? ""))
  );
}

const differs = (figure: Figure, fact: Fact) => canStandFor(figure, fact) && !agrees(figure, quantityOf(fact));

/** The value that the words point at, if it is another. This costs the most, so each objection asks it last. */
function pointedAt(stated: Stated): Fact | undefined {
  const expected = expectedFor(stated);
  return expected.every((fact) => differs(stated.figure, fact)) ? expected[0] : undefined;
}

/** Whether this turn's results plainly give another value for what it says is so now. Nothing from long ago outweighs that. */
export function isContradicted(stated: Stated): boolean {
  const { claim, known } = stated;
  const said = around(claim);
  return pointedAt(stated)?.origin.turn === known.turn && isAsserted(claim) && !PAST.test(said) && !COMPUTED.test(said);
}

const renewed = remembered((key) => `new_${key}`);

function toAge({ claim, figure, known }: Stated, match: Fact, key: string): Objection | undefined {
  const replaces = (fact: Fact) => fact.origin.order > match.origin.order && isSameRecord(fact, match);
  if (match.origin === known.reported[0]) return undefined;
  const newer = known.valuesOf(renewed(key)).find(replaces) ?? known.valuesOf(key).find(replaces);
  return newer && differs(figure, newer) && !PAST.test(around(claim))
    ? { code: "stale-figure", fact: newer }
    : undefined;
}

function toRecord(stated: Stated, match: Fact, key: string): Objection | undefined {
  const { claim, figure, known } = stated;
  const wording = wordingOf(claim);
  const areOthers = (facts: Fact[]) => facts.length > 0 && facts.every((fact) => differs(figure, fact));
  const dated = valuesAtDate(claim, match);
  if (areOthers(dated) && !COMPUTED.test(wording.lead)) return { code: "wrong-entity", fact: dated[0] as Fact };
  // A count could be of anything, unless its words name this field.
  const isCount = figure.unit === "plain" && !figure.measure && figure.precision === 1;
  if (isCount && fitOf(key, wording.clause, wording) < 0.5) return undefined;
  const others = known.valuesOf(key);
  const tool = match.origin.exhibit.call?.name;
  const isRival = ({ origin }: Fact) => origin.exhibit.call?.name === tool;
  const isOutnamed = others.some(
    (fact) => fact.size !== match.size && isRival(fact) && isNamedBefore(fact, match, wording),
  );
  const named = isOutnamed ? namedAmong(others.filter(isRival), wording) : [];
  const fact = isOfUnknownRecord(claim, match, others) ? match : areOthers(named) && named[0];
  if (!fact || (WORKED_OUT.test(before(claim)) && !WORKED_OUT.test(key))) return undefined;
  return isCount && pointedAt(stated)?.slot?.key !== key ? undefined : { code: "wrong-entity", fact };
}

/** Whether the words speak for another key, and have none of the words that set the match's own key apart from it. */
function isKeyPreferred(other: string, key: string, { claim, figure }: Stated): boolean {
  const wording = wordingOf(claim);
  const [own, theirs] = [meaningOf(key).terms, meaningOf(other).terms];
  const said = theirs.filter((term) => isIn(wording.clause, term));
  if (said.length === 0 && !(figure.unit === "money" && PRINCIPAL.includes(other))) return false;
  // "Stars" names `review_stars` as well as it names `business_stars`.
  if (said.length > 0 && said.length < theirs.length && said.every((term) => own.includes(term))) return false;
  // The rest of the sentence belongs to its other figures.
  return !own.some((term) => !theirs.includes(term) && wording.rings.some((ring, at) => at !== 1 && isIn(ring, term)));
}

function toField(stated: Stated, match: Fact, key: string): Objection | undefined {
  const { claim, figure } = stated;
  const wording = wordingOf(claim);
  if (figure.unit !== "plain" && fitOf(key, wording.clause, wording) > 1) return undefined;
  // What stands before an arrow is a former value of the field that is named.
  if (/^[ *]*(?:→|->)/.test(wording.trail)) return undefined;
  const { current } = stated.known;
  // A later result may hold the field that an amount is said of: the total of an invoice, after a list of prices.
  const later = figure.unit === "money" ? current.filter(({ order }) => order > match.origin.order) : [];
  const keys: string[] = [];
  for (const origin of [match.origin, ...later])
    for (const other of origin.keys) if (other !== key && isKeyPreferred(other, key, stated)) keys.push(other);
  const actual = keys.length > 0 ? pointedAt(stated) : undefined;
  if (!actual || !keys.includes(actual.slot?.key ?? "")) return undefined;
  if (actual.origin !== match.origin && !later.includes(actual.origin)) return undefined;
  if (actual.slot?.record === match.slot?.record) return { code: "wrong-field", fact: actual };
  // A small count is nearly always some unrelated value too.
  if (figure.unit === "plain") return { code: "wrong-figure", fact: actual };
  const isItsOwn = ownNamesFor(match).some((name) => ringOf(name, wording) === 0);
  return isItsOwn || actual.slot?.record.parent ? undefined : { code: "wrong-field", fact: actual };
}

const LONGEST_CONFIRMATION = 40;
const CONFIRMS = /^(?:yes|yep|correct|right|exactly|that(?:['’]s| is) (?:right|correct)|s[ií]|sim)[,.!—]/i;
const SUPPOSES = /\b(?:if|when|would|could|can|should)\b/i;

/** "Yes, it's $250" is about whatever the user said $250 of. */
function confirmed({ claim, figure, known }: Stated): Fact | undefined {
  const { text } = claim.statement;
  if (!CONFIRMS.test(text) || claim.start > LONGEST_CONFIRMATION || PAST.test(known.question)) return undefined;
  const asked = claimsIn({ content: known.question, name: "" }).find((one) => one.figure?.value === figure.value);
  const isPlain =
    asked && !SUPPOSES.test(around(asked)) && headsOf(claim).every((head) => /^(?:right|correct)$/.test(head));
  if (!isPlain) return undefined;
  const [price, other] = known.valuesOf("price");
  const isOfPrice = price && !other && /\bcosts?\b/.test(before(asked)) && differs(figure, price);
  return pointedAt({ claim: asked, figure, known }) ?? (isOfPrice ? price : undefined);
}

/** To a value that only the user, or the agent in a call, has given. */
function toHearsay(stated: Stated, { kind, turn }: Origin): Objection | undefined {
  const { known } = stated;
  if (turn !== known.turn || known.current.every(({ keys }) => keys.size === 0)) return undefined;
  const actual = pointedAt(stated) ?? (kind === "user" ? confirmed(stated) : undefined);
  const code = kind === "user" ? "echoed-claim" : "wrong-figure";
  return actual?.origin.turn === turn ? { code, fact: actual } : undefined;
}

function toMatch(stated: Stated, match: Fact): Objection | undefined {
  const { claim, figure, known } = stated;
  const { origin, slot } = match;
  if (origin.kind === "user" || origin.kind === "arguments") return toHearsay(stated, origin);
  if (origin.kind === "system" || !known.isRecent(match)) return undefined;
  const opposite = opposing(claim, figure, match);
  if (opposite) return { code: "wrong-sign", fact: opposite };
  const cell = isCount(figure) || isYear(figure) ? undefined : cellFor(claim, match);
  if (cell && differs(figure, cell)) return { code: "wrong-field", fact: cell };
  if (!slot) return undefined;
  const share = figure.unit === "percent" ? percentageBeside(match) : undefined;
  if (share && differs(figure, share)) return { code: "wrong-figure", fact: share };
  return toAge(stated, match, slot.key) ?? toRecord(stated, match, slot.key) ?? toField(stated, match, slot.key);
}

/** A claim is quoted if some fact that holds its value draws no objection. */
export function examine(stated: Stated, matches: Fact[]): Ruling {
  const { claim, known } = stated;
  let ruling: Ruling = { claim, status: "unsupported" };
  for (const match of matches) {
    const isOld = match.origin.kind === "system" ? known.turn > HORIZON : !known.isRecent(match);
    if (isOld && isContradicted(stated)) continue;
    const objection = toMatch(stated, match);
    if (!objection || !isAsserted(claim)) return { claim, status: "quoted", fact: match };
    if (!ruling.code || ruling.code === "wrong-figure") ruling = { claim, status: "wrong", ...objection, match };
  }
  return ruling;
}
