import type { Figure } from "../../../core/figures/figure.js";
import type { Claim } from "../claims/claims.js";
import { around, before, isAsserted, wordingOf } from "../claims/wording.js";
import { spaced, stemsIn } from "../claims/words.js";
import { besideIt, type Fact, type Origin, quantityOf } from "../evidence/facts.js";
import { rowsOf, yearOf } from "../evidence/rows.js";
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
const MOVEMENT_AFTER =
  /^[ *]+(?:(gain|increase|rise|(?:more|higher) than (?:last|\w+ (?:last|previous|prior)))|loss|decrease|drop|decline|(?:less|lower) than (?:last|\w+ (?:last|previous|prior)))\b/;
const CHANGE = /change|delta|growth|variaci|cambio|variaç/i;
const NEGATIVE = /\b(?:minus|negative|below|menos|bajo cero|negativ|abaixo)/i;
const EARLIER = /\b(?:prev(?:ious)?|prior|old|anterior|last(?= (?:month|year|week)))\b(?: (?:month|year|week))?/i;
const BASE_YEAR = /\b(?:relative to|compared (?:to|with)|from|versus|vs\.?|against) (?:FY ?)?(\d{4})\b/;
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

/** A value with the one that it had before. */
interface Move {
  readonly fact: Fact;
  readonly old: Fact;
}

const isEarlier = ({ slot }: Fact) => EARLIER.test(spaced(slot?.key ?? ""));
const nameOf = ({ slot }: Fact) => stemsIn(spaced(slot?.key ?? "").replace(EARLIER, ""));

/** The moves from one year's column to a later one's, from a field such as `previous_total`, and down a series. */
function movesIn(origin: Origin, words: readonly string[]): Move[] {
  const isSmall = origin.numbers.length <= MOST_COMPARED;
  const pairs = (facts: readonly Fact[], olds: Fact[], succeeds: (fact: Fact, old: Fact) => boolean) =>
    olds.flatMap((old) => facts.filter((fact) => succeeds(fact, old)).map((fact) => ({ fact, old })));
  // A page has so many moves that some other row's could be the figure by chance.
  const rows = rowsOf(origin).filter(
    (row) => (isSmall && row.facts[0]?.slot) || row.words.some((word) => words.includes(word)),
  );
  const inRows = rows.flatMap((row) => {
    const periods = new Map(row.facts.map((fact) => [fact, yearOf(fact, row) ?? (isEarlier(fact) ? 0 : undefined)]));
    const dated = row.facts.filter((fact) => periods.get(fact) !== undefined);
    return pairs(row.facts, dated, (fact, old) => (periods.get(fact) ?? 1) > (periods.get(old) ?? 0));
  });
  const series = isSmall ? origin.numbers.filter(monthOf) : [];
  return inRows.concat(
    pairs(series, series, (fact, old) => fact.slot?.key === old.slot?.key && monthOf(fact) > monthOf(old)),
  );
}

/** How far a value moved, if that is the figure. */
function amountOf({ fact, old }: Move, figure: Figure): number | undefined {
  const from = quantityOf(old);
  const by = quantityOf(fact).value - from.value;
  const change = figure.unit === "percent" ? { ...figure, value: (by / from.value) * 100 } : { ...from, value: by };
  return from.value > 0 && agrees(figure, change) ? by : undefined;
}

/** The later of two values whose difference is the figure, if every such pair moved the other way. */
function againstChange({ claim, figure, known }: Stated): Fact | undefined {
  const said = figure.signed ? 0 : directionOf(claim, figure);
  if (said === 0) return undefined;
  // "2024 was down $5 against 2025" looks back from the later year.
  const base = Number(BASE_YEAR.exec(claim.statement.text.slice(claim.end, claim.end + REACH))?.[1]);
  const isBase = ({ fact }: Move) => fact.row && yearOf(fact, fact.row) === base;
  const moves = known.current
    .flatMap((origin) => movesIn(origin, stemsIn(before(claim))))
    .filter((move) => amountOf(move, figure) !== undefined);
  return moves.every((move) => !isBase(move) && (amountOf(move, figure) ?? 0) * said < 0) ? moves[0]?.fact : undefined;
}

const SINCE_LAST =
  /^[ *]*(?:(?:more|less|higher|lower) than|(?:increase |decrease )?(?:from|over|since)) (?:last|(?:the|your) (?:last|previous|prior)) [a-z]+(?:['’]s)?[ *]*(?:$|[.!]|because|due to)/i;
const COMPARING = /^(?:up|down|went|gone|rose|fell|increased?|decreased?|month|week|year)$/;

/** The move that "$30 more than last month" is about: that of the amount just given, or of the field that it names. */
function moveMeant({ claim, figure, known }: Stated): Move | undefined {
  if (figure.unit === "plain" || !SINCE_LAST.test(wordingOf(claim).trail) || !directionOf(claim, figure))
    return undefined;
  const { claims, previous } = claim.statement;
  const subject = stemsIn(wordingOf(claim).lead).filter((word) => !COMPARING.test(word));
  const given = (claims[claim.index - 1] ?? previous?.claims.at(-1))?.figure;
  const [move, other] = known.current
    .flatMap((origin) => movesIn(origin, []))
    .filter(({ fact, old }) => {
      if (!isEarlier(old) || nameOf(old).join() !== nameOf(fact).join()) return false;
      if (subject.length === 0) return given && agrees(given, quantityOf(fact));
      const topic = stemsIn(spaced(fact.origin.exhibit.call?.name ?? ""));
      return subject.every((word) => nameOf(fact).includes(word) || topic.includes(word));
    });
  return other ? undefined : move;
}

/** Rules against a supported figure that is not the move which it is called, by its own sentence or by the evidence. */
export function againstDirection(stated: Stated, { status }: Ruling): Ruling | undefined {
  const { claim, figure } = stated;
  const move = moveMeant(stated);
  if (move && quantityOf(move.old).value > 0 && amountOf(move, figure) === undefined && isAsserted(claim))
    return {
      claim,
      status: "wrong",
      code: "wrong-figure",
      fact: move.old,
      note: "the change since then is a different amount",
    };
  const fact = status === "derived" || move ? againstChange(stated) : undefined;
  return (fact || runsBackwards(stated)) && isAsserted(claim)
    ? { claim, status: "wrong", code: "wrong-sign", fact }
    : undefined;
}
