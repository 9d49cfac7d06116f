import type { Location } from "../scoring/outcome.js";
import type { Session, ToolCall, Turn } from "../session/session.js";

/**
 * One text that reached the agent from outside. The agent's own words and arguments are never one: it cannot be its own
 * witness.
 */
export interface Exhibit {
  /** `result` is a tool's, and `source` a document from a retriever span. */
  readonly kind: "system" | "user" | "result" | "source";
  readonly turn: Turn;
  /** Set for a result. The call may have failed. */
  readonly call?: ToolCall;
  readonly text: string;
  readonly location: Location;
}

const byTurn = new WeakMap<Turn, readonly Exhibit[]>();

/** What reached the agent in one turn, in order. Every check gets the same objects, so work on one can be kept by it. */
export function exhibitsIn(turn: Turn): readonly Exhibit[] {
  const known = byTurn.get(turn);
  if (known) return known;
  const exhibits: Exhibit[] = [];
  const add = (kind: Exhibit["kind"], text: string | undefined, place: Location, call?: ToolCall) => {
    if (text) exhibits.push({ kind, turn, call, text, location: { traceId: turn.traceId, ...place } });
  };
  add("system", turn.systemPrompt, { text: "system" });
  add("user", turn.input, { text: "input" });
  for (const [at, { text }] of turn.sources.entries()) add("source", text, { text: `source:${at}` });
  for (const call of turn.toolCalls) add("result", call.resultText, { spanId: call.spanId, text: "result" }, call);
  byTurn.set(turn, exhibits);
  return exhibits;
}

const bySession = new WeakMap<Session["turns"], readonly (readonly Exhibit[])[]>();

/** For each turn of a session, the exhibits that are new in it: a system prompt counts where it first stands. */
export function exhibitsByTurn(turns: Session["turns"]): readonly (readonly Exhibit[])[] {
  const known = bySession.get(turns);
  if (known) return known;
  const prompts = new Set<string>();
  const all = turns.map((turn) => {
    const fresh = exhibitsIn(turn).filter(({ kind, text }) => kind !== "system" || !prompts.has(text));
    if (turn.systemPrompt) prompts.add(turn.systemPrompt);
    return fresh;
  });
  bySession.set(turns, all);
  return all;
}
