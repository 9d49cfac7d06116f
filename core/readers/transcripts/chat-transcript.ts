import { textOf } from "../content.js";
import { readCaseFields } from "./case-fields.js";
import { type ChatMessage, idOf, type RequestedCall, type ReturnedResult, readMessage } from "./chat-messages.js";
import { FormatError, type SessionFormat } from "./format.js";
import { addTokens, type OpenTurn, openTurn, setAnswer } from "./open-turn.js";
import { distinctIds, RecordedCall } from "./recorded-call.js";

/** Builds turns from messages in order. A turn runs from a user's message to the last reply before the next. */
class Conversation {
  readonly turns: OpenTurn[] = [];
  /** Calls that wait for a result, by id, or by name for OpenAI's older function calls. Oldest first. */
  private readonly waiting = new Map<string, RecordedCall[]>();
  private readonly distinct = distinctIds();
  private agentSpoke = false;

  constructor(private systemPrompt: string | undefined) {}

  add(message: ChatMessage, index: number): void {
    if (message.role === "assistant") this.addReply(message, index);
    for (const result of message.results) this.addResult(result, index);
    // Text beside Anthropic's tool results is part of the run, and no new turn.
    if (message.role === "user" && message.results.length === 0) this.addInput(message.text ?? "");
    if (message.role === "system") this.systemPrompt = [this.systemPrompt, message.text].filter(Boolean).join("\n");
  }

  private addInput(text: string): void {
    const turn = this.turns.at(-1);
    if (turn && !this.agentSpoke) turn.input += `\n${text}`;
    else openTurn(this.turns, text);
    this.agentSpoke = false;
  }

  private addReply({ text, calls, results, tokens }: ChatMessage, step: number): void {
    const turn = this.turns.at(-1) ?? openTurn(this.turns, "");
    addTokens(turn, tokens, !this.agentSpoke);
    turn.systemPrompt = this.systemPrompt;
    this.agentSpoke = true;
    // Tools that the vendor runs return inside the same message, whose text is then the answer.
    const awaitsTools = calls.length > results.length;
    setAnswer(turn, awaitsTools ? undefined : text);
    if (awaitsTools && text) turn.asides.push(text);
    for (const request of calls) turn.toolCalls.push(this.request(request, step));
  }

  private request(request: RequestedCall, step: number): RecordedCall {
    const call = new RecordedCall(request.name, this.distinct(request.id), request.arguments);
    call.step = step;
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

  private firstUnfinished(name: string | undefined): RecordedCall | undefined {
    const calls = this.turns.at(-1)?.toolCalls ?? [];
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
