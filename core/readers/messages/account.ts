import type { Gap } from "../../session/session.js";
import { append } from "../../values/group.js";
import { RecordedCall } from "../transcripts/recorded-call.js";
import type { Message, ToolResponse } from "./message.js";

/** What messages hold beside their text and their calls. */
export interface MessageAccount {
  readonly asides: string[];
  readonly attached: string[];
  /** Set when the user may have been shown more than was read. */
  gap?: Gap;
  mayHideCalls: boolean;
}

export function accountOf(messages: readonly Message[], traceId?: string): MessageAccount {
  const account: MessageAccount = { asides: [], attached: [], mayHideCalls: false };
  for (const { role, asides, attached, unread } of messages) {
    account.mayHideCalls ||= unread.some(({ mayBeCall }) => mayBeCall);
    if (role !== "assistant") continue;
    for (const text of asides) account.asides.push(text);
    for (const text of attached) account.attached.push(text);
    const hidden = unread.find(({ mayHideText }) => mayHideText);
    if (!hidden) continue;
    const message = `a reply${traceId ? ` in trace ${traceId}` : ""} holds ${hidden.what}, which cannot be read in full`;
    account.gap ??= { code: "CONTENT_NOT_READ", message };
  }
  return account;
}

/** The calls that ran inside these messages, each with its result. They have no spans. */
export function hostedCallsIn(messages: readonly Message[]): RecordedCall[] {
  const hosted = messages.flatMap((message) => message.hosted);
  if (hosted.length === 0) return [];
  const waiting = new Map<string | undefined, ToolResponse[]>();
  for (const result of messages.flatMap((message) => message.results)) {
    const key = result.id ?? result.name;
    append(waiting, key, result);
  }
  return hosted.map(({ id, name = "(unnamed tool)", arguments: given }, at) => {
    const call = new RecordedCall(name, id ?? `${name}-${at + 1}`, given);
    const result = waiting.get(id ?? name)?.shift();
    if (result) call.finish(result);
    return call;
  });
}
