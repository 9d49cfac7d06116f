import { decodeValue, replyOf, textOf } from "../content.js";
import type { ToolCall, Turn } from "../session.js";
import { readCaseFields } from "./case-fields.js";
import { type ChatMessage, idOf, type RequestedCall, type ReturnedResult, readMessage } from "./chat-messages.js";
import { FormatError, type SessionFormat } from "./format.js";

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

class TranscriptCall implements ToolCall {
  resultText?: string;
  error?: string;
  unfinished = true;
  readonly name: string;
  #arguments?: { value: unknown };
  #result?: { value: unknown };

  constructor(
    private readonly request: RequestedCall,
    readonly spanId: string,
    readonly step: number,
  ) {
    this.name = request.name;
  }

  get arguments(): unknown {
    const given = this.request.arguments;
    // OpenAI sends an empty string for a tool without parameters.
    this.#arguments ??= { value: typeof given === "string" ? decodeValue(given || "{}") : given };
    return this.#arguments.value;
  }

  get result(): unknown {
    if (this.resultText === undefined) return undefined;
    this.#result ??= { value: decodeValue(this.resultText) };
    return this.#result.value;
  }

  finish({ text, failed }: ReturnedResult): void {
    this.unfinished = false;
    this.resultText = text;
    if (failed) this.error = text || "the tool reported an error";
  }
}

type OpenTurn = Writable<Turn> & { asides: string[]; toolCalls: ToolCall[] };

/** Builds turns from messages in order. A turn runs from a user's message to the last reply before the next. */
class Conversation {
  readonly turns: OpenTurn[] = [];
  /** Calls that wait for a result, by id, or by name for OpenAI's older function calls. Oldest first. */
  private readonly waiting = new Map<string, TranscriptCall[]>();
  private readonly usedIds = new Set<string>();
  private agentSpoke = false;

  constructor(private systemPrompt: string | undefined) {}

  add(message: ChatMessage, index: number): void {
    if (message.role === "assistant") this.addReply(message, index);
    for (const result of message.results) this.addResult(result, index);
    // Text beside Anthropic's tool results is part of the run, and no new turn.
    if (message.role === "user" && message.results.length === 0) this.addInput(message.text ?? "");
    if (message.role === "system") this.systemPrompt = [this.systemPrompt, message.text].filter(Boolean).join("\n");
  }

  private open(input: string): OpenTurn {
    const traceId = `turn-${this.turns.length + 1}`;
    const turn: OpenTurn = { traceId, input, asides: [], toolCalls: [], toolsObserved: true, sources: [] };
    this.turns.push(turn);
    this.agentSpoke = false;
    return turn;
  }

  private addInput(text: string): void {
    const turn = this.turns.at(-1);
    if (turn && !this.agentSpoke) turn.input += `\n${text}`;
    else this.open(text);
  }

  private addReply({ text, calls, results, tokens }: ChatMessage, step: number): void {
    const turn = this.turns.at(-1) ?? this.open("");
    const countedSoFar = this.agentSpoke ? turn.tokens : { input: 0, output: 0 };
    turn.tokens = tokens &&
      countedSoFar && { input: countedSoFar.input + tokens.input, output: countedSoFar.output + tokens.output };
    turn.systemPrompt = this.systemPrompt;
    this.agentSpoke = true;
    if (turn.output) turn.asides.push(turn.output);
    // Tools that the vendor runs return inside the same message, whose text is then the answer.
    const awaitsTools = calls.length > results.length;
    const envelope = awaitsTools || text === undefined ? undefined : replyOf(text);
    turn.output = awaitsTools ? undefined : (envelope?.output ?? text);
    turn.reply = envelope?.reply;
    if (awaitsTools && text) turn.asides.push(text);
    for (const request of calls) turn.toolCalls.push(this.request(request, step));
  }

  private request(request: RequestedCall, step: number): ToolCall {
    // Some servers number calls from the start in every message.
    const id = request.id ?? "call";
    const spanId = request.id && !this.usedIds.has(id) ? id : `${id}-${this.usedIds.size + 1}`;
    this.usedIds.add(spanId);
    const call = new TranscriptCall(request, spanId, step);
    const key = request.id ?? request.name;
    const queue = this.waiting.get(key);
    if (queue?.[0]?.step === step) queue.push(call);
    else this.waiting.set(key, [call]);
    return call;
  }

  private addResult(result: ReturnedResult, index: number): void {
    const key = result.id ?? result.name;
    const call = key === undefined ? undefined : this.waiting.get(key)?.shift();
    const owner = call ?? (result.id === undefined ? this.firstUnfinished(result.name) : undefined);
    if (!owner) throw new FormatError(`messages[${index}] is the result of a tool call that was not made`);
    owner.finish(result);
  }

  private firstUnfinished(name: string | undefined): TranscriptCall | undefined {
    const calls = (this.turns.at(-1)?.toolCalls ?? []) as TranscriptCall[];
    return calls.find((call) => call.unfinished && (name === undefined || call.name === name));
  }
}

/** `{id, messages}` in OpenAI's or Anthropic's shape, with a golden case's expectations if it has any. */
export const chatTranscript: SessionFormat = {
  recognises: (value) => "messages" in value && !("traceId" in value && "spanId" in value),
  read(value, { fallbackId }) {
    if (!Array.isArray(value.messages)) throw new FormatError("messages must be a list");
    const id = idOf(value.id ?? value.session_id) ?? fallbackId;
    const conversation = new Conversation(textOf(value.system));
    for (const [index, message] of value.messages.entries()) conversation.add(readMessage(message, index), index);
    const { turns } = conversation;
    const fields = readCaseFields(value, id);
    const last = turns.at(-1);
    if (last) last.expected = fields.turn;
    return { session: { id, turns, expected: fields.session, case: fields.case } };
  },
};
