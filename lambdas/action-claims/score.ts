import { quote } from "../../core/pii/mask.js";
import { conclude, newInspection } from "../../core/scoring/inspection.js";
import { type Finding, notApplicable, pass } from "../../core/scoring/outcome.js";
import type { Check } from "../../core/scoring/scorer.js";
import { locate } from "../../core/session/call-order.js";
import { shownGap, statedIn } from "../../core/session/shown.js";
import { count, nameCall } from "../../core/text/format.js";
import { compilePattern } from "../../core/text/phrases.js";
import { claimsIn, type Wording } from "./claims.js";
import { ADMITS_FAILURE } from "./grammar.js";
import type { Settings } from "./index.js";
import { TELLS_OF_WAIT } from "./result.js";
import { ownVerbsOf } from "./tools.js";
import { type Verdict, verdictOn } from "./verdict.js";

export function wordingsOf({ claims }: Settings): Wording[] {
  return Object.entries(claims).flatMap(([tool, sources]) =>
    sources.map((source) => ({ tool, pattern: compilePattern(source, "gi") })),
  );
}

export function create(settings: Settings): Check<"TRACE"> {
  const wordings = wordingsOf(settings);
  return ({ session, turn }) => {
    const inspection = newInspection();
    const gap = shownGap(turn);
    if (gap) inspection.gaps.push(gap);
    const shown = statedIn(turn);
    let admits: boolean | undefined;
    const admitsFailure = () => {
      admits ??= shown.some(({ content }) => ADMITS_FAILURE.test(content.toLowerCase().replaceAll("’", "'")));
      return admits;
    };
    const tellsOfWait = () => shown.some(({ content }) => TELLS_OF_WAIT.test(content));
    const own = ownVerbsOf(turn);
    const tally = { backed: 0, unchecked: 0 };
    for (const { content, name, place } of shown) {
      for (const claim of claimsIn(content, wordings, own)) {
        const verdict = verdictOn(claim, { session, turn, admitsFailure, tellsOfWait });
        if (verdict.kind === "backed" || verdict.kind === "unchecked") tally[verdict.kind]++;
        else if (verdict.kind === "gap") inspection.gaps.push(verdict.gap);
        else if (verdict.kind !== "no-claim") {
          const { start, end } = claim;
          const { problem, ...cause } = causeOf(verdict, claim.tool);
          const message = `${name} says "${quote(content.slice(start, end))}", but ${problem}`;
          const type = claim.tool ?? claim.action.id;
          inspection.findings.push({
            code: verdict.kind,
            message,
            type,
            traceId: turn.traceId,
            text: place,
            start,
            end,
            ...cause,
          });
        }
      }
    }
    const left =
      tally.unchecked > 0
        ? `${count(tally.unchecked, "claim")} left unchecked, since neither the tools' names nor their results tell`
        : "";
    if (tally.backed === 0) return conclude(inspection, notApplicable(left || "the turn claims no action"));
    const backed = `${count(tally.backed, "claim is", "claims are")} borne out by a call or a result`;
    return conclude(inspection, pass(left ? `${backed}; ${left}` : backed));
  };
}

function causeOf(
  verdict: Verdict,
  tool: string | undefined,
): { problem: string } & Pick<Finding, "evidence" | "inferred"> {
  if (verdict.kind === "call-failed" || verdict.kind === "call-pending") {
    const { call } = verdict.deed;
    const fate = verdict.kind === "call-failed" ? "failed" : "has not gone through yet";
    const problem = `${nameCall(call)} ${fate}: ${quote(call.error ?? call.resultText ?? "")}`;
    return { problem, evidence: { ...locate(verdict.deed), text: "result" } };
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
