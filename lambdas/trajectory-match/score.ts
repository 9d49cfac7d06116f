import { contentGap, unfinishedGap } from "../../core/scoring/inspection.js";
import { cannotEvaluate, type Finding, fail, notApplicable, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import { despite } from "../../core/scoring/partial.js";
import type { Check } from "../../core/scoring/scorer.js";
import { compareBy, locate, orderGap, type PlacedCall, placeCalls, succeeded } from "../../core/session/call-order.js";
import type { Gap, ToolCall } from "../../core/session/session.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { count, nameCall } from "../../core/text/format.js";
import type { Settings } from "./index.js";
import { selection } from "./only.js";
import { pairInAnyOrder, pairInOrder, successorsOf } from "./pairing.js";
import { describeDifference, differences, type ExpectedStep, stepsOf } from "./steps.js";

const MANNER = { exact: "in order, and no other", "in-order": "in order", "any-order": "in some order" };

/** A framework starts the calls of one batch within this time of each other. */
const TOGETHER_MS = 10;

export function create({ mode, expected: fixed, only, countFailed }: Settings): Check<"SESSION"> {
  const counts = countFailed ? ({ call }: PlacedCall) => !call.unfinished : succeeded;
  const selected = selection(only);
  return quotingOnlyFaults(({ session }) => {
    const expected = fixed ?? session.expected?.trajectory;
    if (!expected) return notApplicable("the session has no expected trajectory");
    const placed = placeCalls(session.turns);
    const attempts = placed.calls.filter(selected.hasCall).sort((a, b) => compareBy("start", a, b));
    const calls = only ? attempts.filter(counts) : attempts;
    // A write that was requested and not seen to end may have gone through.
    const open = only && attempts.find(({ call }) => call.unfinished);
    const gap = placed.gap ?? (open && unfinishedGap(open.call));
    const steps = stepsOf(
      expected.filter(selected.hasEntry),
      calls,
      counts,
      mode === "any-order" && only !== undefined,
    );
    const { missing, owners } = pairInAnyOrder(steps);
    const unreadable = missing[0]?.unreadable;
    if (unreadable && missing.every((step) => step.unreadable)) {
      const { code, message } = contentGap("arguments", unreadable);
      return cannotEvaluate(code, message);
    }

    const spare = calls.filter((_, index) => !owners.has(index));
    let findings = missing.map((step): Finding => ({ ...missingCall(step, calls, spare), tool: step.tool }));
    // An empty list would hold for any session, so it means that no tool is to be called.
    if (mode === "exact" || only || steps.length === 0) findings = findings.concat(spare.map(unexpectedCall));
    if (findings.length > 0) return despite(gap, fail(findings));
    const ordered = mode !== "any-order" && steps.length > 1;
    if (ordered) findings = misordered(steps, calls, mode === "in-order");
    const outcome = findings.length > 0 ? fail(findings) : pass(describeMatch(steps.length, { mode, only }));
    return despite(gap ?? (ordered ? unordered(calls) : undefined), outcome);
  });
}

function describeMatch(expected: number, { mode, only }: Pick<Settings, "mode" | "only">): string {
  if (expected > 0) return `made ${count(expected, "expected call")} ${MANNER[mode]}`;
  return only ? `made no successful call of ${only.join(" or ")}` : "called no tool";
}

/** Of the calls that stand for no step, the one of the step's tool whose arguments differ least. */
function nearestTo({ tool, wanted }: ExpectedStep, spare: readonly PlacedCall[]) {
  const matches = toolMatcher(tool);
  return spare
    .filter(({ call }) => wanted && call.arguments !== undefined && matches(call.name))
    .map((placed) => ({ placed, differing: differences(placed.call.arguments, wanted) }))
    .sort((a, b) => a.differing.length - b.differing.length)[0];
}

function missingCall(step: ExpectedStep, calls: readonly PlacedCall[], spare: readonly PlacedCall[]): Finding {
  const { label, attempts, candidates } = step;
  const tried = candidates.length === 0 ? calls[attempts[0] ?? -1] : undefined;
  const { placed, differing: [first] = [] } = (tried ? undefined : nearestTo(step, spare)) ?? {};
  if (placed && first) {
    const message = `${nameCall(placed.call)} has ${describeDifference(first)}`;
    return { code: "missing-call", message, ...locate(placed), text: "arguments", path: first.path, inferred: true };
  }
  if (!tried) {
    const message = `${label} was ${candidates.length > 0 ? "called too few times" : "not called"}`;
    return { code: "missing-call", message, inferred: true };
  }
  const message = `${label} never succeeded: ${nameCall(tried.call)} ${tried.call.unfinished ? "did not finish" : "failed"}`;
  return { code: "missing-call", message, ...locate(tried), inferred: true };
}

function unexpectedCall(placed: PlacedCall): Finding {
  const what = placed.call.error === undefined ? "was not expected" : "failed, and was not expected to";
  return { code: "unexpected-call", message: `${nameCall(placed.call)} ${what}`, ...locate(placed) };
}

function misordered(steps: readonly ExpectedStep[], calls: readonly PlacedCall[], awaits: boolean): Finding[] {
  const successors = successorsOf(calls);
  const chosen = pairInOrder(steps, successors);
  const findings: Finding[] = [];
  const judged = new Set<number>();
  const paired = new Set(chosen);
  let latest = -1;
  for (const [position, step] of steps.slice(0, chosen.length + 1).entries()) {
    const stuck = position === chosen.length;
    const awaited = calls[latest];
    // Trade, verify, trade holds the list [verify, trade], but the first trade ran unverified.
    for (const index of stuck || steps.indexOf(step) === position ? step.attempts : []) {
      const placed = calls[index];
      const early = !paired.has(index) && (stuck || !judged.has(index)) && (successors[index] ?? 0) <= latest;
      judged.add(index);
      if (!early || !placed || !awaited) continue;
      const message = `${nameCall(placed.call)} ran before ${nameCall(awaited.call)}, and was expected after it`;
      findings.push({ code: "out-of-order", message, ...locate(placed), inferred: true });
    }
    if (stuck && findings.length === 0) {
      const message = `no call of ${step.label} is left for position ${position + 1} of the expected list`;
      findings.push({ code: "out-of-order", message, inferred: true });
    }
    const [first, second] = [calls[chosen[position - 1] ?? -1], calls[chosen[position] ?? -1]];
    if (awaits && first && second && overtook(second.call, first.call)) {
      const message = `${nameCall(second.call)} finished before ${nameCall(first.call)} returned, and was expected after it`;
      findings.push({ code: "out-of-order", message, ...locate(second), inferred: true });
    }
    latest = Math.max(latest, chosen[position] ?? -1);
  }
  return findings;
}

/** Calls of one model message may end in any order, and a sub-agent's calls end inside the call that started it. */
function overtook(call: ToolCall, awaited: ToolCall): boolean {
  if (call.agent !== awaited.agent || call.name === awaited.name) return false;
  if (call.step !== undefined && call.step === awaited.step) return false;
  const after = (a = Number.NaN, b = Number.NaN) => a - b >= TOGETHER_MS;
  return after(call.start, awaited.start) && after(awaited.end, call.end);
}

/** Neighbours in a turn that share neither times nor steps would otherwise count as parallel, and match in any order. */
function unordered(calls: readonly PlacedCall[]): Gap | undefined {
  for (const [index, placed] of calls.entries()) {
    const next = calls[index + 1];
    if (next?.turn !== placed.turn) continue;
    const shared = (key: "start" | "step") => placed.call[key] !== undefined && next.call[key] !== undefined;
    if (!shared("start") && !shared("step")) return orderGap(placed, next);
  }
  return undefined;
}
