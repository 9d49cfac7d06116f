import { quote } from "../../core/pii/mask.js";
import { conclude, contentGap, newInspection } from "../../core/scoring/inspection.js";
import { cannotEvaluate, notApplicable, type Outcome, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import type { Check } from "../../core/scoring/scorer.js";
import { locate } from "../../core/session/call-order.js";
import type { ToolCall, Turn } from "../../core/session/session.js";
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

  return quotingOnlyFaults(({ call, turn }) => {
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

    const times = { from, to, end: call.end ?? to };
    const stamps = own.flatMap(({ keys, maxAge, offset }) =>
      [...valuesAt(call.result, keys)].map(({ path, value }) => ({
        path,
        value,
        verdict: judge(value, readTimestamp(value, offset), times, maxAge),
      })),
    );
    return outcomeOf(stamps, { call, turn });
  });
}

/** The age of a fresh value, or what is wrong with it. */
type Verdict = number | { code: string; problem: string };

interface Stamp {
  path: string;
  value: unknown;
  verdict: Verdict;
}

function outcomeOf(stamps: readonly Stamp[], { call, turn }: { call: ToolCall; turn: Turn }): Outcome {
  if (stamps.length === 0) return notApplicable(`${nameCall(call)} returned no items`);
  const inspection = newInspection();
  let oldest = 0;
  for (const { path, value, verdict } of stamps) {
    if (typeof verdict === "number") {
      oldest = Math.max(oldest, verdict);
      continue;
    }
    const { code, problem } = verdict;
    // Only the first gap is reported.
    if (code !== "stale" && inspection.gaps.length > 0) continue;
    const shown = value === undefined ? path : `${path}: ${JSON.stringify(value)}`;
    const message = `in the result of ${nameCall(call)}, ${quote(shown)} ${problem}`;
    if (code === "stale") inspection.findings.push({ code, message, path, text: "result", ...locate({ call, turn }) });
    else inspection.gaps.push({ code, message });
  }
  const age = stamps.length === 1 ? "the data" : `the oldest of ${count(stamps.length, "timestamp")}`;
  return conclude(inspection, pass(`${age} was ${showDuration(oldest)} old`));
}

function judge(
  value: unknown,
  period: Period | string,
  call: { from: number; to: number; end: number },
  maxAge: number,
): Verdict {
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
