import type { Turn } from "../../session/session.js";
import type { JsonObject } from "../../values/json.js";
import type { Message } from "../messages/index.js";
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
  /** True when the framework has no model spans, so that a run without children called no tool. */
  standsAlone?(span: Span): boolean | undefined;
  /** An agent's name; on a tool span, the caller's. */
  agentName?(span: Span, role: Role): string | undefined;
  toolName?(span: Span): string | undefined;
  callId?(span: Span): string | undefined;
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

function countOf(value: unknown): number | undefined {
  const count = typeof value === "string" && value !== "" ? Number(value) : value;
  return typeof count === "number" && count >= 0 ? count : undefined;
}

/** Counts can be numbers or strings. */
export function tokensOf(input: unknown, output: unknown): Turn["tokens"] {
  const counts = { input: countOf(input), output: countOf(output) };
  if (counts.input === undefined && counts.output === undefined) return undefined;
  return { input: counts.input ?? 0, output: counts.output ?? 0 };
}

export function isZero(tokens: Turn["tokens"] | null): boolean {
  return tokens?.input === 0 && tokens.output === 0;
}

export function unlessEmpty<T>(items: readonly T[]): readonly T[] | undefined {
  return items.length > 0 ? items : undefined;
}
