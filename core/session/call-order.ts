import { nameCall } from "../text/format.js";
import { memoByObject } from "../values/memo.js";
import { toolsGap } from "./gaps.js";
import type { ExpectedCall, Gap, ToolCall, Turn } from "./session.js";

/** A call with its place in the session. */
export interface PlacedCall {
  call: ToolCall;
  turn: Turn;
  turnIndex: number;
}

/** Where each turn stands among the turns of its session. */
export const turnIndexesOf = memoByObject(
  (turns: readonly Turn[]): ReadonlyMap<Turn, number> => new Map(turns.map((turn, index) => [turn, index])),
);

/** The calls of these turns in start order, and why some may be missing. Every check of a session shares them. */
export const placeCalls = memoByObject(
  (turns: readonly Turn[]): { readonly calls: readonly PlacedCall[]; readonly gap: Gap | undefined } => {
    const calls: PlacedCall[] = [];
    turns.forEach((turn, turnIndex) => {
      for (const call of turn.toolCalls) calls.push({ call, turn, turnIndex });
    });
    return { calls, gap: turns.map(toolsGap).find(Boolean) };
  },
);

export function succeeded({ call }: Pick<PlacedCall, "call">): boolean {
  return call.error === undefined && !call.unfinished;
}

export const expectedToolOf = (expected: ExpectedCall): string =>
  typeof expected === "string" ? expected : expected.tool;

/** The ids that tie a finding to a call. */
export function locate({ call, turn }: Pick<PlacedCall, "call" | "turn">): { traceId: string; spanId: string } {
  return { traceId: turn.traceId, spanId: call.spanId };
}

/** A double holds epoch milliseconds to a quarter of a microsecond, so equal nanoseconds can differ by that much. */
const ROUNDING_MS = 0.001;

/** Whether `first` had ended when `second` began, or `undefined` if the record cannot tell. */
export function endedBefore(first: PlacedCall, second: PlacedCall): boolean | undefined {
  if (first.call === second.call) return false;
  const { start, end } = first.call;
  const next = second.call.start;
  if (start === undefined || end === undefined || next === undefined) return bySequence(first, second);
  // OpenTelemetry's JavaScript SDK cuts a start to whole milliseconds and adds an exact duration to it, so a span can
  // seem to overlap the next one by less than a millisecond.
  const resolution = Number.isInteger(next) && Number.isInteger(start) ? 1 : ROUNDING_MS;
  if (end - next >= resolution) return false;
  return start < next ? true : bySequence(first, second);
}

function bySequence(first: PlacedCall, second: PlacedCall): boolean | undefined {
  if (first.turnIndex !== second.turnIndex) return first.turnIndex < second.turnIndex;
  if (first.call.step === undefined || second.call.step === undefined) return undefined;
  return first.call.step < second.call.step;
}

/** Compares two calls by when they began or ended, as a sort does. */
export function compareBy(edge: "start" | "end", a: PlacedCall, b: PlacedCall): number {
  const byTime = (a.call[edge] ?? Number.NaN) - (b.call[edge] ?? Number.NaN);
  return byTime || a.turnIndex - b.turnIndex || (a.call.step ?? 0) - (b.call.step ?? 0);
}

export function orderGap(a: PlacedCall, b: PlacedCall): Gap {
  const message = `the record does not show whether ${nameCall(a.call)} ended before ${nameCall(b.call)} began`;
  return { code: "ORDER_NOT_OBSERVED", message };
}
