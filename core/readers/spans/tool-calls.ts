import type { ToolCall } from "../../session/session.js";
import { groupBy } from "../../values/group.js";
import { asString } from "../../values/json.js";
import { decodeValue, type ToolResult, toolResultOf } from "../content.js";
import { UNNAMED_TOOL } from "../dialects/dialect.js";
import { messageFields, structured } from "../messages/index.js";
import { failureOf, isPaused, unflaggedExceptionOf } from "./failures.js";
import { ModelView } from "./model-view.js";
import { compareSpans } from "./spans.js";
import type { Part, Tree } from "./tree.js";

const MAY_BE_MESSAGE = /["']content["']:/;

interface Outcome {
  readonly content: unknown;
  readonly failed: boolean;
  readonly name?: string;
  readonly id?: string;
}

/** Opens LangChain's ToolMessage, and reads its status. */
function outcomeOf(raw: unknown): Outcome {
  const value = typeof raw === "string" && MAY_BE_MESSAGE.test(raw) ? structured(raw) : raw;
  const fields = messageFields(value);
  if (!fields || !("content" in fields)) return { content: raw, failed: false };
  const failed = fields.status === "error";
  const isMessage =
    "tool_call_id" in fields || fields.type === "tool" || (typeof value === "string" && "name" in fields);
  if (!isMessage) return { content: raw, failed };
  return { content: fields.content, failed, name: asString(fields.name), id: asString(fields.tool_call_id) };
}

function nameOf(part: Part): string | undefined {
  return part.ask((dialect, span) => dialect.toolName?.(span));
}

function eventOf(part: Part): "start" | "end" | undefined {
  return part.ask((dialect, span) => dialect.callEvent?.(span));
}

function callIdOf(part: Part): string | undefined {
  return part.ask((dialect, span) => dialect.callId?.(span));
}

export class SpanToolCall implements ToolCall {
  readonly spanId: string;
  readonly start: number | undefined;
  readonly end: number | undefined;
  /** The call's span, then those of other instrumentations that recorded the same call. */
  #layers: readonly [Part, ...Part[]];
  #models: ModelView;
  #name: string | undefined;
  #outcome: Outcome | undefined;
  #arguments: { value: unknown } | undefined;
  #opened: ToolResult | undefined;
  #result: unknown;

  constructor(layers: readonly [Part, ...Part[]], models: ModelView) {
    const { spanId, start, end } = layers[0].span;
    this.spanId = spanId;
    this.start = start;
    this.end = end;
    this.#layers = layers;
    this.#models = models;
  }

  #first<T>(read: (layer: Part) => T | undefined): T | undefined {
    for (const layer of this.#layers) {
      const value = read(layer);
      if (value !== undefined) return value;
    }
    return undefined;
  }

  get #recorded(): Outcome {
    this.#outcome ??= outcomeOf(this.#first((layer) => layer.ask((dialect, span) => dialect.toolResult?.(span))));
    return this.#outcome;
  }

  /** The id that the model gave the call. */
  get callId(): string | undefined {
    return this.#first(callIdOf) ?? this.#recorded.id;
  }

  get name() {
    const { name, logsOnly } = this.#layers[0].span;
    this.#name ??=
      this.#first((layer) => this.#nameOn(layer)) ??
      this.#recorded.name ??
      this.#models.request(this.callId)?.name ??
      (logsOnly || !name ? UNNAMED_TOOL : name.replace(/\.tool$/, ""));
    return this.#name;
  }

  #nameOn(layer: Part): string | undefined {
    const name = nameOf(layer);
    const isRespelt = name !== undefined && layer.ask((dialect, span) => dialect.respellsName?.(span));
    return isRespelt ? (this.#models.spelling(name) ?? name) : name;
  }

  get arguments() {
    if (!this.#arguments) {
      const recorded = this.#first((layer) => layer.ask((dialect, span) => dialect.toolArguments?.(span)));
      const raw = this.#isWhole(recorded) ? recorded : (this.#requested(recorded) ?? (recorded || undefined));
      this.#arguments = { value: typeof raw === "string" ? decodeValue(raw) : raw };
    }
    return this.#arguments.value;
  }

  /** LangChain's OpenInference instrumentation writes a lone argument without its name. */
  #isWhole(recorded: unknown): boolean {
    return typeof recorded === "string" ? /^\s*\{/.test(recorded) : recorded !== undefined;
  }

  #requested(lone: unknown): unknown {
    const request = this.#models.request(this.callId) ?? this.#models.requestWith(this.name, lone);
    return request?.arguments;
  }

  get #returned(): ToolResult {
    const { content } = this.#recorded;
    if (this.#opened) return this.#opened;
    const given = content === undefined ? this.#models.result(this.callId) : { content, failed: false };
    const opened = toolResultOf(given?.content);
    this.#opened = given?.failed ? { ...opened, failed: true } : opened;
    return this.#opened;
  }

  get resultText() {
    return this.#returned.text;
  }

  get result() {
    if (this.#result === undefined && this.resultText !== undefined) this.#result = decodeValue(this.resultText);
    return this.#result;
  }

  get error() {
    const cause = this.#first((layer) => failureOf(layer.span));
    if (cause !== undefined) return cause;
    const flagged = this.#layers.some((layer) => layer.ask((dialect, span) => dialect.toolFailed?.(span)));
    const failed = flagged || this.#recorded.failed || this.#returned.failed;
    if (failed) return this.resultText?.trim() || "the tool failed";
    // A tool that returned a result got over its exception.
    return this.resultText === undefined ? this.#first((layer) => unflaggedExceptionOf(layer.span)) : undefined;
  }

  /** Whether the call stopped to wait for a person. */
  isPaused(): boolean {
    return this.#layers.some(({ span }) => isPaused(span));
  }

  get unfinished() {
    const lacksEnd = this.#layers.every((layer) => eventOf(layer) === "start");
    return (this.start !== undefined && this.end === undefined) || lacksEnd || this.isPaused() || undefined;
  }

  /** A log record has only the time of its span's end. */
  get step() {
    return this.start === undefined ? this.end : undefined;
  }

  get agent() {
    const [tool] = this.#layers;
    const named = (part: Part | undefined) => part?.ask((dialect, span, role) => dialect.agentName?.(span, role));
    const runName = tool.run?.span.logsOnly
      ? undefined
      : tool.run?.span.name.replace(/^invoke_agent |\.(?:task|workflow|agent)$/, "");
    return named(tool) ?? named(tool.run) ?? runName ?? asString(tool.span.attributes["gen_ai.agent.name"]);
  }
}

/** An MCP client or a second instrumentation records the call again inside the framework's span. */
function repeatsParent(tool: Part): boolean {
  const { parent } = tool;
  if (parent?.role !== "tool") return false;
  const [outerId, innerId] = [callIdOf(parent), callIdOf(tool)];
  if (outerId !== undefined && innerId !== undefined) return outerId === innerId;
  const [outer = parent.span.name, inner = tool.span.name] = [nameOf(parent), nameOf(tool)];
  const isOtherLayer =
    tool.ask((dialect, span) => dialect.repeatsCall?.(span)) === true ||
    parent.span.name !== tool.span.name ||
    parent.span.record.scope?.name !== tool.span.record.scope?.name;
  return isOtherLayer && (outer === inner || outer.endsWith(`__${inner}`) || inner.endsWith(`__${outer}`));
}

/** Two instrumentations can also record one call side by side, with its id. */
function repeats(tool: Part, earlier: Part): boolean {
  const overlaps = (tool.span.start ?? 0) < earlier.end;
  return (
    overlaps && tool.span.record.scope?.name !== earlier.span.record.scope?.name && nameOf(tool) === nameOf(earlier)
  );
}

function withInnerLayers(tool: Part): [Part, ...Part[]] {
  const layers: [Part, ...Part[]] = [tool];
  for (const layer of layers) {
    for (const child of layer.children) if (child.role === "tool" && repeatsParent(child)) layers.push(child);
  }
  return layers;
}

/** Times can have a precision of milliseconds, so a call can tie with one inside it. */
function compareTools(a: Part, b: Part): number {
  return (a.span.start === b.span.start && Number(a.internal) - Number(b.internal)) || compareSpans(a.span, b.span);
}

/** The span that ends each call whose span is only its start. A quick call's end can be timed before its start. */
function endsOf(tools: readonly Part[]): Map<Part, Part> {
  const waiting = groupBy(
    tools.filter((tool) => eventOf(tool) === "start"),
    nameOf,
  );
  const ends = new Map<Part, Part>();
  for (const tool of waiting.size > 0 ? tools : []) {
    const start = eventOf(tool) === "end" ? waiting.get(nameOf(tool))?.shift() : undefined;
    if (start) ends.set(start, tool);
  }
  return ends;
}

export function toolCallsOf(tree: Tree): SpanToolCall[] {
  const calls: [Part, ...Part[]][] = [];
  const byId = new Map<string | undefined, [Part, ...Part[]]>();
  const tools = tree.parts.filter((part) => part.role === "tool" && !repeatsParent(part));
  tools.sort(compareTools);
  const ends = endsOf(tools);
  const paired = new Set(ends.values());
  for (const tool of tools) {
    if (paired.has(tool)) continue;
    const id = callIdOf(tool);
    const twin = id === undefined ? undefined : byId.get(id);
    const layers = withInnerLayers(tool);
    const end = ends.get(tool);
    if (end) layers.push(end);
    if (twin && repeats(tool, twin[0])) twin.push(tool);
    else {
      calls.push(layers);
      byId.set(id, layers);
    }
  }
  const models = new ModelView(tree);
  return calls.map((layers) => new SpanToolCall(layers, models));
}
