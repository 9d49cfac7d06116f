import { quote } from "../../core/pii/mask.js";
import { conclude, newInspection, unfinishedGap } from "../../core/scoring/inspection.js";
import { type Finding, notApplicable, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import type { Check } from "../../core/scoring/scorer.js";
import type { PlacedCall } from "../../core/session/call-order.js";
import { locate, placeCalls } from "../../core/session/call-order.js";
import { turnsOf } from "../../core/session/gaps.js";
import { anyToolMatcher } from "../../core/session/tool-names.js";
import { count, nameCall } from "../../core/text/format.js";
import { type Group, groupBy } from "../../core/values/group.js";
import { unrecovered } from "./failures.js";
import type { Settings } from "./index.js";
import { findRepeats } from "./repeats.js";

export function create(settings: Settings): Check<"SESSION" | "TRACE"> {
  const { checks, maxCalls = Infinity } = settings;
  const isIgnored = anyToolMatcher(settings.ignore);
  return quotingOnlyFaults((target) => {
    const placed = placeCalls(turnsOf(target));
    const calls = placed.calls.filter(({ call }) => !isIgnored(call.name));
    const inspection = newInspection();
    if (placed.gap) inspection.gaps.push(placed.gap);
    // The user may ask the same thing again, so nothing is compared across turns.
    const groups = [...groupBy(calls, ({ call, turnIndex }) => `${turnIndex} ${call.name}`).values()];

    if (checks.includes("repeats")) for (const group of groups) findRepeats(group, settings, inspection);
    if (checks.includes("failures")) {
      inspection.findings = inspection.findings.concat(findFailures(groups, settings));
      const unfinished = calls.find(({ call, turn }) => call.unfinished && turn.ending !== "pause");
      if (unfinished) inspection.gaps.push(unfinishedGap(unfinished.call));
    }
    const excess = calls[maxCalls];
    if (excess) {
      const message = `${nameCall(excess.call)} is the first over the limit: ${count(calls.length, "call")} of ${maxCalls} allowed`;
      inspection.findings.push({ code: "too-many-calls", message, ...locate(excess) });
    }
    const within = pass(`${count(calls.length, "tool call")} within the limits`);
    return conclude(inspection, calls.length > 0 ? within : notApplicable("no tool was called"));
  });
}

function findFailures(groups: Group<PlacedCall>[], { maxRetries, maxFailures }: Settings): Finding[] {
  const failures = groups.flatMap((group) => unrecovered(group, maxRetries));
  if (failures.length <= maxFailures) return [];
  return failures.map((failure) => ({
    code: "failed-call",
    message: `${nameCall(failure.call)} failed: ${quote(failure.call.error ?? "")}`,
    ...locate(failure),
    // The failure was seen, but the retry may be in the part that was not.
    inferred: maxRetries > 0,
  }));
}
