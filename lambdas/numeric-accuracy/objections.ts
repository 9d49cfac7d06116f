import type { Figure } from "../../core/figures/figure.js";
import type { Claim } from "./claims.js";
import { type Evidence, isRecent } from "./evidence.js";
import { type Fact, isReported, meaningOf, quantityOf } from "./facts.js";
import { agrees, digitsOf } from "./match.js";
import {
  canStandFor,
  expectedFor,
  fitOf,
  isNamedBefore,
  isSameRecord,
  namedAmong,
  namesFor,
  ringOf,
} from "./placement.js";
import { namesOf } from "./records.js";
import { MOST_FACTS } from "./rows.js";
import type { Ruling } from "./ruling.js";
import { valuesAtDate } from "./series.js";
import { around, before, COMPUTED, isAsserted, wordingOf } from "./wording.js";
import { nounAfter, standsFor } from "./words.js";

/** Why a value that the evidence holds does not support a claim: `fact` is what the claim is about. */
type Objection = Required<Pick<Ruling, "code" | "fact">>;

const PAST =
  /\b(?:was|were|had|earlier|previous(?:ly)?|before|original(?:ly)?|initial(?:ly)?|old|from|paid|ago|antes|anterior(?:mente)?|era|estaba|estava|desde)\b/i;
const FILLER = "(?: (?:by|of|about|around|nearly|un|um|en|em))*[ *]*$";
const RISING = new RegExp(
  String.raw`\b(?:up|rose|risen|gain(?:ed)?|increased?|grew|climbed|jumped|subi[óu]|aument(?:ó|ou))${FILLER}`,
  "i",
);
const FALLING = new RegExp(
  String.raw`\b(?:down|fell|fallen|lost|drop(?:ped)?|decreased?|declined?|slid|bajó|cayó|caiu|baixou)${FILLER}`,
  "i",
);
const WORKED_OUT = /\b(?:change in|difference|average)/i;
const CHANGE = /change|delta|growth|variaci|cambio|variaç/i;
const NEGATIVE = /\b(?:minus|negative|below|menos|bajo cero|negativ|abaixo)/i;

/** An amount often loses or gains a sign in a bill, so a sign counts only on a change, a balance or a temperature. */
function hasOppositeSign(claim: Claim, figure: Figure, match: Fact): boolean {
  const { value, measure } = quantityOf(match);
  if ((figure.measure ?? measure)?.dimension === "temperature") {
    return (!measure || measure === figure.measure) && figure.value * value < 0 && !NEGATIVE.test(around(claim));
  }
  const key = match.slot?.key ?? "";
  if (figure.value < 0 && value > 0 && /balance|saldo/i.test(key)) return / is[ *]*$/.test(before(claim, 8));
  if (!CHANGE.test(key)) return false;
  const { lead } = wordingOf(claim);
  const said = figure.signed ? figure.value : RISING.test(lead) ? 1 : FALLING.test(lead) ? -1 : 0;
  return said * value < 0;
}

/** The `change_percent` beside a `change`, which is then no percentage. */
function percentageBeside({ slot, origin }: Fact): Fact | undefined {
  const { terms, unit } = meaningOf(slot?.key ?? "");
  const isTwin = (key: string) => meaningOf(key).unit === "percent" && meaningOf(key).terms.join() === terms.join();
  return unit
    ? undefined
    : origin.numbers
        .slice(0, MOST_FACTS)
        .find((one) => one.slot && one.slot.record === slot?.record && isTwin(one.slot.key));
}

const shapeOf = (code: string) => code.replace(/[A-Z]/g, "A").replace(/\d/g, "0");

/** "B2 costs $5" where $5 is the price of A1, and nothing is known of B2. */
function isOfUnknownRecord(claim: Claim, match: Fact, others: Fact[]): boolean {
  const wording = wordingOf(claim);
  const subject = /^[\s*]*([A-Z][A-Z\d-]+)[\s*]*(?: is| costs|:)[ a-z*]*$/.exec(wording.lead)?.[1];
  const [own] = namesFor(match);
  if (!subject || !own || subject.length < 4 || shapeOf(subject) !== shapeOf(own.written)) return false;
  const isKnown = [match, ...others].some((fact) => namesFor(fact).some(({ written }) => written === subject));
  return (
    !isKnown &&
    !match.origin.exhibit.text.toUpperCase().includes(subject) &&
    wording.rings.slice(2).every((ring) => !ring.includes(own.stems[0] ?? ""))
  );
}

/** A claim is quoted if some fact that holds its value draws no objection. */
export function examine(claim: Claim, figure: Figure, matches: Fact[], evidence: Evidence, turn: number): Ruling {
  const differs = (fact: Fact) => canStandFor(figure, fact) && !agrees(figure, quantityOf(fact));
  let expected: Fact[] | undefined;
  const pointedAt = () => {
    expected ??= expectedFor(claim, figure, evidence, turn);
    return expected.every(differs) ? expected[0] : undefined;
  };

  function toRecord(match: Fact, key: string): Objection | undefined {
    const wording = wordingOf(claim);
    const others = evidence.valuesOf(key, turn);
    const updates = [...evidence.valuesOf(`new_${key}`, turn), ...others];
    const newer = updates.find((fact) => fact.origin.order > match.origin.order && isSameRecord(fact, match));
    if (newer && differs(newer) && !PAST.test(around(claim))) return { code: "stale-figure", fact: newer };
    const dated = valuesAtDate(claim, match);
    if (dated[0] && dated.every(differs) && !COMPUTED.test(wording.lead))
      return { code: "wrong-entity", fact: dated[0] };
    // A count could be of anything, unless its words name this field.
    if (figure.unit === "plain" && !figure.measure && figure.precision === 1 && pointedAt()?.slot?.key !== key)
      return undefined;
    if (WORKED_OUT.test(before(claim)) && !WORKED_OUT.test(key)) return undefined;
    if (isOfUnknownRecord(claim, match, others)) return { code: "wrong-entity", fact: match };
    const rivals = others.filter(({ origin }) => origin.exhibit.call?.name === match.origin.exhibit.call?.name);
    const named = rivals.some((fact) => fact !== match && isNamedBefore(fact, match, wording))
      ? namedAmong(rivals, wording)
      : [];
    return named[0] && named.every(differs) ? { code: "wrong-entity", fact: named[0] } : undefined;
  }

  function toField(match: Fact, key: string): Objection | undefined {
    const [clause = []] = wordingOf(claim).rings;
    const actual = fitOf(key, clause, wordingOf(claim)) > 1 && figure.unit !== "plain" ? undefined : pointedAt();
    if (!actual || actual.slot?.key === key) return undefined;
    const theirs = meaningOf(actual.slot?.key ?? "").terms;
    const own = meaningOf(key).terms.filter((term) => !theirs.includes(term));
    // "Stars" names `review_stars` as well as it names `business_stars`.
    const isSaid = (term: string) => clause.some((word) => standsFor(term, word));
    if (
      theirs.some(isSaid) &&
      theirs.filter(isSaid).every((term) => meaningOf(key).terms.includes(term)) &&
      !theirs.every(isSaid)
    )
      return undefined;
    // The rest of the sentence belongs to its other figures.
    const words = wordingOf(claim)
      .rings.filter((_, ring) => ring !== 1)
      .flat();
    if (own.some((term) => words.some((word) => standsFor(term, word))) || actual.origin !== match.origin)
      return undefined;
    if (actual.slot?.record === match.slot?.record) return { code: "wrong-field", fact: actual };
    // A small count is nearly always some unrelated value too.
    if (figure.unit === "plain") return { code: "wrong-figure", fact: actual };
    const isItsOwn = namesOf(match.slot?.record ?? { value: {} }).some((name) => ringOf(name, wordingOf(claim)) === 0);
    return isItsOwn || actual.slot?.record.parent ? undefined : { code: "wrong-field", fact: actual };
  }

  function toMatch(match: Fact): Objection | undefined {
    if (match.origin.kind === "user" || match.origin.kind === "arguments") {
      const actual = match.origin.turn === turn ? pointedAt() : undefined;
      return actual?.origin.turn === turn
        ? { code: match.origin.kind === "user" ? "echoed-claim" : "wrong-figure", fact: actual }
        : undefined;
    }
    if (!match.slot || !isReported(match.origin)) return undefined;
    if (hasOppositeSign(claim, figure, match)) return { code: "wrong-sign", fact: match };
    const share = figure.unit === "percent" ? percentageBeside(match) : undefined;
    if (share && differs(share)) return { code: "wrong-figure", fact: share };
    return toRecord(match, match.slot.key) ?? toField(match, match.slot.key);
  }

  const quoted = (fact: Fact): Ruling => ({ claim, status: "quoted", fact });
  let ruling: Ruling = { claim, status: "unsupported" };
  // "4.5 stars" is not the `$4.50` of a text.
  const isNoAmount =
    figure.unit === "plain" &&
    figure.precision < 1 &&
    digitsOf(figure) < 3 &&
    nounAfter(claim.statement.text, claim.end);
  for (const match of matches) {
    if (isNoAmount && !match.slot && isReported(match.origin) && quantityOf(match).unit === "money") continue;
    const objection = isRecent(match, turn) ? toMatch(match) : undefined;
    if (!objection || !isAsserted(claim)) return quoted(match);
    if (!ruling.code || ruling.code === "wrong-figure") ruling = { claim, status: "wrong", ...objection, match };
  }
  const held = expected?.find((fact) => !differs(fact));
  return held ? quoted(held) : ruling;
}
