import { rangesOf } from "../../core/figures/compare.js";
import type { Figure } from "../../core/figures/find.js";
import type { Claim } from "./claims.js";
import { isDerived, type Shown, type Workings } from "./derive.js";
import type { Fact } from "./facts.js";
import type { Ledger } from "./ledger.js";
import { around, isInPair, type Objection, objectionTo } from "./objections.js";
import { isReport, type Scope, scopeOf } from "./scope.js";
import { matchesOf } from "./support.js";
import { DISTANCING, OPERATION_OF, PARTIAL } from "./vocabulary.js";
import { wordsOf } from "./words.js";

export interface Verdict {
  claim: Claim;
  scope: Scope;
  /** `unchecked` is a plain number that the evidence neither holds nor speaks to. */
  status: "quoted" | "derived" | "unchecked" | "wrong" | "unsupported";
  /** The fact that a quoted figure repeats, or that a wrong one contradicts. */
  fact?: Fact;
  objection?: Objection;
}

export interface Occasion {
  turn: number;
  question: string;
  /** The numbers in the user's latest messages, newest first. */
  given: Fact[];
}

const WINDOW = 40;
/** Once an answer has failed this often, searching the evidence for more derivations cannot change its verdict. */
const MOST_FAILED_SEARCHES = 50;

/** Judges every claim: first against the facts, then the rest as arithmetic on what has been accepted. */
export function verify(claims: Claim[], ledger: Ledger, occasion: Occasion): Verdict[] {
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
  const reported = ledger.origins
    .slice(-20)
    .flatMap((origin) => (origin.turn === occasion.turn ? origin.rows.slice(0, 50) : []))
    .flatMap((row) => row.facts.slice(0, 50).filter(isReport));
  const unanswered =
    reported.length > 0 && !verdicts.some(({ status, fact }) => status === "quoted" && fact && isReport(fact));
  const open = (verdict: Verdict) => verdict.status === "unsupported";
  let failedSearches = 0;
  // A total may come before the parts that are themselves derived, so those get a second round.
  for (const round of [1, 2]) {
    let progressed = false;
    verdicts.forEach((verdict, index) => {
      if (
        !open(verdict) ||
        (verdict.objection && verdict.objection.code !== "wrong-field" && verdict.scope.operations.size === 0) ||
        verdict.objection?.code === "wrong-sign"
      )
        return;
      const workings: Workings = {
        before: verdicts
          .slice(Math.max(0, index - WINDOW), index)
          .flatMap(shownOf)
          .reverse(),
        after: verdicts.slice(index + 1, index + 1 + WINDOW).flatMap(shownOf),
        given: occasion.given,
        question,
        asked,
      };
      const matters =
        verdict.claim.figure.unit !== "plain" ||
        isSpecific(verdict.claim.figure) ||
        verdict.scope.expected.length > 0 ||
        claims.length <= 3;
      const searches = round === 1 && matters && failedSearches < MOST_FAILED_SEARCHES;
      if (isDerived(verdict.claim, verdict.scope, workings, ledger, searches))
        [verdict.status, progressed] = ["derived", true];
      else if (searches) failedSearches++;
    });
    if (!progressed) break;
  }
  const lone =
    verdicts.filter(open).length === 1 && unanswered && !verdicts.some((verdict) => verdict.status === "derived");
  for (const verdict of verdicts.filter(open)) conclude(verdict, occasion, { reported, lone, asked: asked.size > 0 });
  return verdicts;
}

function lookUp(claim: Claim, ledger: Ledger): Verdict {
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
function shownOf({ claim, status, fact }: Verdict): Shown[] {
  const { value, unit } = claim.figure;
  if (status === "unsupported" && (unit !== "plain" || isSpecific(claim.figure))) return [];
  const period = /^(?:from|de|desde)$/.test(claim.lead.at(-1)?.plain ?? "") ? 0 : fact?.field.period;
  return [{ claim, fact, value, unit, period, factors: [1] }];
}

/** Too exact to be a figure of speech or common knowledge. */
export function isSpecific({ value, precision, scale }: Figure): boolean {
  return precision < 1 || scale > 1 || (Math.abs(value) > 100 && value % 100 !== 0);
}

function conclude(
  verdict: Verdict,
  { turn }: Occasion,
  { reported, lone, asked }: { reported: Fact[]; lone: boolean; asked: boolean },
): void {
  const { claim, scope, objection } = verdict;
  const { figure } = claim;
  const plain = figure.unit === "plain";
  const expected = scope.expected.find((fact) => fact.form !== "prose" || sharesTopic(fact, claim));
  const tied = scope.tight && expected !== undefined;
  if (plain && !isSpecific(figure)) {
    const text = around(claim, 0);
    const vague =
      namesKind(claim) ||
      PARTIAL.test(text.slice(-30)) ||
      DISTANCING.test(text.slice(-40)) ||
      (scope.subject.length === 0 && expected?.row.origin.turn !== turn && objection?.code !== "stale-figure");
    const contradicted =
      (tied || (objection && objection.code !== "wrong-entity")) && !(vague && expected?.form !== "prose");
    // The only number of an answer that repeats nothing from its tools is that answer's result.
    const isResult = lone && !figure.spelled && (asked || reported.length === 1) && !claim.trail[0]?.content;
    if (!contradicted && !isResult) {
      verdict.status = "unchecked";
      return;
    }
  } else if (
    plain &&
    !objection &&
    !expected &&
    !(reported.length > 0 && (lone || scope.subject.length > 0 || scope.operations.size > 0))
  ) {
    verdict.status = "unchecked";
    return;
  }
  if (
    figure.unit === "percent" &&
    figure.value === 100 &&
    /^(?:sure|certain|confident|segur[oa]|cert[oa]|certeza)$/.test(claim.trail[0]?.plain ?? "")
  ) {
    verdict.status = "unchecked";
    return;
  }
  verdict.fact = objection?.actual ?? expected ?? (lone && reported.length === 1 ? reported[0] : undefined);
  if (objection?.actual || (tied && expected.form !== "prose")) verdict.status = "wrong";
}

/** "the two-bedroom flat" names a kind, where "a 5-star hotel" says something. A range has no one value. */
function namesKind(claim: Claim): boolean {
  const { figure, lead, statement } = claim;
  const after = statement.sentence.text.slice(figure.end - statement.sentence.start).slice(0, 4);
  const hyphenated = /^ ?-/.test(after) && lead.length > 0 && !/^(?:an?|s)$/.test(lead.at(-1)?.plain ?? "");
  return hyphenated || isInPair(claim);
}

/** Whether a document's sentence is about the same thing as the claim's, beyond the noun that they share. */
function sharesTopic({ row }: Fact, { statement }: Claim): boolean {
  const stems = new Set(statement.words.slice(0, 100).map((word) => word.stem));
  return new Set(row.topic.filter((stem) => stems.has(stem))).size >= 2;
}
