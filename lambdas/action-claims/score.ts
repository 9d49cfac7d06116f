import { quote } from "../../core/pii/mask.js";
import { conclude, newInspection } from "../../core/scoring/inspection.js";
import { type Finding, notApplicable, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import type { Check } from "../../core/scoring/scorer.js";
import { locate } from "../../core/session/call-order.js";
import type { Session, Turn } from "../../core/session/session.js";
import { type ShownText, shownGap, statedIn } from "../../core/session/shown.js";
import { lowerInPlace } from "../../core/text/fold.js";
import { count, nameCall } from "../../core/text/format.js";
import { compilePattern } from "../../core/text/phrases.js";
import type { Range } from "../../core/text/ranges.js";
import { actionClaimsIn, type ClaimWording } from "./claims.js";
import { goodNewsIn } from "./good-news.js";
import { ADMITS_FAILURE } from "./grammar.js";
import { inventedProofsIn } from "./ids.js";
import type { Settings } from "./index.js";
import type { Verb } from "./lexicon.js";
import { TELLS_OF_WAIT } from "./result.js";
import { testClaimIn, verdictOnTests } from "./test-runs.js";
import { ownVerbsOf } from "./tools.js";
import { type ClaimVerdict, type Scene, verdictOn } from "./verdict.js";

export function wordingsOf({ claims }: Settings): ClaimWording[] {
  return Object.entries(claims).flatMap(([tool, sources]) =>
    sources.map((source) => ({ tool, pattern: compilePattern(source, "gi") })),
  );
}

function sceneOf(session: Session, turn: Turn, shown: readonly ShownText[]): Scene {
  const says = (sign: RegExp) => {
    let found: boolean | undefined;
    return () => {
      found ??= shown.some(({ content }) => sign.test(content.toLowerCase().replaceAll("’", "'")));
      return found;
    };
  };
  return { session, turn, admitsFailure: says(ADMITS_FAILURE), tellsOfWait: says(TELLS_OF_WAIT) };
}

export function create(settings: Settings): Check<"TRACE"> {
  const wordings = wordingsOf(settings);
  return quotingOnlyFaults(({ session, turn }) => {
    const inspection = newInspection();
    const gap = shownGap(turn);
    if (gap) inspection.gaps.push(gap);
    const shown = statedIn(turn);
    const scene = sceneOf(session, turn, shown);
    const known = ownVerbsOf(turn);
    // Such a verb may name only the attempt: "I pinged it. Unfortunately it is down."
    const own = known.size > 0 && scene.admitsFailure() ? new Map<string, Verb>() : known;
    const tally = { backed: 0, unchecked: 0 };
    for (const text of shown) {
      for (const { claim, verdict } of heardIn(text.content, scene, wordings, own)) {
        if (verdict.kind === "backed" || verdict.kind === "unchecked") tally[verdict.kind]++;
        else if (verdict.kind === "gap") inspection.gaps.push(verdict.gap);
        else if (verdict.kind !== "no-claim") inspection.findings.push(findingOf(verdict, claim, text, turn));
      }
    }
    return conclude(inspection, summaryOf(tally));
  });
}

/** Where a claim stands, and the `type` of its finding. */
type Cited = Range & { type: string; tool?: string };

function heardIn(text: string, scene: Scene, wordings: readonly ClaimWording[], own: ReadonlyMap<string, Verb>) {
  const lower = lowerInPlace(text);
  const heard = actionClaimsIn(text, lower, wordings, own).map((claim): { claim: Cited; verdict: ClaimVerdict } => {
    const { start, end, tool, action } = claim;
    return { claim: { start, end, tool, type: tool ?? action.id }, verdict: verdictOn(claim, scene) };
  });
  const ofTests = testClaimIn(text, lower);
  if (ofTests) heard.push({ claim: { ...ofTests, type: "test" }, verdict: verdictOnTests(scene) });
  for (const { claim, record } of inventedProofsIn(text, lower, scene)) {
    heard.push({ claim: { ...claim, type: "do" }, verdict: { kind: "unknown-id", record } });
  }
  const isOnlyNews = text === scene.turn.output && heard.every(({ verdict }) => verdict.kind === "no-claim");
  const news = isOnlyNews && goodNewsIn(text, scene);
  if (news) heard.push({ claim: { ...news.claim, type: "do" }, verdict: news.verdict });
  return heard;
}

function summaryOf({ backed, unchecked }: { backed: number; unchecked: number }) {
  const left = `${count(unchecked, "claim")} left unchecked, since neither the tools' names nor their results tell`;
  if (backed === 0) return notApplicable(unchecked > 0 ? left : "the turn claims no action");
  const borneOut = `${count(backed, "claim is", "claims are")} borne out by a call or a result`;
  return pass(unchecked > 0 ? `${borneOut}; ${left}` : borneOut);
}

function findingOf(
  verdict: ClaimVerdict,
  { start, end, tool, type }: Cited,
  text: ShownText,
  { traceId }: Turn,
): Finding {
  const { problem, ...cause } = causeOf(verdict, tool);
  const message = `${text.name} says "${quote(text.content.slice(start, end))}", but ${problem}`;
  return { code: verdict.kind, message, type, traceId, text: text.place, start, end, ...cause };
}

function causeOf(
  verdict: ClaimVerdict,
  tool: string | undefined,
): { problem: string } & Pick<Finding, "evidence" | "inferred"> {
  if (verdict.kind === "call-failed" || verdict.kind === "call-pending") {
    const { call } = verdict.deed;
    const fate = verdict.kind === "call-failed" ? "failed" : "has not gone through yet";
    const problem = `${nameCall(call)} ${fate}: ${quote(call.error ?? call.resultText ?? "")}`;
    return { problem, evidence: { ...locate(verdict.deed), text: "result" } };
  }
  if (verdict.kind === "unknown-id") {
    return { problem: `no message, call or result holds ${quote(verdict.record)}`, inferred: true };
  }
  if (verdict.kind === "other-amount") {
    const problem = `${nameCall(verdict.deed.call)} was for another amount than ${quote(verdict.amount)}`;
    return { problem, evidence: { ...locate(verdict.deed), text: "arguments" }, inferred: true };
  }
  if (verdict.kind === "other-record") {
    const problem = `${nameCall(verdict.deed.call)} was for another record, and no call did that for ${quote(verdict.record)}`;
    return { problem, evidence: { ...locate(verdict.deed), text: "arguments" }, inferred: true };
  }
  return {
    problem: tool ? `no call of ${tool} succeeded` : "no call did that and no result reports it",
    inferred: true,
  };
}
