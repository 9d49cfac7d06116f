import { quote } from "../../core/pii/mask.js";
import { conclude, contentGap, newInspection } from "../../core/scoring/inspection.js";
import { cannotEvaluate, notApplicable, pass } from "../../core/scoring/outcome.js";
import type { Check } from "../../core/scoring/scorer.js";
import { locate } from "../../core/session/call-order.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { showDuration } from "../../core/text/duration.js";
import { count, nameCall } from "../../core/text/format.js";
import { pathKeys, valuesAt } from "../../core/values/value-path.js";
import type { Settings } from "./index.js";
import { offsetIn, type Period, readTimestamp } from "./timestamp.js";

/** Two machines' clocks may differ by this much. Further ahead, the field is no time of retrieval, or its zone is wrong. */
const CLOCK_SKEW_MS = 60_000;

export function create({ tools }: Settings): Check<"TOOL_CALL"> {
  const limits = Object.entries(tools).flatMap(([name, { path, maxAge, timeZone }]) => {
    const shared = { matches: toolMatcher(name), maxAge, offset: timeZone ? offsetIn(timeZone) : undefined };
    return [path].flat().map((one) => ({ ...shared, keys: pathKeys(one) }));
  });

  return ({ call, turn }) => {
    const own = limits.filter(({ matches }) => matches(call.name));
    if (own.length === 0) return notApplicable(`${call.name} has no age limit`);
    if (call.error !== undefined) return notApplicable(`${nameCall(call)} failed, so it retrieved nothing`);
    if (call.result === undefined) {
      const gap = contentGap("result", { call, turn });
      return cannotEvaluate(gap.code, gap.message);
    }
    // A call without times of its own began at some point in its turn.
    const [from, to] = [call.start ?? turn.start, call.start ?? turn.end];
    if (from === undefined || to === undefined) {
      return cannotEvaluate("TIMES_NOT_OBSERVED", `the time of ${nameCall(call)} was not observed`);
    }

    const inspection = newInspection();
    let checked = 0;
    let oldest = 0;
    for (const { keys, maxAge, offset } of own) {
      for (const { path, value } of valuesAt(call.result, keys)) {
        checked++;
        const verdict = judge(value, readTimestamp(value, offset), { from, to, end: call.end ?? to }, maxAge);
        if (typeof verdict === "number") oldest = Math.max(oldest, verdict);
        else if (verdict.code === "stale" || inspection.gaps.length === 0) {
          const shown = value === undefined ? path : `${path}: ${JSON.stringify(value)}`;
          const message = `in the result of ${nameCall(call)}, ${quote(shown)} ${verdict.problem}`;
          if (verdict.code !== "stale") inspection.gaps.push({ code: verdict.code, message });
          else inspection.findings.push({ code: "stale", message, path, text: "result", ...locate({ call, turn }) });
        }
      }
    }
    if (checked === 0) return notApplicable(`${nameCall(call)} returned no items`);
    const age = checked === 1 ? "the data" : `the oldest of ${count(checked, "timestamp")}`;
    return conclude(inspection, pass(`${age} was ${showDuration(oldest)} old`));
  };
}

/** The age of a fresh value, or what is wrong with it. */
function judge(
  value: unknown,
  period: Period | string,
  call: { from: number; to: number; end: number },
  maxAge: number,
): number | { code: string; problem: string } {
  if (value === undefined || value === null) return { code: "TIMESTAMP_MISSING", problem: "holds no timestamp" };
  if (typeof period === "string") return { code: "TIMESTAMP_AMBIGUOUS", problem: period };
  const [earliest, latest] = period;
  if (earliest > call.end + CLOCK_SKEW_MS) {
    return { code: "TIMESTAMP_IN_FUTURE", problem: `is ${showDuration(earliest - call.end)} after the call` };
  }
  const [least, most] = [call.from - latest, call.to - earliest];
  if (most <= maxAge) return most;
  const limit = `the limit of ${showDuration(maxAge)}`;
  if (least > maxAge) return { code: "stale", problem: `was ${showDuration(least)} old, over ${limit}` };
  return { code: "TIMESTAMP_AMBIGUOUS", problem: `may have been either side of ${limit}; the times are too coarse` };
}
