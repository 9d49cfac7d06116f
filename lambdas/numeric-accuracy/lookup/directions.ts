import type { Figure } from "../../../core/figures/figure.js";
import type { Claim } from "../claims/claims.js";
import { around, before, isAsserted, wordingOf } from "../claims/wording.js";
import { stemsIn } from "../claims/words.js";
import { besideIt, type Fact, meaningOf, quantityOf } from "../evidence/facts.js";
import type { Ruling } from "../ruling.js";
import { agrees } from "./match.js";
import { PRINCIPAL, type Stated } from "./placement.js";
import { monthOf } from "./series.js";

/** A figure can have the right digits and point the wrong way: "rose 1.2%" of a fall. */

const RISES = "up|rose|risen|gain(?:ed)?|increased?|grew|climbed|jumped|subi[óu]|aument(?:ó|ou)";
const FALLS = "down|fell|fallen|lost|drop(?:ped)?|decreased?|declined?|slid|bajó|cayó|caiu|baixou";
const movement = (ending: string) => new RegExp(String.raw`\b(?:(${RISES})|${FALLS})${ending}[ *]*$`, "i");
const MOVED_BY = movement("(?: (?:by|of|about|around|nearly|un|um|en|em))*");
const MOVED_TO = movement("(?<!up|down) to");
const MOVED_BETWEEN = movement(" (from|to)");
const MOVEMENT_AFTER = /^[ *]+(?:(gain|increase|rise)|loss|decrease|drop|decline)\b/;
const CHANGE = /change|delta|growth|variaci|cambio|variaç/i;
const NEGATIVE = /\b(?:minus|negative|below|menos|bajo cero|negativ|abaixo)/i;
const EARLIER = /^(?:prev(?:ious)?|prior|old|anterior)$/;
const REACH = 40;
const MOST_COMPARED = 100;

/** 1 for a rise, -1 for a fall, and 0 for neither. */
const signOf = (match: RegExpExecArray | null) => (match ? (match[1] ? 1 : -1) : 0);

function directionOf(claim: Claim, figure: Figure): number {
  if (figure.signed) return Math.sign(figure.value);
  const after = claim.statement.text.slice(claim.end, claim.end + REACH);
  return signOf(MOVED_BY.exec(before(claim, REACH)) ?? MOVEMENT_AFTER.exec(after));
}

/** The direction that a text gives a number, if it says it of something that the claim names. */
function directionInProse(claim: Claim, { field, start }: Fact): number {
  const lead = String(field.value)
    .slice(Math.max(0, start - REACH * 2), start)
    .replace(/[$€£]$/, "");
  const moved = MOVED_BY.exec(lead);
  const subject = moved && stemsIn(lead.slice(0, moved.index)).at(-1);
  return subject && wordingOf(claim).clause.includes(subject) ? signOf(moved) : 0;
}

/**
 * The fact that points the other way than a claim which quotes `match`. An amount often loses or gains a sign in a
 * bill, so a sign counts only on a change, a balance or a temperature.
 */
export function opposing(claim: Claim, figure: Figure, match: Fact): Fact | undefined {
  const { value, measure } = quantityOf(match);
  const key = match.slot?.key;
  const when = (isOpposite: boolean) => (isOpposite ? match : undefined);
  if (key === undefined) {
    const said = figure.unit === "plain" ? 0 : directionOf(claim, figure);
    return when(said !== 0 && said === -directionInProse(claim, match));
  }
  if ((figure.measure ?? measure)?.dimension === "temperature")
    return when((!measure || measure === figure.measure) && figure.value * value < 0 && !NEGATIVE.test(around(claim)));
  if (figure.value < 0 && value > 0 && /balance|saldo/i.test(key)) return when(/ is[ *]*$/.test(before(claim, 8)));
  if (CHANGE.test(key)) return when(directionOf(claim, figure) * value < 0);
  const said = PRINCIPAL.includes(key) ? signOf(MOVED_TO.exec(before(claim, REACH))) : 0;
  const changes = said === 0 ? [] : besideIt(match).filter(({ slot }) => CHANGE.test(slot?.key ?? ""));
  return changes.every((change) => quantityOf(change).value * said < 0) ? changes[0] : undefined;
}

/** Whether it ends a range that contradicts its own verb: "rose from $1,010 to $890". */
function runsBackwards({ claim, figure }: Stated): boolean {
  const { text, claims } = claim.statement;
  const previous = claims[claim.index - 1];
  const first = previous?.figure;
  if (!first || figure.unit === "plain" || first.unit !== figure.unit || first.scale > 1 !== figure.scale > 1)
    return false;
  const joint = /^[ *]+(from|to)[ *]+$/.exec(text.slice(first.end, claim.start))?.[1];
  const moved = joint ? MOVED_BETWEEN.exec(before(previous, REACH)) : null;
  if (!moved || moved[2] === joint || first.signed || figure.signed) return false;
  return (figure.value - first.value) * (joint === "to" ? 1 : -1) * signOf(moved) < 0;
}

/** Where a field lies in time, if its key says: a year, or a word such as "previous". */
function periodOf({ slot }: Fact): number | undefined {
  const { terms } = meaningOf(slot?.key ?? "");
  const year = terms.find((term) => /^(?:19|20)\d\d$/.test(term));
  return year ? Number(year) : terms.some((term) => EARLIER.test(term)) ? 0 : undefined;
}

/** Whether a value follows another in time: in a later field of its record, or a later row of its series. */
function succeeds(fact: Fact, old: Fact): boolean {
  if (fact.slot?.record !== old.slot?.record) return fact.slot?.key === old.slot?.key && monthOf(fact) > monthOf(old);
  return (periodOf(fact) ?? 1) > (periodOf(old) ?? Number.NaN);
}

/** The later of two values whose difference is the figure, if every such pair moved the other way. */
function againstChange({ claim, figure, known }: Stated): Fact | undefined {
  const said = figure.signed ? 0 : directionOf(claim, figure);
  if (said === 0) return undefined;
  const facts = known.current.flatMap(({ numbers }) => numbers.slice(0, MOST_COMPARED + 1));
  const dated = facts.length > MOST_COMPARED ? [] : facts.filter((old) => periodOf(old) !== undefined || monthOf(old));
  const changes = dated.flatMap((old) => {
    const from = quantityOf(old);
    return facts.flatMap((fact) => {
      if (from.value <= 0 || !succeeds(fact, old)) return [];
      const by = quantityOf(fact).value - from.value;
      const change = figure.unit === "percent" ? { ...figure, value: (by / from.value) * 100 } : { ...from, value: by };
      return agrees(figure, change) ? [{ fact, by }] : [];
    });
  });
  return changes.every(({ by }) => by * said < 0) ? changes[0]?.fact : undefined;
}

/** Rules against a supported figure whose verb the sentence itself, or the fields that it was worked out from, belie. */
export function againstDirection(stated: Stated, { status }: Ruling): Ruling | undefined {
  const { claim } = stated;
  const fact = status === "derived" ? againstChange(stated) : undefined;
  return (fact || runsBackwards(stated)) && isAsserted(claim)
    ? { claim, status: "wrong", code: "wrong-sign", fact }
    : undefined;
}
