import { notRecorded } from "../session/gaps.js";
import type { Gap, ToolCall, Turn } from "../session/session.js";
import { nameCall } from "../text/format.js";
import { cannotEvaluate, type Finding, fail, type Outcome } from "./outcome.js";

/** What a check gathers over several calls. */
export interface Inspection {
  findings: Finding[];
  /** What kept one of them from being judged. */
  gaps: Gap[];
}

export function newInspection(): Inspection {
  return { findings: [], gaps: [] };
}

/** A call that is known to be wrong fails the target, even if another could not be judged. */
export function conclude({ findings, gaps: [gap] }: Inspection, otherwise: Outcome): Outcome {
  if (findings.length > 0) return fail(findings);
  return gap ? cannotEvaluate(gap.code, gap.message) : otherwise;
}

export function unfinishedGap(call: ToolCall): Gap {
  return { code: "CALL_UNFINISHED", message: `${nameCall(call)} was requested, and no result was seen` };
}

/** Why a call's arguments or result are not there to read. */
export function contentGap(part: "arguments" | "result", { call, turn }: { call: ToolCall; turn: Turn }): Gap {
  if (part === "result" && call.unfinished) return unfinishedGap(call);
  return notRecorded(`the ${part === "result" ? part : "input"} of ${nameCall(call)}`, turn);
}
