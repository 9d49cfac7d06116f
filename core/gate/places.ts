import type { Finding } from "../scoring/outcome.js";
import type { Session, ToolCall, Turn } from "../session/session.js";
import type { Result } from "./rows.js";

/** Where a result or a finding is. A turn and a call come with their index. */
export interface SessionPlace {
  turn?: [number, Turn];
  call?: [number, ToolCall];
  /** The text that the finding's offsets or path lead into, as the scorer saw it. */
  part?: { name: NonNullable<Finding["text"]> | "output"; text: string };
}

function textOf(name: string, turn: Turn, call: ToolCall | undefined): string | undefined {
  if (name === "input" || name === "output") return turn[name];
  if (name === "system") return turn.systemPrompt;
  if (name.startsWith("source:")) return turn.sources[Number(name.slice("source:".length))]?.text;
  if (name === "arguments") return JSON.stringify(call?.arguments);
  return name === "result" ? call?.resultText : turn.asides[Number(name.slice("aside:".length))];
}

/** Finds the places of a session's results, at a constant cost for each. */
export function placesIn({ turns }: Session): (result: Result, finding?: Finding) => SessionPlace {
  const byTrace = new Map<string | undefined, SessionPlace>();
  const bySpan = new Map<string, SessionPlace>();
  for (const turn of turns.entries()) {
    byTrace.set(turn[1].traceId, { turn });
    if (turns.length === 1) byTrace.set(undefined, { turn });
    for (const call of turn[1].toolCalls.entries()) {
      // Transcripts reuse call ids from turn to turn.
      bySpan.set(`${turn[1].traceId} ${call[1].spanId}`, { turn, call });
      bySpan.set(call[1].spanId, { turn, call });
    }
  }
  const texts = new Map<string, string | undefined>();

  return (result, finding) => {
    const traceId = finding?.traceId ?? result.traceId;
    const spanId = finding?.spanId ?? result.spanId;
    const ofCall = spanId === undefined ? undefined : bySpan.get(traceId ? `${traceId} ${spanId}` : spanId);
    const { turn, call } = ofCall ?? byTrace.get(traceId) ?? {};
    if (!turn || !finding || (finding.text ?? finding.start ?? (call ? undefined : finding.path)) === undefined)
      return { turn, call };
    const name = finding.text ?? "output";
    const key = `${turn[0]} ${call?.[0]} ${name}`;
    if (!texts.has(key)) texts.set(key, textOf(name, turn[1], call?.[1]));
    const text = texts.get(key);
    return { turn, call, part: text === undefined ? undefined : { name, text } };
  };
}
