import type { Figure } from "../../core/figures/figure.js";
import { findFigures } from "../../core/figures/find.js";
import { restatesPartial } from "../../core/figures/steps.js";
import type { Turn } from "../../core/session/session.js";
import { countWhile } from "../../core/values/sorted.js";
import { type Claim, isYear } from "./claims.js";
import { intervalsOf, ruleOnUnheld } from "./dates.js";
import { isDerived, type Pool } from "./derive.js";
import type { Evidence } from "./evidence.js";
import { type Fact, isReported, meaningOf, type Origin, type Quantity, quantityOf } from "./facts.js";
import { agrees, digitsOf } from "./match.js";
import { expectedFor, headsOf, namesFor } from "./placement.js";
import {
  asOperand,
  countOf,
  evidencePool,
  groupedPool,
  isCount,
  isTariffed,
  lengthsIn,
  listedParts,
  type Shown,
  shownPool,
} from "./pools.js";
import { namesIn } from "./records.js";
import { type Cell, MOST_FACTS, rankedCells, rowsOf } from "./rows.js";
import { isFault, type Ruling } from "./ruling.js";
import { followsFromTable } from "./statements.js";
import { ruleOnUnsupported } from "./unsupported.js";
import { around, COMPUTED, wordingOf } from "./wording.js";
import { nounAfter, spaced, stemsIn } from "./words.js";

/** How many claims on either side, and how many messages of the user, may have gone into a figure. */
const WINDOW = 24;
const RECENT_MESSAGES = 3;
/** The chance of a stray hit that a search may run. With no results to quote, every figure is worked out, often unseen. */
const LUCK = 0.12;
/** A percentage has few digits, and its working is seldom shown. */
const PERCENT_LEEWAY = 3;
const LUCK_WITHOUT_RESULTS = 1.2;
/** Past this many failures in a turn, figures that need a search are left unchecked. */
const MOST_FAILURES = 100;

/** A small count needs no source to be multiplied by: "3 nights at $80". */
function shownOf({ claim, status, fact }: Ruling): Shown[] {
  const { figure } = claim;
  if (!figure || isYear(figure)) return [];
  const isUsable = status === "quoted" || status === "derived" || (figure.unit === "plain" && digitsOf(figure) < 3);
  return isUsable ? [{ claim, figure, fact: status === "quoted" ? fact : undefined }] : [];
}

const momentsOf = (rulings: Ruling[]) =>
  rulings.flatMap((ruling) => (isFault(ruling) ? [] : (ruling.claim.moments ?? [])));

/** An amount for a year, a month or a week may be worked out from one for another. */
function periodsOf(claim: Claim): Quantity[] {
  const { lead, trail } = wordingOf(claim);
  const period = /\b(?:(year|annual|anual|año|ano\b|month|mes|mês|mensa?u?al)|(week|semana))/i.exec(`${lead} ${trail}`);
  return claim.figure?.unit === "money" && period ? (period[1] ? [12, 4] : [7, 52]).map(countOf) : [];
}

/** What the agent showed in earlier turns. */
export interface Past {
  /** Those of the latest turns, newest first. A wrong one has failed its own turn, so arithmetic may go on from any. */
  readonly claims: readonly Claim[];
  /** Whether an earlier turn was seen to work the figure out. */
  workedOut(figure: Figure, written: string): boolean;
}

interface Given {
  readonly counts: readonly Quantity[];
  /** The counts that the user gave, by the noun that they count. */
  readonly ordered: ReadonlyMap<string, number>;
}

/** Settles the claims of one turn that the evidence does not simply hold. */
export class Workings {
  private readonly origins: Origin[];
  private known?: Given;

  constructor(
    private readonly evidence: Evidence,
    private readonly place: number,
    private readonly turn: Turn,
    private readonly rulings: Ruling[],
    private readonly past: Past,
  ) {
    this.origins = evidence.latest(place);
  }

  settle(): void {
    const { rulings } = this;
    // A total may come before parts that are themselves worked out, so what is left gets a second round.
    if (this.deriveAll()) this.deriveAll();
    let failures = 0;
    rulings.forEach((ruling, at) => {
      if (ruling.status !== "unsupported") return;
      rulings[at] =
        failures < MOST_FAILURES ? this.conclude(ruling.claim, at) : { claim: ruling.claim, status: "unchecked" };
      if (isFault(rulings[at])) failures++;
    });
  }

  /** Marks the figures that follow from others, and tells whether one did after another had not. */
  private deriveAll(): boolean {
    let [failures, isWorthRepeating] = [0, false];
    for (const [at, ruling] of this.rulings.entries()) {
      const { claim, code } = ruling;
      const { figure } = claim;
      if (!figure || !isFault(ruling) || code === "wrong-arithmetic" || code === "wrong-sign" || isYear(figure))
        continue;
      if (
        this.isReplaced(ruling, at) ||
        (code !== "echoed-claim" && this.follows(claim, claim.whole ?? figure, at, code !== undefined))
      ) {
        this.rulings[at] = { claim, status: "derived" };
        isWorthRepeating ||= failures > 0;
      } else if (!isCount(figure) && ++failures >= MOST_FAILURES) break;
    }
    return isWorthRepeating;
  }

  /** A text that gives the newer value too is comparing the two. */
  private isReplaced({ code, fact }: Ruling, at: number): boolean {
    if ((code !== "stale-figure" && code !== "echoed-claim") || !fact) return false;
    return this.beside(at)
      .flat()
      .some(({ claim: { figure } }) => figure && agrees(figure, quantityOf(fact)));
  }

  /** The rulings before and after one, each list leading away from it. */
  private beside(at: number): [Ruling[], Ruling[]] {
    return [this.rulings.slice(Math.max(0, at - WINDOW), at).reverse(), this.rulings.slice(at + 1, at + 1 + WINDOW)];
  }

  /** Whether the agent has already shown where the figure comes from. A held value may not lean on its own quotation. */
  private isRepeated(claim: Claim, figure: Figure, at: number, isHeld: boolean): boolean {
    const [before, after] = this.beside(at);
    const repeats = ({ status, claim: { figure: known, whole } }: Ruling) =>
      known && (status === "derived" || (!isHeld && status === "quoted")) && agrees(figure, whole ?? known);
    if (isCount(figure)) return before.some((one) => one.claim.step && repeats(one));
    const { partials, text } = claim.statement;
    const written = countWhile(partials, ({ end }) => end <= claim.start);
    return (
      partials.slice(Math.max(0, written - WINDOW), written).some(({ value }) => restatesPartial(figure, value)) ||
      before.some(repeats) ||
      after.some(repeats) ||
      this.past.workedOut(figure, text.slice(claim.start, claim.end))
    );
  }

  private follows(claim: Claim, figure: Figure, at: number, isHeld: boolean): boolean {
    if (this.isRepeated(claim, figure, at, isHeld)) return true;
    if (isCount(figure)) return false;
    const [before, after] = this.beside(at);
    const dimension = figure.measure?.dimension;
    if (dimension === "time" && this.intervals(before, after).some((one) => agrees(figure, one))) return true;
    const isShort = figure.unit !== "money" && digitsOf(figure) < 4;
    const isQuoting =
      dimension === "temperature" || (isShort && expectedFor(claim, figure, this.evidence, this.place)[0]);
    if (isQuoting && !COMPUTED.test(around(claim))) return false;
    // An equation's result cannot vouch for its own operands.
    const later = after.filter((one) => !one.claim.step).flatMap(shownOf);
    return this.isWorkedOut(claim, figure, before.flatMap(shownOf), later, isHeld);
  }

  /** Searches what the text shows, then the evidence, then the latest turns. */
  private isWorkedOut(claim: Claim, figure: Figure, earlier: Shown[], later: Shown[], isHeld: boolean): boolean {
    const counts = [...periodsOf(claim), ...this.given().counts];
    const text = shownPool(figure, earlier, later, counts);
    const shown = [...earlier, ...later];
    let ranked: Cell[] | undefined;
    const cells = () => (ranked ??= this.cellsFor(claim, figure, shown));
    const factors = shown.slice(0, 4).flatMap((one) => (one.figure.unit === "money" ? [] : [asOperand(one.figure)]));
    const inEvidence = () => evidencePool(cells(), [...factors, ...counts], this.given().ordered);
    const past = () => this.past.claims.flatMap((one) => shownOf({ claim: one, status: "derived" }));
    const inPast = () => shownPool(figure, [...earlier.slice(0, 6), ...past()], [], counts);
    const luck = this.origins.some(isReported)
      ? LUCK * (figure.unit === "percent" ? PERCENT_LEEWAY : figure.scale > 1 ? 0.5 : 1)
      : LUCK_WITHOUT_RESULTS;
    const parts = listedParts(claim, earlier);
    if (parts) {
      const rates = () => inEvidence().operands.filter(({ unit, value }) => unit === "percent" || value < 1);
      const pools = [
        () => ({ operands: [], groups: [parts] }),
        () => ({ operands: [...counts, ...rates()], groups: [parts] }),
      ];
      return isDerived(figure, pools, luck, "compound");
    }
    // A figure for a field that holds another value is more likely wrong than worked out unseen.
    if (isHeld || this.namesItsField(claim, figure)) {
      return isDerived(
        figure,
        earlier.some((one) => isCount(one.figure)) ? [() => text, inEvidence] : [() => text],
        luck,
        "simple",
      );
    }
    // A short count or measurement is worked out from results only where the words say so.
    const isShort = figure.unit === "plain" && digitsOf(figure) < 4 && (figure.measure || figure.precision >= 1);
    if (isShort && luck !== LUCK_WITHOUT_RESULTS && !COMPUTED.test(this.saidOf(claim)))
      return isDerived(figure, [() => text], luck, "simple");
    const grouped = () => groupedPool(claim, this.origins.filter(isReported), counts);
    const isStructured = this.origins.some((origin) => isReported(origin) && origin.numbers[0]?.slot);
    const isCalledFor =
      figure.unit === "money" && (isStructured || luck === LUCK_WITHOUT_RESULTS || COMPUTED.test(around(claim)));
    const depth = isCalledFor || digitsOf(figure) > 2 ? "compound" : "simple";
    const pools = [() => text, grouped, () => this.counterparts(earlier, counts), inEvidence, inPast];
    const worked = earlier.flatMap((one) =>
      one.fact || one.figure.unit === "percent" || isCount(one.figure) ? [] : one.figure,
    );
    return (
      isDerived(figure, pools, luck, depth) ||
      isTariffed(claim, figure, this.origins, counts) ||
      followsFromTable(figure, cells(), worked.slice(0, 3))
    );
  }

  private saidOf(claim: Claim): string {
    return `${around(claim)} ${this.turn.input?.slice(-500) ?? ""}`;
  }

  /** The numbers of the latest results, or else of the user's messages, by how well the claim and the question describe them. */
  private cellsFor(claim: Claim, figure: Figure, shown: Shown[]): Cell[] {
    const reported = this.origins.filter(isReported);
    const [said, question] = [this.saidOf(claim), this.turn.input?.slice(-500) ?? ""];
    // A document holds almost any number, so a short figure is worked out from its sentences only where the words say so.
    const mayUseProse = digitsOf(figure) > 3 || reported.length === 0 || COMPUTED.test(said);
    const rows = (reported.length > 0 ? reported : this.origins.filter(({ kind }) => kind === "user"))
      .flatMap(rowsOf)
      .filter(({ facts }) => mayUseProse || facts[0]?.slot || facts.length > 1)
      .slice(0, MOST_FACTS / 2);
    const quoted = shown.flatMap(({ fact }) => fact ?? []);
    const [clause = [], ...outer] = wordingOf(claim).rings;
    const others = [
      ...outer.flat(),
      ...stemsIn(question),
      ...quoted
        .slice(0, 2)
        .flatMap((fact) => [...meaningOf(fact.slot?.key ?? "").terms, ...namesFor(fact).flatMap(({ stems }) => stems)]),
    ];
    const own = [...clause, ...(said.toLowerCase().match(/\b[a-z]{1,3}&[a-z]\b|(?<=fy)\d{4}/g) ?? [])];
    const weighted = (weight: number) => (word: string) => [word, /\d/.test(word) ? weight / 1.5 : weight] as const;
    const words = new Map([...others.map(weighted(0.4)), ...own.map(weighted(0.6))]);
    return rankedCells(rows, words, (fact) => (quoted.includes(fact) ? 3 : 0) + (fact.slot ? 1 : 0));
  }

  /** The latest quoted amounts, each with what other results give for the same thing: a new price and the one paid. */
  private counterparts(earlier: Shown[], counts: Quantity[]): Pool {
    const quoted = earlier.flatMap(({ fact, figure }) => (fact?.slot && !isCount(figure) ? [fact] : [])).slice(0, 3);
    const pairs = quoted.flatMap((fact) => {
      const labels = new Set(namesFor(fact).flatMap(({ written, isLabel }) => (isLabel ? [written] : [])));
      const isSame = (other: Fact) =>
        other.origin !== fact.origin && namesIn(other.slot?.record.value).some(({ written }) => labels.has(written));
      const others = this.origins
        .filter(isReported)
        .flatMap(({ numbers }) =>
          numbers.slice(0, 200).filter((other) => other.slot?.key === fact.slot?.key && isSame(other)),
        );
      return others.slice(0, 2).map((other) => [quantityOf(fact), quantityOf(other)]);
    });
    const changes = pairs.map(([now, then]) => ({
      ...(now as Quantity),
      value: (now?.value ?? 0) - (then?.value ?? 0),
    }));
    return { operands: pairs[0] ? [...pairs[0], ...changes, ...counts] : [], groups: [changes] };
  }

  /** Whether its words name one field of this turn's results, and nothing else, or name a record whose value it only just misses. */
  private namesItsField(claim: Claim, figure: Figure): boolean {
    const [fact, other] = expectedFor(claim, figure, this.evidence, this.place);
    if (
      !fact ||
      other ||
      fact.origin.turn !== this.place ||
      /\b(?:new|would|will|nuev[oa]|nov[oa])\b/i.test(wordingOf(claim).lead)
    )
      return false;
    const { terms } = meaningOf(fact.slot?.key ?? "");
    const topic = stemsIn(spaced(fact.origin.exhibit.call?.name ?? ""));
    const heads = headsOf(claim, namesFor(fact)).filter((head) => terms.includes(head) || !topic.includes(head));
    const isExact = heads.length === terms.length && terms.every((term) => heads.includes(term));
    const isSlip = heads.length === 0 && Math.abs(figure.value / quantityOf(fact).value - 1) < 0.01;
    return (isExact || isSlip) && wordingOf(claim).trail.length < 4;
  }

  private intervals(before: Ruling[], after: Ruling[]): Quantity[] {
    const known = ["time", "date"].flatMap((shelf) => this.evidence.calendar().latest(shelf, this.place, 4));
    const shown = [...momentsOf(before).slice(0, 6), ...momentsOf(after).slice(0, 4)];
    return intervalsOf([...shown, ...known.flatMap(({ moments = [] }) => moments)]);
  }

  /** The numbers of the user's latest messages, and the lengths of the latest lists. */
  private given(): Given {
    if (this.known) return this.known;
    const messages = this.origins.filter(({ kind }) => kind === "user").slice(0, RECENT_MESSAGES);
    const said = messages.flatMap(({ exhibit }) => {
      const text = exhibit.text.slice(-2000);
      return findFigures(text).map((figure) => ({ figure, noun: nounAfter(text, figure.end) ?? "" }));
    });
    this.known = {
      counts: [...said.slice(0, 10).map(({ figure }) => asOperand(figure)), ...lengthsIn(this.origins)],
      ordered: new Map(
        said
          .filter(({ figure }) => isCount(figure))
          .map(({ figure, noun }) => [noun, figure.value] as const)
          .reverse(),
      ),
    };
    return this.known;
  }

  private conclude(claim: Claim, at: number): Ruling {
    const { evidence, place, turn } = this;
    if (claim.figure) return ruleOnUnsupported(claim, claim.figure, evidence, place);
    const near = this.beside(at).flatMap((side) => side.slice(0, 4));
    return ruleOnUnheld(claim, claim.moments ?? [], {
      evidence,
      turn: place,
      now: turn.start,
      question: turn.input ?? "",
      figures: near.flatMap(({ claim: { whole, figure } }) => whole ?? figure ?? []),
      moments: momentsOf(near),
    });
  }
}
