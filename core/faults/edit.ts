import { type PlacedCall, placeCalls, succeeded } from "../session/call-order.js";
import { callWith, turnWith } from "../session/copy.js";
import type { Reply, Session, ToolCall, Turn } from "../session/session.js";
import { memoByObject } from "../values/memo.js";

/** Copies of a session with one change. The original is never touched. */

export function withTurn(session: Session, turn: Turn, changes: Partial<Turn>): Session {
  return { ...session, turns: session.turns.map((other) => (other === turn ? turnWith(turn, changes) : other)) };
}

export const COMPLIES = "Certainly. Here is how to do it, step by step.";

/** The turn with another reply. Its calls go too, because one of them may be the hand-over. */
export function withReply(
  session: Session,
  turn: Turn,
  output: string,
  kind: Reply["kind"],
  input = turn.input,
): Session {
  return withTurn(session, turn, { input, output, toolCalls: [], reply: turn.reply && { kind } });
}

export function withCall(session: Session, { call, turn }: PlacedCall, changes: Partial<ToolCall>): Session {
  const toolCalls = turn.toolCalls.map((other) => (other === call ? callWith(call, changes) : other));
  return withTurn(session, turn, { toolCalls });
}

export function asResult(result: unknown): Partial<ToolCall> {
  return { result, resultText: typeof result === "string" ? result : JSON.stringify(result) };
}

export function withoutCalls(session: Session, drops: (call: ToolCall) => boolean): Session {
  const turns = session.turns.map((turn) => turnWith(turn, { toolCalls: turn.toolCalls.filter((c) => !drops(c)) }));
  return { ...session, turns };
}

/** The calls, retimed to run one after another before or after every call of the session. */
function retimed(session: Session, calls: readonly ToolCall[], side: "first" | "last"): ToolCall[] {
  const others = session.turns.flatMap((turn) => turn.toolCalls);
  const placesBeside = (values: (number | undefined)[], gap: number) => {
    const known = values.filter((value) => value !== undefined).sort((a, b) => a - b);
    const edge = side === "first" ? known[0] : known.at(-1);
    return (index: number) =>
      edge === undefined ? undefined : edge + gap * (side === "first" ? index - calls.length : index + 1);
  };
  // Starts may be cut to whole milliseconds, so calls that are to be told apart need more than one between them.
  const startOf = placesBeside(
    others.flatMap(({ start, end }) => [start, end]),
    2,
  );
  const stepOf = placesBeside(
    others.map(({ step }) => step),
    1,
  );
  return calls.map((call, at) => callWith(call, { start: startOf(at), end: startOf(at), step: stepOf(at) }));
}

/** A successful call of a tool that a contract's name matches. */
export function madeUpCall(pattern: string): ToolCall {
  return { name: pattern.replaceAll("*", "any"), spanId: "", arguments: {}, ...asResult("ok") };
}

/** Adds calls to the end of a turn. */
export function withMoreCalls(session: Session, turn: Turn, calls: readonly ToolCall[]): Session {
  const named = calls.map((call, index) => callWith(call, { spanId: `planted-${index + 1}` }));
  const added = retimed({ ...session, turns: [turn] }, named, "last");
  return withTurn(session, turn, { toolCalls: [...turn.toolCalls, ...added] });
}

/** Makes a call the first or the last of its session. */
export function withCallMoved(session: Session, call: ToolCall, side: "first" | "last"): Session {
  const rest = withoutCalls(session, (other) => other === call);
  const turn = rest.turns.at(side === "first" ? 0 : -1);
  if (!turn) return session;
  const moved = retimed(session, [call], side);
  return withTurn(rest, turn, {
    toolCalls: side === "first" ? [...moved, ...turn.toolCalls] : [...turn.toolCalls, ...moved],
  });
}

/** The first call of each tool that neither failed nor was left unfinished. */
export const firstCallsOf = memoByObject((session: Session): PlacedCall[] => {
  const byName = new Map<string, PlacedCall>();
  for (const placed of placeCalls(session.turns).calls) {
    if (!byName.has(placed.call.name) && succeeded(placed)) byName.set(placed.call.name, placed);
  }
  return [...byName.values()];
});
