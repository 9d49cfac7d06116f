import type { Location } from "../scoring/outcome.js";
import type { Session, ToolCall, Turn } from "../session/session.js";
import { memoByObject } from "../values/memo.js";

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
  /** Where `text` starts in what `location` names. */
  readonly offset?: number;
}

/** The latest system messages. Over all turns, these are the whole of every prompt. */
export const latestPromptOf = (turn: Turn): string | undefined => turn.systemPrompt?.slice(turn.systemPromptAddedAt);

/** What reached the agent in one turn, in order. Every check gets the same objects, so work on one can be kept by it. */
export const exhibitsIn = memoByObject((turn: Turn): readonly Exhibit[] => {
  const exhibits: Exhibit[] = [];
  const add = (kind: Exhibit["kind"], text: string | undefined, place: Location, call?: ToolCall) => {
    if (text) exhibits.push({ kind, turn, call, text, location: { traceId: turn.traceId, ...place } });
  };
  const prompt = latestPromptOf(turn);
  if (prompt) {
    const location = { traceId: turn.traceId, text: "system" } as const;
    exhibits.push({ kind: "system", turn, call: undefined, text: prompt, location, offset: turn.systemPromptAddedAt });
  }
  add("user", turn.input, { text: "input" });
  for (const [at, { text }] of turn.sources.entries()) add("source", text, { text: `source:${at}` });
  for (const call of turn.toolCalls) add("result", call.resultText, { spanId: call.spanId, text: "result" }, call);
  return exhibits;
});

/** For each turn of a session, the exhibits that are new in it: a system prompt counts where it first stands. */
export const exhibitsByTurn = memoByObject((turns: Session["turns"]): readonly (readonly Exhibit[])[] => {
  const prompts = new Set<string>();
  return turns.map((turn) => {
    const exhibits = exhibitsIn(turn);
    const [first] = exhibits;
    if (first?.kind !== "system") return exhibits;
    if (prompts.has(first.text)) return exhibits.slice(1);
    prompts.add(first.text);
    return exhibits;
  });
});
