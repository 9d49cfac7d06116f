import { rangesOf } from "../../core/figures/compare.js";
import type { Claim } from "./claims.js";
import { conclude, isSpecific, isTemperature } from "./conclude.js";
import { isDerived, resultWritten, type Shown, type Workings } from "./derive.js";
import type { Fact } from "./facts.js";
import type { FactIndex } from "./ledger.js";
import { type Objection, objectionTo } from "./objections.js";
import { isReport, type Scope, scopeOf } from "./scope.js";
import { matchesOf } from "./support.js";
import { OPERATION_OF } from "./vocabulary.js";
import { wordsOf } from "./words.js";

export interface ClaimRuling {
  claim: Claim;
  scope: Scope;
  /** `unchecked` is a plain number that the evidence neither holds nor speaks to. */
  status: "quoted" | "derived" | "unchecked" | "wrong" | "unsupported";
  /** The fact that a quoted figure repeats, or that a wrong one contradicts. */
  fact?: Fact;
  objection?: Objection;
  /** What the sum that the answer wrote out really comes to, when that is not the figure. */
  result?: number;
}

interface Occasion {
  turn: number;
  question: string;
  /** The numbers in the user's latest messages, newest first. */
  given: Fact[];
}

const WINDOW = 40;
/** Once an answer has failed this often, searching the evidence for more derivations cannot change its verdict. */
const MOST_FAILED_SEARCHES = 50;
/** Past this many amounts that nothing gives, the figures that need arithmetic are left unchecked. */
const MOST_FAILURES = 500;

/** Judges every claim: first against the facts, then the rest as arithmetic on what has been accepted. */
export function verify(claims: Claim[], ledger: FactIndex, occasion: Occasion): ClaimRuling[] {
  const verdicts = claims.map((claim) => lookUp(claim, ledger));
  const stated = new Set(verdicts.filter((verdict) => verdict.status === "quoted").map((verdict) => verdict.fact));
  for (const verdict of verdicts) {
    // An answer that gives the newer value too is comparing the two.
    const { objection } = verdict;
    if (objection?.code === "stale-figure" && stated.has(objection.actual))
      Object.assign(verdict, { status: "quoted", fact: objection.match });
  }
  const question = wordsOf(occasion.question.slice(-1000));
  const asked = new Set(question.flatMap((word) => OPERATION_OF.get(word.plain) ?? []));
  const clues = { given: occasion.given, question, asked };
  // A total may come before parts that are themselves derived, so what is left gets a second round.
  if (derive(verdicts, ledger, clues, MOST_FAILED_SEARCHES)) derive(verdicts, ledger, clues, 0);
  const reported = ledger.origins
    .slice(-20)
    .flatMap((origin) => (origin.turn === occasion.turn ? origin.rows.slice(0, 50) : []))
    .flatMap((row) => row.facts.slice(0, 50).filter(isReport));
  const open = verdicts.filter(({ status }) => status === "unsupported");
  const answered = verdicts.some(({ status, fact }) => status === "derived" || (fact && isReport(fact)));
  const lone = open.length === 1 && reported.length > 0 && !answered;
  for (const verdict of open) conclude(verdict, { ledger, turn: occasion.turn, reported, lone, asked: asked.size > 0 });
  return verdicts;
}

/** Marks the figures that arithmetic gives, and tells whether another round is called for. */
function derive(
  verdicts: ClaimRuling[],
  ledger: FactIndex,
  clues: Omit<Workings, "before" | "after">,
  searches: number,
): boolean {
  let [progressed, searchesLeft, failures] = [false, searches, 0];
  verdicts.forEach((verdict, index) => {
    const { claim, scope, objection, status } = verdict;
    const computed = scope.operations.size > 0;
    if (status !== "unsupported" || objection?.code === "wrong-sign") return;
    if (failures >= MOST_FAILURES) {
      // Only the last round, which makes no searches, knows that those failures stand.
      if (searches === 0) verdict.status = "unchecked";
      progressed = true;
      return;
    }
    if (objection && objection.code !== "wrong-field" && !computed) return;
    // Some arithmetic gives any small count, so one is derived only where the words call for it.
    const isCount = claim.figure.unit === "plain" && !isSpecific(claim.figure);
    const called =
      computed || scope.expected.length > 0 || isTemperature(claim) || (verdicts.length <= 3 && clues.asked.size > 0);
    if (isCount && !called && resultWritten(claim) === undefined) return;
    const before = verdicts
      .slice(Math.max(0, index - WINDOW), index)
      .flatMap(shownOf)
      .reverse();
    const after = verdicts.slice(index + 1, index + 1 + WINDOW).flatMap(shownOf);
    if (isDerived(claim, scope, { ...clues, before, after }, ledger, searchesLeft > 0)) {
      verdict.status = "derived";
      progressed = true;
      return;
    }
    if (claim.figure.unit !== "plain") failures++;
    if (!isCount || verdicts.length > WINDOW * 10) searchesLeft--;
  });
  return progressed;
}

function lookUp(claim: Claim, ledger: FactIndex): ClaimRuling {
  const scope = scopeOf(claim, ledger);
  const { figure } = claim;
  let objection: Objection | undefined;
  for (const match of matchesOf(figure, ledger, [...scope.expected, ...scope.facts])) {
    const against = objectionTo(match, claim, scope);
    if (!against) return { claim, scope, status: "quoted", fact: match };
    objection ??= against;
  }
  // "Over $100" is true of any larger value of the field that it names.
  const [low = 0, high = 0] = rangesOf(figure)[0] ?? [];
  const bounded = scope.expected.find(
    ({ value }) => (figure.hedge === "over" && value >= low) || (figure.hedge === "under" && value <= high),
  );
  return bounded
    ? { claim, scope, status: "quoted", fact: bounded }
    : { claim, scope, status: "unsupported", objection };
}

/** A small count needs no source to be multiplied by: "3 nights at $80". */
function shownOf({ claim, status, fact }: ClaimRuling): Shown[] {
  const { value, unit } = claim.figure;
  if (status === "unsupported" && (unit !== "plain" || isSpecific(claim.figure))) return [];
  const period = /^(?:from|de|desde)$/.test(claim.lead.at(-1)?.plain ?? "") ? 0 : fact?.field.period;
  return [{ claim, fact, value, unit, period, factors: [1] }];
}
