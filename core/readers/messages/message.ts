import type { Turn } from "../../session/session.js";
import { isWithheld } from "../spans/carriers.js";

export type Speaker = "system" | "user" | "assistant" | "tool";

/** A chat message of any vendor. Each part of its record is in one of these fields, or is known to hold no conversation. */
export interface Message {
  readonly role: Speaker;
  readonly text?: string;
  /** More of the speaker's own words, such as the text of an earlier step. */
  readonly asides: readonly string[];
  /** What came with the words and may have been shown: citations, data parts, and the text of unknown parts. */
  readonly attached: readonly string[];
  /** Calls that are left to the application to run. */
  readonly requests: readonly ToolRequest[];
  /** Calls that ran while the message was being written, as a provider's own tools do. */
  readonly hosted: readonly ToolRequest[];
  readonly results: readonly ToolResponse[];
  readonly unread: readonly Unread[];
  /** True when an image, a recording or a file came with it. */
  readonly hasMedia?: boolean;
  /** True when a call waits for a person's approval. */
  readonly paused?: boolean;
  /** True when the model ran out of tokens, so that its next call may go on from here. */
  readonly cutShort?: boolean;
  readonly tokens?: Turn["tokens"];
}

export interface ToolRequest {
  readonly id?: string;
  readonly name?: string;
  readonly arguments?: unknown;
  /** Orders the calls of one message. Those of one round ran in parallel. */
  readonly round?: number;
}

export interface ToolResponse {
  readonly id?: string;
  readonly name?: string;
  readonly content: unknown;
  /** The record flags a failure. The content may still report one without it. */
  readonly failed?: boolean;
}

/** A part that the reader does not know. */
export interface Unread {
  /** Names the part, and quotes none of its content. */
  readonly what: string;
  readonly mayBeCall: boolean;
  /** The user may have got more from it than the strings that it holds. */
  readonly mayHideText: boolean;
}

/** A request that is known only from a finish reason. */
export const UNNAMED_REQUEST: ToolRequest = {};

const SPEAKERS = new Map<string, Speaker>([
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["ai", "assistant"],
  ["model", "assistant"],
  ["chatbot", "assistant"],
  ["bot", "assistant"],
  ["gpt", "assistant"],
  ["system", "system"],
  ["developer", "system"],
  ["tool", "tool"],
  ["toolresult", "tool"],
  ["function", "tool"],
]);
const NONE: readonly never[] = [];

export function said(role: Speaker, given: string | undefined): Message {
  const text = isWithheld(given) ? undefined : given;
  return { role, text, asides: NONE, attached: NONE, requests: NONE, hosted: NONE, results: NONE, unread: NONE };
}

/** Whether a message holds more than words. */
export function hasAttachment(message: Message | undefined): boolean {
  return message !== undefined && (message.hasMedia === true || message.attached.length + message.unread.length > 0);
}

/** From a role, or from the name of one of LangChain's message classes. */
export function speakerOf(name: unknown): Speaker | undefined {
  if (typeof name !== "string") return undefined;
  return SPEAKERS.get(name) ?? SPEAKERS.get(name.toLowerCase().replace(/message(?:chunk)?$/, ""));
}

/** One spelling for `tool_use`, `toolUse`, `tool-use` and `toolUseBlock`, and for .NET's class names. */
export function plainName(name: string): string {
  return name.replace(/^Microsoft\.Extensions\.AI\.|Block$|[-_]/g, "").toLowerCase();
}
