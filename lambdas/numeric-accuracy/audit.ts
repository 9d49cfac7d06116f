import type { Figure } from "../../core/figures/figure.js";
import type { Turn } from "../../core/session/session.js";
import { statedIn } from "../../core/session/shown.js";
import { append } from "../../core/values/group.js";
import { type Claim, claimsIn } from "./claims/claims.js";
import { Evidence, type Missing } from "./evidence/evidence.js";
import { Known } from "./evidence/known.js";
import { againstList } from "./lookup/counts.js";
import { holdersOf, ruleOnHeld } from "./lookup/dates.js";
import { againstDirection } from "./lookup/directions.js";
import { agrees, holds, matchesOf } from "./lookup/match.js";
import { examine } from "./lookup/objections.js";
import { isFault, type Ruling } from "./ruling.js";
import { isCount } from "./working/pools.js";
import { type Past, Workings } from "./working/settle.js";
import { againstTotal } from "./working/totals.js";

/** How many earlier turns may have gone into a figure, and how many that show its digits are asked whether they worked it out. */
const RECENT_TURNS = 3;
const FIRST_SHOWINGS = 6;
const MOST_WORKED = 300;
const MOST_RECALLED = 48;

const bareDigits = (written: string) => written.replace(/\D/g, "").replace(/^0+|0+$/g, "");

export interface Audited {
  readonly rulings: Ruling[];
  /** The latest evidence that is missing, up to the turn. */
  readonly missing?: Missing;
  readonly place: number;
  /** Set if the turn has claims. */
  readonly known?: Known;
}

/**
 * The rulings on one session. A turn's claims are read (claims/), and only if it has some is the evidence (evidence/).
 * Each claim is looked up (lookup/), what is left is worked out (working/), and the rest is ruled on in unsupported.ts.
 */
export class Audit {
  private readonly evidence: Evidence;
  private readonly places: Map<Turn, number>;
  private readonly claims: Claim[][] = [];
  private readonly known: Known[] = [];
  private readonly rulings: Ruling[][] = [];
  /** The turns that show some digits, for the first `indexed` turns. */
  private readonly showings = new Map<string, number[]>();
  private indexed = 0;

  constructor(private readonly turns: readonly Turn[]) {
    this.evidence = new Evidence(turns);
    this.places = new Map(turns.map((turn, at) => [turn, at]));
  }

  of(turn: Turn): Audited {
    const place = this.places.get(turn);
    if (place === undefined) return new Audit([turn]).of(turn);
    const rulings = this.ruleOn(place);
    return { rulings, missing: this.evidence.missing[place], place, known: this.known[place] };
  }

  private claimsOf(turn: number): Claim[] {
    this.claims[turn] ??= statedIn(this.turns[turn] as Turn).flatMap(claimsIn);
    return this.claims[turn];
  }

  private ruleOn(turn: number): Ruling[] {
    if (this.rulings[turn]) return this.rulings[turn];
    const claims = this.claimsOf(turn);
    if (claims.length === 0) return [];
    const known = new Known(this.evidence, turn, this.turns[turn] as Turn);
    const rulings = claims.map((claim) => lookUp(claim, known));
    if (rulings.some(isFault)) new Workings(known, rulings, this.pastOf(turn)).settle();
    this.known[turn] = known;
    this.rulings[turn] = rulings.map((ruling) => reviewed(ruling, known));
    return this.rulings[turn];
  }

  private pastOf(turn: number): Past {
    const recent = Array.from({ length: Math.min(turn, RECENT_TURNS) }, (_, back) => turn - back - 1);
    const claims = () =>
      recent.flatMap((at) => this.claimsOf(at).slice(-MOST_RECALLED).reverse()).slice(0, MOST_RECALLED);
    const workedOut = (figure: Figure, written: string) => {
      const repeats = ({ whole, figure: other = whole }: Claim) =>
        other !== undefined && agrees(figure, whole ?? other);
      const shows = (at: number) => this.claimsOf(at).slice(-MOST_WORKED).some(repeats);
      // A rounded repetition has other digits, so the latest turns are asked as well.
      const asked = [...this.showing(written, turn), ...recent].filter(shows);
      return asked.some((at) =>
        this.ruleOn(at)
          .slice(-MOST_WORKED)
          .some(({ status, claim }) => status === "derived" && repeats(claim)),
      );
    };
    return { claims, workedOut };
  }

  /** The first turns before `turn` whose text has these digits. */
  private showing(written: string, turn: number): number[] {
    for (; this.indexed < turn; this.indexed++) {
      const shown = statedIn(this.turns[this.indexed] as Turn).flatMap(
        ({ content }) => content.match(/\d[\d,.]*/g) ?? [],
      );
      for (const digits of new Set(shown.map(bareDigits))) append(this.showings, digits, this.indexed);
    }
    const all = this.showings.get(bareDigits(written)) ?? [];
    return all.slice(0, FIRST_SHOWINGS).filter((at) => at < turn);
  }
}

/** A figure that is in the evidence, or follows from it, may still not be the count, the total or the move that it is called. */
function reviewed(ruling: Ruling, known: Known): Ruling {
  const { claim, status } = ruling;
  const { figure } = claim;
  if (!figure || isFault(ruling)) return ruling;
  const stated = { claim, figure, known };
  if (isCount(figure)) return againstList(stated) ?? ruling;
  return (status === "derived" ? againstTotal(stated) : undefined) ?? againstDirection(stated, ruling) ?? ruling;
}

/** Rules by written arithmetic and by the values that the evidence holds. */
function lookUp(claim: Claim, known: Known): Ruling {
  const { figure, moments = [], step, whole } = claim;
  if (step) return step.isRight ? { claim, status: "derived" } : { claim, status: "wrong", code: "wrong-arithmetic" };
  if (!figure) {
    const holders = holdersOf(moments, known);
    return holders.length > 0 ? ruleOnHeld(claim, holders, known) : { claim, status: "unsupported" };
  }
  const [ofWhole] = whole ? matchesOf(whole, known) : [];
  if (ofWhole) return { claim, status: "quoted", fact: ofWhole };
  // Most figures repeat the latest value with their digits, so the others are sought only if that one will not do.
  const stated = { claim, figure, known };
  const latest = known.exactly(Math.abs(figure.value), (fact) => holds(fact, figure));
  const ruling = latest && examine(stated, [latest]);
  return ruling?.status === "quoted" ? ruling : examine(stated, matchesOf(figure, known));
}
