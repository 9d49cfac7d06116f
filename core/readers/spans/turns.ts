import { documentOf } from "../../citations/documents.js";
import type { Reply, Source, ToolCall, Turn } from "../../session/session.js";
import { keepUndecoded } from "../../session/undecoded.js";
import { groupBy } from "../../values/group.js";
import { replyOf } from "../content.js";
import { type Asides, asidesOf } from "./asides.js";
import {
  inputHasAttachment,
  inputOf,
  lastToEnd,
  type RunEnding,
  runsOf,
  systemPromptOf,
  turnEnding,
} from "./conversation.js";
import { type Recap, recapsIn } from "./earlier-steps.js";
import type { TurnFacts } from "./evidence.js";
import { withHostedCalls } from "./hosted-calls.js";
import { lostTurnIn } from "./lost-turns.js";
import { INTERRUPT_KEY, resumes, showsPause } from "./pauses.js";
import type { Skip, TelemetryRecord } from "./record.js";
import { compareSpans, compareText, joinSpans, type Span } from "./spans.js";
import { tokensIn } from "./tokens.js";
import { type SpanToolCall, toolCallsOf } from "./tool-calls.js";
import { toolsObservedIn } from "./tools-observed.js";
import { type Part, roleOf, type Tree, treeOf } from "./tree.js";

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

/** How a trace's run ended. */
interface Outline extends RunEnding {
  /** The runs, and the inner one that answered if they are only wrappers. */
  readonly speakers: readonly Part[];
  readonly output: string | undefined;
  readonly reply: Reply | undefined;
  readonly attached: readonly string[];
}

function outlineOf(tree: Tree): Outline {
  const runs = runsOf(tree);
  const { answer: last, error, run } = turnEnding(tree, runs);
  // The state of a paused graph is no answer.
  const answer = last?.includes(INTERRUPT_KEY) ? undefined : last;
  const envelope = answer === undefined ? undefined : replyOf(answer);
  const speakers = run?.parent ? [...runs, run] : runs;
  const { output = answer, reply, attached = [] } = envelope ?? {};
  return { speakers, answer, error, output, reply, attached };
}

/** Nothing is built or decoded until a field is read. `null` stands for a field that was read and is not recorded. */
class TraceTurn implements Turn {
  #spans: readonly Span[];
  #built: Tree | undefined;
  #outlined: Outline | undefined;
  #input: string | null | undefined;
  #systemPrompt: string | null | undefined;
  #asides: Asides | undefined;
  #recaps: Recap[] | undefined;
  #startedCalls: SpanToolCall[] | undefined;
  #calls: readonly ToolCall[] | undefined;
  #observed: boolean | undefined;
  #sources: Source[] | undefined;
  #tokens: Turn["tokens"] | null;
  #previous: TraceTurn | undefined;
  #next: TraceTurn | undefined;

  constructor(
    readonly traceId: string,
    spans: readonly Span[],
  ) {
    this.#spans = spans;
    keepUndecoded(this, () =>
      spans.map(({ name, attributes, events, record }) => [name, attributes, events, record.status]),
    );
  }

  /** A pause spreads one run over two turns, so each must know the other. */
  precede(next: TraceTurn | undefined): void {
    this.#next = next;
    if (next) next.#previous = this;
  }

  get #tree(): Tree {
    this.#built ??= treeOf(this.#spans);
    return this.#built;
  }

  get #outline(): Outline {
    this.#outlined ??= outlineOf(this.#tree);
    return this.#outlined;
  }

  get spanId() {
    return lastToEnd(runsOf(this.#tree))?.span.spanId;
  }

  get input() {
    if (this.#input === undefined) this.#input = inputOf(this.#tree, runsOf(this.#tree)) ?? null;
    return this.#input ?? undefined;
  }

  get inputHasAttachment() {
    return inputHasAttachment(this.#tree, runsOf(this.#tree)) || undefined;
  }

  get output() {
    return this.#outline.output;
  }

  get reply() {
    return this.#outline.reply;
  }

  get error() {
    return this.#outline.error;
  }

  get ending() {
    if (/\S/.test(this.output ?? "") || this.error !== undefined) return undefined;
    const isResumed = () => this.#next !== undefined && resumes(this.#next.#tree.roots[0]);
    // Without content, what the agent said before it paused is unknown.
    return (showsPause(this.#tree) || isResumed()) && this.input !== undefined ? "pause" : undefined;
  }

  get #evidence(): TurnFacts {
    const { speakers, answer, attached } = this.#outline;
    const tree = this.#tree;
    const previous = this.#previous;
    return {
      traceId: this.traceId,
      tree,
      speakers,
      answer,
      attached,
      recaps: () => {
        this.#recaps ??= recapsIn(tree);
        return this.#recaps;
      },
      continues: () => resumes(tree.roots[0]) || previous?.ending === "pause",
      toolsObserved: () => this.toolsObserved,
      hint: () => hintFor(tree),
    };
  }

  get #beside(): Asides {
    this.#asides ??= asidesOf(this.#evidence);
    return this.#asides;
  }

  get asides() {
    return this.#beside.texts;
  }

  get attached() {
    return this.#beside.attached;
  }

  get asidesGap() {
    return this.#beside.gap;
  }

  get systemPrompt() {
    if (this.#systemPrompt === undefined) this.#systemPrompt = systemPromptOf(this.#tree, runsOf(this.#tree)) ?? null;
    return this.#systemPrompt ?? undefined;
  }

  get recordingHint() {
    const lacksCall = () =>
      this.#started.some(
        (call) => call.arguments === undefined || (!call.isPaused() && (call.resultText ?? call.error) === undefined),
      );
    const lacksContent =
      this.input === undefined || (this.output ?? this.error ?? this.ending) === undefined || lacksCall();
    return lacksContent ? hintFor(this.#tree) : undefined;
  }

  get #started(): SpanToolCall[] {
    this.#startedCalls ??= toolCallsOf(this.#tree);
    return this.#startedCalls;
  }

  /** A tool that paused runs again from its start when the run resumes, and that is the one call. */
  get toolCalls() {
    const later = () => (this.#next ? this.#next.#started : []);
    const runsAgain = ({ name }: SpanToolCall) => later().some((call) => call.name === name);
    this.#calls ??= withHostedCalls(
      this.#started.filter((call) => !(call.isPaused() && runsAgain(call))),
      this.#tree,
    );
    return this.#calls;
  }

  get toolsObserved() {
    this.#observed ??= toolsObservedIn(this.#evidence, this.#started, this.ending === "pause");
    return this.#observed;
  }

  get sources() {
    this.#sources ??= sourcesIn(this.#tree);
    return this.#sources;
  }

  get tokens() {
    if (this.#tokens === undefined) this.#tokens = tokensIn(this.#tree) ?? null;
    return this.#tokens ?? undefined;
  }

  get start() {
    return this.#tree.roots.find((part) => part.role !== "background")?.span.start;
  }

  get end() {
    const end = this.#tree.roots.reduce((latest, part) => Math.max(latest, part.end), 0);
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
    const turn = opening ? new TraceTurn(traceId, spans) : lostTurnIn(spans);
    const first = opening ?? spans[0];
    if (turn) found.push({ turn, start: first?.start ?? first?.end ?? 0 });
    else if (skip) for (const _ of trace) skip("in traces with no agent, model or tool span");
  }
  found.sort((a, b) => a.start - b.start || compareText(a.turn.traceId, b.turn.traceId));
  const turns = found.map(({ turn }) => turn);
  const traced = turns.filter((turn) => turn instanceof TraceTurn);
  for (const [at, turn] of traced.entries()) turn.precede(traced[at + 1]);
  return turns;
}
