import { states } from "../../core/figures/compare.js";
import type { Figure } from "../../core/figures/find.js";
import type { Claim } from "./claims.js";
import { resultWritten } from "./derive.js";
import type { Fact } from "./facts.js";
import type { FactIndex } from "./ledger.js";
import { around, isInPair } from "./objections.js";
import { isReport } from "./scope.js";
import { fitsUnit } from "./support.js";
import type { ClaimRuling } from "./verify.js";
import { DISTANCING, PARTIAL } from "./vocabulary.js";
import { isCapitalised, isTicker } from "./words.js";

interface Setting {
  ledger: FactIndex;
  turn: number;
  /** Some of what this turn's tools and sources reported. */
  reported: Fact[];
  /** It is the one open figure of an answer that repeats nothing from them, so it stands as their result. */
  lone: boolean;
  /** The user asked for arithmetic. */
  asked: boolean;
}

const NEAR = 0.25;
const CERTAINTY = /^(?:sure|certain|confiden(?:t|ce)|segur[oa]|certeza|confianza|confianca)$/;

/** Too exact to be a figure of speech or common knowledge. */
export function isSpecific({ value, precision, scale }: Figure): boolean {
  return precision < 1 || scale > 1 || (Math.abs(value) > 100 && value % 100 !== 0);
}

export function isTemperature({ trail }: Claim): boolean {
  return /^(?:°|degrees|grados|graus)$/.test(trail[0]?.plain ?? "");
}

/** Decides whether a figure that nothing supports is wrong, unsupported, or none of the evidence's business. */
export function conclude(verdict: ClaimRuling, setting: Setting): void {
  const { claim, scope, objection } = verdict;
  const { reported, lone } = setting;
  const expected = scope.expected.find((fact) => fact.form !== "prose" || sharesTopic(fact, claim));
  const list = overcounted(claim, setting);
  const result = resultWritten(claim);
  if (result !== undefined && !states(claim.figure, result)) {
    Object.assign(verdict, { status: "wrong", result });
    return;
  }
  if (!list && !needsSupport(verdict, expected, setting)) {
    verdict.status = "unchecked";
    return;
  }
  const ofSubject = () => scope.facts.filter((fact) => isReport(fact) && fitsUnit(claim.figure, fact));
  verdict.fact =
    objection?.actual ??
    (expected?.form === "cell" ? (closest(scope.expected, claim) ?? expected) : expected) ??
    list ??
    (objection ? undefined : closest(ofSubject(), claim)) ??
    (lone && reported.length === 1 ? reported[0] : undefined);
  if (objection?.actual || (scope.tight && expected && expected.form !== "prose")) verdict.status = "wrong";
}

/** The value that the figure most likely garbles, if any is near it. */
function closest(facts: Fact[], { figure }: Claim): Fact | undefined {
  let [best, least]: [Fact | undefined, number] = [undefined, NEAR];
  for (const fact of facts) {
    const distance = Math.abs(Math.abs(fact.value / figure.value) - 1);
    if (distance < least) [best, least] = [fact, distance];
  }
  return best;
}

function needsSupport({ claim, scope, objection }: ClaimRuling, expected: Fact | undefined, setting: Setting): boolean {
  const { figure, lead, trail } = claim;
  const { reported, lone, asked, turn } = setting;
  // How sure the agent is, is its own to say.
  if (!expected && [...lead.slice(-3), ...trail.slice(0, 1)].some((word) => CERTAINTY.test(word.plain))) return false;
  if (figure.unit !== "plain") return true;
  const aboutResults = reported.length > 0 && (lone || scope.subject.length > 0 || scope.operations.size > 0);
  if (isSpecific(figure)) return Boolean(objection ?? expected) || (aboutResults && !isInName(claim));
  if (isTemperature(claim) && aboutResults && scope.subject.length > 0) return true;
  if (lone && !figure.spelled && (asked || reported.length === 1) && !trail[0]?.content && !isInName(claim))
    return true;
  // "You can return it within 60 days" supposes nothing about the days.
  const isTerm = (fact: Fact) => fact.duration === figure.duration && sharesTopic(fact, claim);
  if (figure.duration && !objection && scope.tight && scope.expected.some(isTerm))
    return !DISTANCING.test(around(claim, 0));
  const contradicted =
    (scope.tight && expected !== undefined) || (objection !== undefined && objection.code !== "wrong-entity");
  const dated = scope.subject.length === 0 && expected?.row.origin.turn !== turn && objection?.code !== "stale-figure";
  return contradicted && (expected?.form === "prose" || !(dated || isLoose(claim)));
}

function isLoose(claim: Claim): boolean {
  const text = around(claim, 0);
  return namesKind(claim) || PARTIAL.test(text.slice(-30)) || DISTANCING.test(text.slice(-40));
}

/** "Boeing 737", "365 Copilot". */
function isInName({ figure, lead, trail, statement }: Claim): boolean {
  const [before, after] = [lead.at(-1), trail[0]];
  const follows =
    before &&
    before !== statement.words[0] &&
    before.end + 1 === figure.start &&
    isCapitalised(before) &&
    !isTicker(before.written);
  return figure.precision === 1 && Boolean(follows || (after && /^[A-ZÀ-Ý][a-zà-ÿ]/.test(after.written)));
}

/** The list of which the answer counts more than this turn returned. Fewer may be a part of it. */
function overcounted(claim: Claim, { ledger, turn }: Setting): Fact | undefined {
  const { figure, trail } = claim;
  const fields = figure.unit === "plain" ? (ledger.fieldsByTerm.get(trail[0]?.term ?? "") ?? []) : [];
  const facts = fields.slice(-5).flatMap((field) => field.facts.slice(-50));
  const lists = facts.filter(
    ({ unit, incidental, row: { origin } }) =>
      unit === "count" && incidental && origin.turn === turn && origin.kind === "result",
  );
  // Lines with quantities hold more items than there are lines.
  const comparable = lists.length === 1 && !ledger.fieldsByTerm.has("quantity") && !isLoose(claim);
  return comparable ? lists.find((list) => list.value < figure.value) : undefined;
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
