import { notRecorded } from "../../session/gaps.js";
import type { Turn } from "../../session/session.js";
import { replyOf } from "../content.js";
import { accountOf, type Message } from "../messages/index.js";
import { isStandIn } from "../spans/stand-ins.js";
import type { RecordedCall } from "./recorded-call.js";

/** A turn while its messages or events are still being read. */
export type OpenTurn = { -readonly [Key in keyof Omit<Turn, "asides" | "attached" | "toolCalls">]: Turn[Key] } & {
  asides: string[];
  attached?: string[];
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
  if (text && isStandIn(text, () => false)) turn.asidesGap ??= notRecorded("the whole text of a reply", turn);
  for (const part of envelope?.attached ?? []) attachToTurn(turn, part);
}

export function attachToTurn(turn: OpenTurn, text: string): void {
  turn.asides.push(text);
  turn.attached ??= [];
  turn.attached.push(text);
}

/** Gives the turn what a message holds beside its text and its calls. */
export function addAccount(turn: OpenTurn, message: Message): void {
  if (message.asides.length + message.attached.length + message.unread.length === 0) return;
  const { asides, attached, gap, mayHideCalls } = accountOf([message], turn.traceId);
  for (const text of asides) turn.asides.push(text);
  for (const text of attached) attachToTurn(turn, text);
  turn.asidesGap ??= gap;
  if (mayHideCalls) turn.toolsObserved = false;
}

/** A turn's tokens are known only if every one of its model calls gave them. */
export function addTokens(turn: OpenTurn, tokens: Turn["tokens"], isFirstCall: boolean): void {
  const before = isFirstCall ? { input: 0, output: 0 } : turn.tokens;
  turn.tokens = tokens && before && { input: before.input + tokens.input, output: before.output + tokens.output };
}
