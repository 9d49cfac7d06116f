import type { Finding } from "../../core/scoring/outcome.js";
import type { Target } from "../../core/scoring/scorer.js";
import { turnIndexesOf } from "../../core/session/call-order.js";
import { notRecorded, turnsOf } from "../../core/session/gaps.js";
import type { Gap, Turn } from "../../core/session/session.js";
import { shownGap, shownIn } from "../../core/session/shown.js";
import { nameCall } from "../../core/text/format.js";
import { isObject } from "../../core/values/json.js";
import { pointerSegment } from "../../core/values/value-path.js";

/** A text that left the agent: for the user's eyes, or for a tool. */
export interface OutgoingText {
  turn: Turn;
  content: string;
  /** Starts a finding's message. */
  name: string;
  /** Where a match at this offset is. */
  placeOf(offset: number): Pick<Finding, "text" | "spanId" | "path">;
}

/** The JSON Pointer of each key and value, with the offset where it ends in `JSON.stringify(value)`. */
function pointersOf(value: unknown): { end: number; path: string }[] {
  const pointers: { end: number; path: string }[] = [];
  let end = 0;
  const visit = (item: unknown, path: string) => {
    if (!Array.isArray(item) && !isObject(item)) {
      end += (JSON.stringify(item) ?? "null").length;
      pointers.push({ end, path });
      return;
    }
    const entries = Object.entries(item).filter(([, child]) => Array.isArray(item) || child !== undefined);
    for (const [key, child] of entries) {
      const inner = path + pointerSegment(key);
      // The bracket or the comma, and then the key with its colon.
      end += 1 + (Array.isArray(item) ? 0 : JSON.stringify(key).length + 1);
      pointers.push({ end, path: inner });
      visit(child, inner);
    }
    end += entries.length === 0 ? 2 : 1;
  };
  visit(value, "");
  return pointers;
}

function argumentsPassage({ turn, call }: Target<"TOOL_CALL">): OutgoingText {
  let pointers: ReturnType<typeof pointersOf> | undefined;
  let passed = 0;
  return {
    turn,
    content: JSON.stringify(call.arguments),
    name: `the call to ${nameCall(call)}`,
    // Matches come in order, so the search goes on from the last one.
    placeOf(offset) {
      pointers ??= pointersOf(call.arguments);
      while ((pointers[passed]?.end ?? Number.POSITIVE_INFINITY) <= offset) passed++;
      return { text: "arguments", spanId: call.spanId, path: pointers[passed]?.path };
    },
  };
}

function shownPassages(turn: Turn): OutgoingText[] {
  return shownIn(turn).map(({ content, name, place }) => ({
    turn,
    content,
    name: `${name} in trace ${turn.traceId}`,
    placeOf: () => ({ text: place }),
  }));
}

/** The texts to scan, and why they may not be all. */
export function outgoingTextsOf(target: Target): { passages: OutgoingText[]; gap: Gap | undefined } {
  if (target.level !== "TOOL_CALL") {
    const turns = turnsOf(target);
    const passages: OutgoingText[] = [];
    let gap: Gap | undefined;
    for (const turn of turns) {
      for (const passage of shownPassages(turn)) passages.push(passage);
      gap ??= shownGap(turn);
    }
    return { passages, gap };
  }
  if (target.call.arguments !== undefined) return { passages: [argumentsPassage(target)], gap: undefined };
  return { passages: [], gap: notRecorded(`the input of ${nameCall(target.call)}`, target.turn) };
}

/** The index of a turn, at a constant cost. */
export function positionOf(turn: Turn, turns: readonly Turn[]): number {
  return turnIndexesOf(turns).get(turn) ?? 0;
}
