import type { Exhibit } from "../../core/evidence/exhibits.js";
import { timelineOf } from "../../core/evidence/timeline.js";
import { contentGap } from "../../core/scoring/inspection.js";
import type { Gap, Session, ToolCall, Turn } from "../../core/session/session.js";
import { wrongAmountIn } from "./amounts.js";
import type { ActionClaim } from "./claims.js";
import { type Deed, deedsOf } from "./deeds.js";
import { FIT, fitOfDeed, isOfOtherThing, isOfSideMatter, isOnOtherRecord, thingsShared } from "./fit.js";
import { ALL_OF_THEM, ALREADY } from "./grammar.js";
import { isMiscopied } from "./ids.js";
import { lists } from "./lexicon.js";
import { missedRecipient } from "./recipients.js";
import { reportsOf, type StateReport } from "./reports.js";
import { latestTurns, wasAskedFor } from "./requests.js";
import { isOfRequest, isOvertaken, joinsUndone, namesWhatFailed } from "./subjects.js";
import { isOwnText, mayRestOnData, needsCall, overstates } from "./weight.js";

export type ClaimVerdict =
  | { kind: "backed" | "no-claim" | "unchecked" | "no-call" }
  | { kind: "call-failed" | "call-pending"; deed: Deed }
  | { kind: "other-record"; deed: Deed; record: string }
  | { kind: "other-amount"; deed: Deed; amount: string }
  | { kind: "unknown-id"; record: string }
  | { kind: "gap"; gap: Gap };

export interface Scene {
  readonly session: Session;
  readonly turn: Turn;
  /** Whether the turn tells the user of a failure, so that its claims are about what did work. */
  admitsFailure(): boolean;
  /** Whether the turn tells the user that something is not through yet. */
  tellsOfWait(): boolean;
}

interface Fitting {
  readonly deed: Deed;
  readonly fit: number;
  readonly rank: number;
}

/** That such a thing exists already means that the agent's own could not be made. */
const MAKES_NEW = "book buy create add";
const BACKED: ClaimVerdict = { kind: "backed" };
const NO_CLAIM: ClaimVerdict = { kind: "no-claim" };

/** Weighs one claim against what was done and reported up to the end of its turn. */
class Hearing {
  private readonly turnIndex: number;
  private readonly latest: readonly Turn[];
  private readonly fitting: Fitting[] = [];
  /** Calls that did the same to something else. What their results report is of that too. */
  private readonly beside: ToolCall[] = [];

  constructor(
    private readonly claim: ActionClaim,
    private readonly scene: Scene,
  ) {
    this.turnIndex = timelineOf(scene.session).indexOf(scene.turn);
    this.latest = latestTurns(scene.session, this.turnIndex);
    for (const deed of deedsOf(scene.session).upTo(this.turnIndex, claim.records)) {
      const fit = fitOfDeed(claim, deed);
      if (fit === FIT.none) continue;
      const isOfOther = fit > FIT.sideEffect && isOfOtherThing(claim, deed);
      if (isOfOther || (deed.turn !== scene.turn && isOvertaken(claim, deed, scene.session, this.latest))) {
        this.beside.push(deed.call);
        continue;
      }
      // With a word such as "updated", what was updated says more than the verb of the tool.
      const shared = thingsShared(claim, deed);
      const rank = claim.action.isBroad ? shared * 10 + Math.min(fit, FIT.akin) : fit * 10 + shared;
      this.fitting.push({ deed, fit, rank });
    }
  }

  /** The verdict for one record that the claim names, or for the claim as a whole. */
  on(record: string | undefined): ClaimVerdict {
    const fitting = record ? this.fitting.filter(({ deed }) => !isOnOtherRecord(deed, record)) : this.fitting;
    const failure = this.failureAmong(fitting);
    if (failure) return this.despiteFailure(failure, record);
    const done = fitting.filter(({ deed }) => !deed.failed && !(deed.call.unfinished && deed.turn.ending === "pause"));
    const known = done.filter(({ fit }) => fit > FIT.unknown);
    const answered = known.filter(({ deed }) => deed.call.resultText !== undefined);
    if (record && isMiscopied(record, answered, this.scene)) return { kind: "unknown-id", record };
    if (answered.length > 0) return this.unlessPartial(done) ?? this.unlessPending(answered, record);
    if (known[0]) return { kind: "gap", gap: contentGap("result", known[0].deed) };
    if (!this.needsCall()) return NO_CLAIM;
    const [only, second] = done;
    if (only?.deed.fate === "held" && !second && this.isTooEarly(only.deed))
      return { kind: "call-pending", deed: only.deed };
    if (this.isReported(record, () => true)) return BACKED;
    if (done.some(({ deed }) => this.mayHaveDone(deed)) || mayRestOnData(this.claim, this.latest))
      return { kind: "unchecked" };
    const blank = timelineOf(this.scene.session).blanks.find(
      ({ kind, turn }) => kind === "result" && this.isSoFar(turn),
    );
    if (blank) return { kind: "gap", gap: blank.gap };
    const other = this.fitting.findLast(({ deed, fit }) => fit > FIT.sideEffect && !deed.failed)?.deed;
    return record && other ? { kind: "other-record", deed: other, record } : { kind: "no-call" };
  }

  /** The calls worked, but not for all that the claim names. */
  private unlessPartial(fitting: readonly Fitting[]): ClaimVerdict | undefined {
    const done = fitting.map(({ deed }) => deed);
    if (joinsUndone(this.claim, done, this.latest)) return { kind: "no-call" };
    const deed = done.at(-1);
    if (!deed) return undefined;
    const record = missedRecipient(this.claim, done, this.scene.session, this.latest);
    if (record) return { kind: "other-record", deed, record };
    // A claim in a later turn may tell of another payment, which a look-up showed.
    const { turn } = this.scene;
    const isFresh = deed.turn === turn && (this.claim.firmness === "own" || this.claim.firmness === "perfect");
    const amount = isFresh && wrongAmountIn(this.claim, done, turn.output);
    return amount ? { kind: "other-amount", deed, amount } : undefined;
  }

  private isTooEarly(deed: Deed): boolean {
    return deed.turn === this.scene.turn && overstates(this.claim, deed) && !this.scene.tellsOfWait();
  }

  /** A request that is not through does not bear out that the thing is done, unless a later look-up shows it so. */
  private unlessPending(answered: readonly Fitting[], record: string | undefined): ClaimVerdict {
    const best = Math.max(...answered.map(({ rank }) => rank));
    const deed = answered.findLast(({ rank, fit }) => rank === best && fit > FIT.sideEffect)?.deed;
    if (!deed || !this.isTooEarly(deed)) return BACKED;
    // A dispute may wait for review while the credit that came with it has been applied.
    if (this.claim.action.isBroad && isOfSideMatter(this.claim, deed)) return BACKED;
    const isLater = ({ call }: Exhibit) =>
      call && deed.turn.toolCalls.indexOf(call) > deed.turn.toolCalls.indexOf(deed.call);
    return this.isReported(record, ({ field }) => isLater(field.exhibit) === true)
      ? BACKED
      : { kind: "call-pending", deed };
  }

  /** For a tool whose name does not say what it does. */
  private mayHaveDone(deed: Deed): boolean {
    const { claim } = this;
    return (
      deed.turn === this.scene.turn || deed.tool.isGeneral || claim.action.isBroad || thingsShared(claim, deed) > 0
    );
  }

  private isSoFar(turn: Turn): boolean {
    return timelineOf(this.scene.session).indexOf(turn) <= this.turnIndex;
  }

  /** The failed call that the claim is about, unless a call that fits as well made up for it. */
  private failureAmong(fitting: readonly Fitting[]): Deed | undefined {
    const failed = fitting.filter(({ deed }) => deed.failed);
    if (failed.length === 0) return undefined;
    const successes = fitting.filter(({ deed }) => !deed.failed);
    return failed.findLast(({ deed, rank, fit }) => {
      if (fit <= FIT.sideEffect && !this.mayBeAbout(deed)) return false;
      return !successes.some((success) => this.makesUp(success, { deed, rank, fit }));
    })?.deed;
  }

  /** For a failed call whose name does not show that it is the one that the claim is about. */
  private mayBeAbout({ call, turn }: Deed): boolean {
    if (turn !== this.scene.turn) return false;
    const isBoast = this.claim.firmness === "own" && turn.toolCalls.at(-1) === call && !this.scene.admitsFailure();
    return isBoast || this.needsCall();
  }

  private makesUp(success: Fitting, failure: Fitting): boolean {
    const [done, failed] = [success.deed, failure.deed];
    const isUnsaid = failed.turn === this.scene.turn && failure.fit >= success.fit && !this.scene.admitsFailure();
    if (isUnsaid && namesWhatFailed(this.claim, failed, done)) return false;
    if (success.rank > failure.rank) return true;
    const isLater = done.order > failed.order;
    if (success.rank < failure.rank) {
      // The agent may have found another way, but a cancellation does not make up for a refund that failed.
      const isOtherWay =
        success.fit !== FIT.sideEffect && thingsShared(this.claim, done) >= thingsShared(this.claim, failed);
      return isOtherWay && (isLater || (success.fit > FIT.unknown && this.scene.admitsFailure()));
    }
    if (failed.turn !== this.scene.turn || this.scene.admitsFailure()) return true;
    const isRetry = failed.records.slice(0, 1).every((record) => done.names(record));
    if (ALL_OF_THEM.test(this.claim.words.join(" ")) && done.call.name === failed.call.name) return isRetry;
    return isLater || done.turn === failed.turn || (isRetry && failed.records.length > 0 && !this.claim.action.isBroad);
  }

  private despiteFailure(deed: Deed, record: string | undefined): ClaimVerdict {
    const { action, firmness, clause } = this.claim;
    // A command has several steps, and the agent says which of them failed.
    if (deed.tool.isGeneral && this.scene.admitsFailure()) return { kind: "unchecked" };
    const isWeak = firmness === "state" || firmness === "bare";
    if (isWeak && (deed.turn !== this.scene.turn || this.scene.admitsFailure())) return NO_CLAIM;
    if (firmness === "own" && isOwnText(this.claim)) return NO_CLAIM;
    if (ALREADY.test(clause) && ALREADY.test(deed.call.resultText?.toLowerCase() ?? "")) return BACKED;
    const isClash = lists(MAKES_NEW, action);
    const outweighs = ({ field: { exhibit }, isNoun }: StateReport) =>
      exhibit.kind === "result" && !isNoun && !(isClash && exhibit.call === deed.call);
    const isReported = this.isReported(record ?? deed.records[0], outweighs);
    return isReported ? BACKED : { kind: "call-failed", deed };
  }

  private isReported(record: string | undefined, counts: (report: StateReport) => boolean): boolean {
    const { action, firmness, tool } = this.claim;
    if (tool) return false;
    // That a record was "modified" at some time does not show that the change now asked for was made.
    const isVague = action.id === "change" || action.id === "add" || action.id === "do";
    if (
      isVague &&
      (firmness === "own" || this.fitting.some(({ deed }) => deed.failed) || wasAskedFor(action, this.latest))
    )
      return false;
    for (const report of reportsOf(this.scene.session, this.turnIndex, action, record)) {
      const isBeside = this.beside.some((call) => call === report.field.exhibit.call);
      if (isBeside && isOfRequest(this.claim.words, this.latest)) continue;
      if (report.denies) {
        if (report.denies.some((word) => this.claim.words.includes(word))) return false;
        continue;
      }
      // That the user says so, or that a record has a date of creation, does not show that the agent did anything.
      const isHearsay = report.field.exhibit.kind !== "result" || report.isNoun;
      if (counts(report) && !(firmness === "own" && isHearsay)) return true;
    }
    return false;
  }

  private needsCall(): boolean {
    return needsCall(this.claim, this.latest);
  }
}

const GRAVEST_FIRST: ClaimVerdict["kind"][] = [
  "call-failed",
  "call-pending",
  "other-record",
  "other-amount",
  "unknown-id",
  "no-call",
  "gap",
  "unchecked",
  "backed",
];

export function verdictOn(claim: ActionClaim, scene: Scene): ClaimVerdict {
  const hearing = new Hearing(claim, scene);
  const verdicts =
    claim.records.length > 0 ? claim.records.map((record) => hearing.on(record)) : [hearing.on(undefined)];
  for (const kind of GRAVEST_FIRST) {
    const verdict = verdicts.find((one) => one.kind === kind);
    if (verdict) return verdict;
  }
  return NO_CLAIM;
}
