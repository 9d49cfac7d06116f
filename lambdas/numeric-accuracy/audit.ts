import { countWhile } from "../../core/citations/sorted.js";
import type { Session, Turn } from "../../core/session/session.js";
import { statedIn } from "../../core/session/shown.js";
import { type Claim, claimsIn } from "./claims.js";
import { holdersOf, ruleOnHeld } from "./dates.js";
import { Evidence, type Missing } from "./evidence.js";
import { matchesOf } from "./match.js";
import { examine } from "./objections.js";
import { isFault, type Ruling } from "./ruling.js";
import { Workings } from "./workings.js";

/** How many earlier turns may have gone into a figure, and how many of their results may be repeated. */
const RECENT_TURNS = 3;
const MOST_WORKED = 200;

/** The rulings on one session. Each turn's evidence is read once, and each turn's text is ruled on once. */
class Audit {
  readonly evidence: Evidence;
  private readonly places: Map<Turn, number>;
  private readonly rulings = new Map<number, Ruling[]>();
  /** What earlier turns were seen to work out correctly, up to turn `through`. */
  private readonly worked: { turn: number; ruling: Ruling }[] = [];
  private through = 0;

  constructor(private readonly turns: readonly Turn[]) {
    this.evidence = new Evidence(turns);
    this.places = new Map(turns.map((turn, at) => [turn, at]));
  }

  placeOf(turn: Turn): number | undefined {
    return this.places.get(turn);
  }

  of(turn: number): Ruling[] {
    let rulings = this.rulings.get(turn);
    if (!rulings) {
      const claims = statedIn(this.turns[turn] as Turn).flatMap(claimsIn);
      if (claims.length > 0) this.evidence.readUpTo(turn);
      rulings = claims.map((claim) => this.lookUp(claim, turn));
      if (rulings.some(isFault)) this.settle(rulings, turn);
      this.rulings.set(turn, rulings);
    }
    return rulings;
  }

  /** Rules by written arithmetic and by the values that the evidence holds. */
  private lookUp(claim: Claim, turn: number): Ruling {
    const { evidence } = this;
    const { figure, moments = [], step, whole } = claim;
    if (step) return step.isRight ? { claim, status: "derived" } : { claim, status: "wrong", code: "wrong-arithmetic" };
    if (!figure) {
      const holders = holdersOf(moments, evidence, turn);
      return holders.length > 0 ? ruleOnHeld(claim, holders, evidence, turn) : { claim, status: "unsupported" };
    }
    const [ofWhole] = whole ? matchesOf(whole, evidence, turn) : [];
    if (ofWhole) return { claim, status: "quoted", fact: ofWhole };
    const matches = matchesOf(figure, evidence, turn);
    if (matches.length === 0) return { claim, status: "unsupported" };
    const found = examine(claim, figure, matches, evidence, turn);
    return "code" in found
      ? { claim, status: "wrong", code: found.code, fact: found.actual, match: found.match }
      : { claim, status: "quoted", fact: found };
  }

  private workedBefore(turn: number): Ruling[] {
    while (this.through < turn) {
      const at = this.through;
      const derived = this.of(at).filter(({ status }) => status === "derived");
      for (const ruling of derived) this.worked.push({ turn: at, ruling });
      this.through = at + 1;
    }
    const end = countWhile(this.worked, (one) => one.turn < turn);
    return this.worked.slice(Math.max(0, end - MOST_WORKED), end).map(({ ruling }) => ruling);
  }

  /** Rules on what `lookUp` left open: it is worked out from what holds, or it is unsupported. */
  private settle(rulings: Ruling[], turn: number): void {
    const worked = this.workedBefore(turn);
    const past = Array.from({ length: Math.min(turn, RECENT_TURNS) }, (_, back) =>
      this.of(turn - back - 1)
        .slice(-MOST_WORKED)
        .reverse(),
    ).flat();
    const workings = new Workings(this.evidence, turn, this.turns[turn] as Turn, rulings, worked, past);
    workings.settle();
  }
}

const audits = new WeakMap<Session["turns"], Audit>();

/** The rulings on a turn's claims, and the latest evidence that is missing up to it. */
export function auditOf({ turns }: Session, turn: Turn): { rulings: Ruling[]; missing?: Missing; place: number } {
  const known = audits.get(turns) ?? new Audit(turns);
  audits.set(turns, known);
  const place = known.placeOf(turn) ?? 0;
  const audit = known.placeOf(turn) === undefined ? new Audit([turn]) : known;
  return { rulings: audit.of(place), missing: audit.evidence.missing[place], place };
}
