import type { Turn } from "../../session/session.js";
import { replyOf } from "../content.js";
import type { RecordedCall } from "./recorded-call.js";

/** A turn while its messages or events are still being read. */
export type OpenTurn = { -readonly [Key in keyof Omit<Turn, "asides" | "toolCalls">]: Turn[Key] } & {
  asides: string[];
  toolCalls: RecordedCall[];
};

export function openTurn(turns: OpenTurn[], input: string | undefined): OpenTurn {
  const traceId = `turn-${turns.length + 1}`;
  const turn: OpenTurn = { traceId, input, asides: [], toolCalls: [], toolsObserved: true, sources: [] };
  turns.push(turn);
  return turn;
}

/** Makes `text` the turn's answer. An earlier answer was still shown to the user, so it becomes an aside. */
export function setAnswer(turn: OpenTurn, text: string | undefined): void {
  if (turn.output) turn.asides.push(turn.output);
  const envelope = text === undefined ? undefined : replyOf(text);
  turn.output = envelope?.output ?? text;
  turn.reply = envelope?.reply;
}

/** A turn's tokens are known only if every one of its model calls gave them. */
export function addTokens(turn: OpenTurn, tokens: Turn["tokens"], isFirstCall: boolean): void {
  const before = isFirstCall ? { input: 0, output: 0 } : turn.tokens;
  turn.tokens = tokens && before && { input: before.input + tokens.input, output: before.output + tokens.output };
}
