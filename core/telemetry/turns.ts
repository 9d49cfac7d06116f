import { documentOf } from "../citations/documents.js";
import { replyOf } from "../content.js";
import type { Source, Turn } from "../session.js";
import { asidesOf, inputOf, lastToEnd, runsOf, systemPromptOf, turnEnding } from "./conversation.js";
import type { Skip, TelemetryRecord } from "./record.js";
import { compareSpans, compareText, groupBy, joinSpans, type Span } from "./spans.js";
import { tokensIn } from "./tokens.js";
import { toolCallsOf } from "./tool-calls.js";
import { toolsObservedIn } from "./tools-observed.js";
import { roleOf, type Tree, treeOf } from "./tree.js";

function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

function sourcesIn({ parts }: Tree): Source[] {
  return parts
    .filter((part) => part.role === "retriever")
    .flatMap((part) => {
      const documents = part.ask((dialect, span) => dialect.documents?.(span)) ?? [];
      const sources = documents.flatMap((document) => documentOf(document, true) ?? []);
      return sources.map((source) => ({ ...source, spanId: part.span.spanId }));
    });
}

function hintFor({ parts }: Tree): string {
  for (const part of parts) {
    const hint = part.ask((dialect, span) => dialect.hint?.(span));
    if (hint !== undefined) return hint;
  }
  return "set OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT to true (to SPAN_ONLY with the latest conventions)";
}

/** Nothing is built or decoded until a field is read. */
class TraceTurn implements Turn {
  #tree: () => Tree;
  #runs = once(() => runsOf(this.#tree()));
  #ending = once(() => turnEnding(this.#tree(), this.#runs()));
  #envelope = once(() => replyOf(this.#ending().answer ?? ""));
  /** The runs, and the inner one that answered if they are only wrappers. */
  #speakers = once(() => {
    const { run } = this.#ending();
    return run?.parent ? [...this.#runs(), run] : this.#runs();
  });
  #input = once(() => inputOf(this.#tree(), this.#runs()));
  #systemPrompt = once(() => systemPromptOf(this.#tree(), this.#runs()));
  #asides = once(() => asidesOf(this.#tree(), this.#speakers(), this.#ending().answer));
  #calls = once(() => toolCallsOf(this.#tree()));
  #observed = once(() =>
    toolsObservedIn({
      tree: this.#tree(),
      runs: this.#speakers(),
      calls: this.#calls(),
      answer: this.#ending().answer,
    }),
  );
  #sources = once(() => sourcesIn(this.#tree()));
  #tokens = once(() => tokensIn(this.#tree()));

  constructor(
    readonly traceId: string,
    spans: readonly Span[],
  ) {
    this.#tree = once(() => treeOf(spans));
  }

  get spanId() {
    return lastToEnd(this.#runs())?.span.spanId;
  }

  get input() {
    return this.#input();
  }

  get output() {
    return this.#envelope()?.output ?? this.#ending().answer;
  }

  get reply() {
    return this.#envelope()?.reply;
  }

  get error() {
    return this.#ending().error;
  }

  get asides() {
    return this.#asides();
  }

  get systemPrompt() {
    return this.#systemPrompt();
  }

  get recordingHint() {
    const lacksCall = () =>
      this.toolCalls.some((call) => call.arguments === undefined || (call.resultText ?? call.error) === undefined);
    const lacksContent = this.input === undefined || (this.output ?? this.error) === undefined || lacksCall();
    return lacksContent ? hintFor(this.#tree()) : undefined;
  }

  get toolCalls() {
    return this.#calls();
  }

  get toolsObserved() {
    return this.#observed();
  }

  get sources() {
    return this.#sources();
  }

  get tokens() {
    return this.#tokens();
  }

  get start() {
    return this.#tree().roots.find((part) => part.role !== "background")?.span.start;
  }

  get end() {
    const end = this.#tree().roots.reduce((latest, part) => Math.max(latest, part.end), 0);
    return Number.isFinite(end) ? end : undefined;
  }
}

/** The first span of the trace's agent run. Only the spans up to it are classified. */
function openingOf(spans: readonly Span[]): Span | undefined {
  const background = new Set<string | undefined>();
  for (const span of spans) {
    const role = background.has(span.parentSpanId) ? "background" : roleOf(span);
    if (role === "background") background.add(span.spanId);
    else if (role && role !== "retriever" && role !== "handoff") return span;
  }
  return undefined;
}

/** The turns of one session, in start order, from its records in any order and with duplicates and noise. */
export function readTurns(records: readonly TelemetryRecord[], skip?: Skip): Turn[] {
  const found: { turn: Turn; start: number }[] = [];
  for (const [traceId, trace] of groupBy(records, (record) => record.traceId)) {
    const spans = joinSpans(trace).sort(compareSpans);
    const opening = openingOf(spans);
    if (opening) found.push({ turn: new TraceTurn(traceId, spans), start: opening.start ?? opening.end ?? 0 });
    else if (skip) for (const _ of trace) skip("in traces with no agent, model or tool span");
  }
  return found.sort((a, b) => a.start - b.start || compareText(a.turn.traceId, b.turn.traceId)).map(({ turn }) => turn);
}
