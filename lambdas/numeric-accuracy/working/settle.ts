import type { Figure } from "../../../core/figures/figure.js";
import { restatesPartial } from "../../../core/figures/steps.js";
import { countWhile } from "../../../core/values/sorted.js";
import { type Claim, isYear } from "../claims/claims.js";
import { type Quantity, quantityOf } from "../evidence/facts.js";
import type { Known } from "../evidence/known.js";
import { intervalsOf, ruleOnUnheld } from "../lookup/dates.js";
import { agrees, digitsOf } from "../lookup/match.js";
import { isContradicted } from "../lookup/objections.js";
import { isFault, type Ruling } from "../ruling.js";
import { ruleOnUnsupported } from "../unsupported.js";
import { isCount, type Setting, type Shown } from "./pools.js";
import { isWorkedOut } from "./worked-out.js";

/** How many claims on either side may have gone into a figure. */
const WINDOW = 24;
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

/** What the agent showed in earlier turns. */
export interface Past {
  /** Those of the latest turns, newest first. A wrong one has failed its own turn, so arithmetic may go on from any. */
  claims(): readonly Claim[];
  /** Whether an earlier turn was seen to work the figure out. */
  workedOut(figure: Figure, written: string): boolean;
}

/** Settles the claims of one turn that the evidence does not simply hold. */
export class Workings {
  constructor(
    private readonly known: Known,
    private readonly rulings: Ruling[],
    private readonly past: Past,
  ) {}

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
    const repeats = ({ status, claim: { figure: other, whole } }: Ruling) =>
      other && (status === "derived" || (!isHeld && status === "quoted")) && agrees(figure, whole ?? other);
    if (isCount(figure)) return before.some((one) => one.claim.step && repeats(one));
    const { partials, text } = claim.statement;
    const written = countWhile(partials, ({ end }) => end <= claim.start);
    return (
      partials.slice(Math.max(0, written - WINDOW), written).some(({ value }) => restatesPartial(figure, value)) ||
      before.some(repeats) ||
      after.some(repeats) ||
      (this.past.workedOut(figure, text.slice(claim.start, claim.end)) &&
        !isContradicted({ claim, figure: claim.figure ?? figure, known: this.known }))
    );
  }

  private follows(claim: Claim, figure: Figure, at: number, isHeld: boolean): boolean {
    if (this.isRepeated(claim, figure, at, isHeld)) return true;
    if (isCount(figure)) return false;
    const [before, after] = this.beside(at);
    if (figure.measure?.dimension === "time" && this.intervals(before, after).some((one) => agrees(figure, one)))
      return true;
    const setting: Setting = {
      claim,
      figure,
      known: this.known,
      earlier: before.flatMap(shownOf),
      // An equation's result cannot vouch for its own operands.
      later: after.filter((one) => !one.claim.step).flatMap(shownOf),
      past: () => this.past.claims().flatMap((one) => shownOf({ claim: one, status: "derived" })),
      cells: undefined,
    };
    return isWorkedOut(setting, isHeld);
  }

  private intervals(before: Ruling[], after: Ruling[]): Quantity[] {
    const facts = [...this.known.moments("time", 4), ...this.known.moments("date", 4)];
    const shown = [...momentsOf(before).slice(0, 6), ...momentsOf(after).slice(0, 4)];
    return intervalsOf([...shown, ...facts.flatMap(({ moments = [] }) => moments)]);
  }

  private conclude(claim: Claim, at: number): Ruling {
    const { known } = this;
    if (claim.figure) return ruleOnUnsupported({ claim, figure: claim.figure, known }, this.beside(at).flat());
    const near = this.beside(at).flatMap((side) => side.slice(0, 4));
    return ruleOnUnheld(claim, claim.moments ?? [], {
      known,
      figures: near.flatMap(({ claim: { whole, figure } }) => whole ?? figure ?? []),
      moments: momentsOf(near),
    });
  }
}
