import type { Turn } from "../../session/session.js";
import type { JsonObject } from "../../values/json.js";
import { cachedInput, type Message } from "../messages/index.js";
import type { Span } from "../spans/spans.js";

export type Role =
  /** An agent's run. What it outputs is an answer. */
  | "agent"
  /** A run when nothing encloses it, else a step. */
  | "chain"
  /** Part of a run, such as a graph's node. What it outputs is never the answer. */
  | "step"
  | "model"
  | "tool"
  | "retriever"
  | "handoff"
  /** Work that the user never sees, such as a guardrail. Nothing below it is an answer. */
  | "background"
  | "ignored";

/**
 * Where one convention or framework keeps the conversation. A span can match several dialects: each question goes to
 * them in the order of `index.ts`, and the first answer that is not `undefined` counts.
 */
export interface Dialect {
  /** Runs on every span, so it must not decode content. */
  matches(span: Span): boolean;
  role?(span: Span): Role | undefined;
  /** The messages that an agent or a model was given. */
  prompt?(span: Span, role: Role): readonly Message[] | undefined;
  /** The messages that it produced. An empty list means "recorded, and no answer". */
  reply?(span: Span, role: Role): readonly Message[] | undefined;
  /** True when the run makes its own answer, so that its last model call is no substitute. */
  ownsAnswer?(span: Span): boolean | undefined;
  /** True when the run's span cannot hold its answer, which is then that of the last model call inside it. */
  defersAnswer?(span: Span): boolean | undefined;
  /** What a step says that the whole run was given, and what it answered. */
  runPrompt?(span: Span): readonly Message[] | undefined;
  runReply?(span: Span): readonly Message[] | undefined;
  /** True when nothing that is written below the span reaches the user. */
  hidesSteps?(span: Span): boolean | undefined;
  /** True for a model span that covers the whole loop, so that a model span inside it is one step. */
  spansLoop?(span: Span): boolean | undefined;
  /** True when the agent was given tools. */
  hasTools?(span: Span): boolean | undefined;
  /** True when the framework has no model spans, so that a run without children called no tool. */
  standsAlone?(span: Span): boolean | undefined;
  /** An agent's name; on a tool span, the caller's. */
  agentName?(span: Span, role: Role): string | undefined;
  toolName?(span: Span): string | undefined;
  /** True when the span spells the tool's name in its own way, so that the model's spelling is the real one. */
  respellsName?(span: Span): boolean | undefined;
  callId?(span: Span): string | undefined;
  /** True when a tool's span inside another of that tool records the same call. */
  repeatsCall?(span: Span): boolean | undefined;
  /** Set when one span records the start of a call and another its end. */
  callEvent?(span: Span): "start" | "end" | undefined;
  /** True for a span without a role that always has a model call or a tool directly below it. */
  holdsWork?(span: Span): boolean | undefined;
  /** Text or a value, out of this dialect's wrapper. */
  toolArguments?(span: Span): unknown;
  toolResult?(span: Span): unknown;
  /** True for a failure that leaves the span's status OK. */
  toolFailed?(span: Span): boolean | undefined;
  /** True for a model call that gets structured output by asking for a tool that nobody runs. */
  wantsStructure?(span: Span): boolean | undefined;
  /** `null` when the span's figure covers more than this span. */
  tokens?(span: Span, role: Role): Turn["tokens"] | null;
  /** A retriever's documents. */
  documents?(span: Span): readonly JsonObject[] | undefined;
  /** How to make the framework record content. */
  hint?(span: Span): string | undefined;
}

/** The name of a call whose span does not say which tool it was. No rule about a tool can pass beside it. */
export const UNNAMED_TOOL = "(unnamed tool)";

function countOf(value: unknown): number | undefined {
  const count = typeof value === "string" && value !== "" ? Number(value) : value;
  return typeof count === "number" && count >= 0 ? count : undefined;
}

/** Counts can be numbers or strings. */
export function tokenCountsOf(input: unknown, output: unknown): Turn["tokens"] {
  const counts = { input: countOf(input), output: countOf(output) };
  if (counts.input === undefined && counts.output === undefined) return undefined;
  return { input: counts.input ?? 0, output: counts.output ?? 0 };
}

/** Adds the cached tokens to a count of input that leaves them out. */
export function withCache(tokens: Turn["tokens"], read: unknown, written: unknown): Turn["tokens"] {
  const cached = (countOf(read) ?? 0) + (countOf(written) ?? 0);
  return tokens && { input: cachedInput(tokens.input, cached), output: tokens.output };
}

export function isZero(tokens: Turn["tokens"] | null): boolean {
  return tokens?.input === 0 && tokens.output === 0;
}

export function unlessEmpty<T>(items: readonly T[]): readonly T[] | undefined {
  return items.length > 0 ? items : undefined;
}
