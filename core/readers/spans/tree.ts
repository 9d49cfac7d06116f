import type { Dialect, Role } from "../dialects/dialect.js";
import { DIALECTS } from "../dialects/index.js";
import type { Message, ToolRequest } from "../messages/index.js";
import { streamedText } from "../messages/pieces.js";
import { failureOf } from "./failures.js";
import { readReAct } from "./react-text.js";
import type { Span } from "./spans.js";
import { isOpenJson, isStandIn, type LimitTest, limitTestFor } from "./stand-ins.js";

interface Surroundings {
  readonly dialects: readonly Dialect[];
  readonly top: Span;
  readonly wasCut: LimitTest;
}

/** A span that plays a part in an agent run. HTTP, database and application spans are left out of the tree. */
export class Part {
  /** The nearest enclosing part. */
  parent: Part | undefined;
  /** In start order. */
  children: Part[] = [];
  /** True inside a tool call or background work, where nothing that is said reaches the user. */
  internal = false;
  /** The run that this part belongs to. */
  run: Part | undefined;
  /** The topmost captured span above it. Two parts with different ones are separated by a span that was not captured. */
  top: Span;
  /** Kept by `requestsOf`. */
  requests: readonly ToolRequest[] | undefined;
  #dialects: readonly Dialect[];
  #wasCut: LimitTest;
  #standIn: string | undefined;
  #prompt: readonly Message[] | null | undefined;
  #reply: readonly Message[] | null | undefined;

  constructor(
    readonly span: Span,
    public role: Role,
    { dialects, top, wasCut }: Surroundings,
  ) {
    this.#dialects = dialects;
    this.#wasCut = wasCut;
    this.top = top;
  }

  /** The same part, read from another view of its span. */
  on(span: Span): Part {
    return new Part(span, this.role, { dialects: this.#dialects, top: this.top, wasCut: this.#wasCut });
  }

  /** The first answer that the span's dialects give. */
  ask<T>(question: (dialect: Dialect, span: Span, role: Role) => T | undefined): T | undefined {
    for (const dialect of this.#dialects) {
      const answer = question(dialect, this.span, this.role);
      if (answer !== undefined) return answer;
    }
    return undefined;
  }

  get prompt(): readonly Message[] | undefined {
    if (this.#prompt === undefined) this.#prompt = this.ask((d, span, role) => d.prompt?.(span, role)) ?? null;
    return this.#prompt ?? undefined;
  }

  /** What it produced, without any text that only stands in for the real one. */
  get reply(): readonly Message[] | undefined {
    if (this.#reply === undefined) {
      this.#reply = this.ask((d, span, role) => d.reply?.(span, role))?.map((message) => this.#read(message)) ?? null;
    }
    return this.#reply ?? undefined;
  }

  /** What was recorded in place of its text: a printed object, encoded bytes or a cut piece. */
  get standIn(): string | undefined {
    return this.reply && this.#standIn;
  }

  #read(message: Message): Message {
    const { role, text } = message;
    if (role !== "assistant" || !text) return message;
    const streamed = streamedText(text);
    // The record stays attached, for whatever else the stream's events hold.
    if (streamed !== undefined) return { ...message, text: streamed, attached: [...message.attached, text] };
    // A model that ran out of tokens did write broken JSON, and its user got it.
    if (isStandIn(text, this.#wasCut) || (this.isRun && isOpenJson(text))) {
      this.#standIn = text;
      return { ...message, text: undefined };
    }
    return this.role === "model" ? readReAct(message, this.run !== undefined) : message;
  }

  get isRun(): boolean {
    return this.role === "agent" || this.role === "chain";
  }

  get end(): number {
    return this.span.end ?? Number.POSITIVE_INFINITY;
  }
}

export interface Tree {
  /** In start order. */
  readonly parts: readonly Part[];
  /** The parts that nothing encloses, in start order. */
  readonly roots: readonly Part[];
  /** The spans that play no part. */
  readonly others: readonly Span[];
}

export const dialectsOf = (span: Span) => DIALECTS.filter((dialect) => dialect.matches(span));

/** What the span is, if any dialect knows it. */
export function declaredRoleOf(span: Span, dialects = dialectsOf(span)): Role | undefined {
  for (const dialect of dialects) {
    const role = dialect.role?.(span);
    if (role) return role;
  }
  return undefined;
}

/** The part that the span plays, if any. */
export function roleOf(span: Span, dialects = dialectsOf(span)): Role | undefined {
  const role = declaredRoleOf(span, dialects);
  return role === "ignored" ? undefined : role;
}

/** What the spans below a span inherit from it. */
interface Place {
  readonly part: Part | undefined;
  readonly encloser: Part | undefined;
  readonly top: Span;
}

function placeOf(span: Span, above: Place | undefined, wasCut: LimitTest): Place {
  const dialects = dialectsOf(span);
  const role = roleOf(span, dialects);
  const top = above?.top ?? span;
  const part = role && new Part(span, role, { dialects, top, wasCut });
  if (part) part.parent = above?.encloser;
  return { part, encloser: part && role !== "handoff" ? part : above?.encloser, top };
}

/** Links each part to the nearest part above it. A parent cycle is cut where the walk up meets itself. */
function linked(spans: readonly Span[]): Pick<Tree, "parts" | "others"> {
  const wasCut = limitTestFor(spans);
  const others: Span[] = [];
  const unplaced = new Map<string | undefined, Span>();
  for (const span of spans) unplaced.set(span.spanId, span);
  const places = new Map<string | undefined, Place>();
  const parts: Part[] = [];
  const lineage: Span[] = [];
  for (const own of spans) {
    // Parents usually start first, but clocks differ.
    for (let span = unplaced.get(own.spanId); span; span = unplaced.get(span.parentSpanId)) {
      unplaced.delete(span.spanId);
      lineage.push(span);
    }
    for (let span = lineage.pop(); span; span = lineage.pop()) {
      places.set(span.spanId, placeOf(span, places.get(span.parentSpanId), wasCut));
    }
    const part = places.get(own.spanId)?.part;
    if (part) parts.push(part);
    else others.push(own);
  }
  return { parts, others };
}

/**
 * Puts loose parts under the run that was in progress around them. They come loose when a span between them is
 * missing, when only log records were captured, and when a model client is instrumented apart from its framework.
 */
function adopt(loose: readonly Part[]): void {
  if (loose.length < 2) return;
  const lastEnd = loose.reduce((end, part) => Math.max(end, part.end), 0);
  const lastRun = loose.findLast((part) => part.isRun && part.span.start === undefined && part.end === lastEnd);
  const startOf = (part: Part) => (part === lastRun ? 0 : (part.span.start ?? part.span.end ?? 0));
  let host: Part | undefined;
  for (const part of loose.toSorted(
    (a, b) => startOf(a) - startOf(b) || b.end - a.end || Number(b.isRun) - Number(a.isRun),
  )) {
    const inside = host !== undefined && part.end <= host.end;
    if (host && inside && (!part.isRun || part.top !== host.top)) part.parent = host;
    else if (part.isRun && !inside) host = part;
  }
}

/** OpenLLMetry makes an agent that is used as a tool the sibling of its caller, so only the times give it away. */
function markAgentsInsideTools(parts: readonly Part[]): void {
  let running: Part | undefined;
  for (const part of parts) {
    const { start, end } = part.span;
    if (start === undefined || end === undefined) continue;
    if (part.role === "tool" && (!running || end > running.end)) running = part;
    else if (part.role === "agent" && running && end <= running.end && start > (running.span.start ?? start)) {
      part.internal = true;
    }
  }
}

/** A span that calls itself a model call and holds several that did not fail is the agent's loop. */
function isLoop(part: Part): boolean {
  if (part.role !== "model") return false;
  const calls = part.children.filter(({ role, span }) => role === "model" && failureOf(span) === undefined);
  return calls.length > (part.ask((dialect, span) => dialect.spansLoop?.(span)) ? 0 : 1);
}

/** From the spans of one trace, in start order. */
export function treeOf(spans: readonly Span[]): Tree {
  const { parts, others } = linked(spans);
  adopt(parts.filter((part) => !part.parent));
  markAgentsInsideTools(parts);
  for (const part of parts) part.parent?.children.push(part);
  for (const part of parts) if (isLoop(part)) part.role = "chain";
  const roots = parts.filter((part) => !part.parent);
  const pending = [...roots];
  for (let part = pending.pop(); part; part = pending.pop()) {
    const { parent, role } = part;
    const delegated = parent?.role === "tool";
    const isHidden = parent?.internal || parent?.ask((dialect, span) => dialect.hidesSteps?.(span));
    part.internal ||= role === "background" || delegated || isHidden === true;
    const startsRun =
      role === "agent" || ((role === "chain" || role === "step") && delegated) || (role === "chain" && !parent);
    part.run = startsRun ? part : parent?.run;
    for (const child of part.children) pending.push(child);
  }
  return { parts, roots, others };
}

/** One model call can be recorded by the framework, by its model adapter and by the provider's client, nested so. */
export function layersOf(model: Part): Part[] {
  const layers = [model];
  for (const layer of layers) {
    const inner = layer.children.findLast((child) => child.role === "model");
    if (inner) layers.push(inner);
  }
  return layers;
}

export function isModelCall(part: Part): boolean {
  return part.role === "model" && part.parent?.role !== "model";
}

/** A model call whose text can reach the user. */
export const speaks = (part: Part): boolean => !part.internal && isModelCall(part);

/** What a model call produced, from its outermost layer that recorded it. */
export function modelReply(model: Part): readonly Message[] | undefined {
  return model.reply ?? layersOf(model).find((layer) => layer.reply)?.reply;
}
