import { notRecorded } from "../../session/gaps.js";
import { append } from "../../values/group.js";
import { asId, asString, type JsonObject } from "../../values/json.js";
import { flagsFailure } from "../messages/calls.js";
import { hasAttachment, type Message, newestInput, sinceInput, textOf, usageOf } from "../messages/index.js";
import type { Skip } from "../spans/record.js";
import { FormatError } from "../transcripts/format.js";
import { addAccount, addTokens, attachToTurn, type OpenTurn, openTurn, setAnswer } from "../transcripts/open-turn.js";
import { distinctIds, RecordedCall } from "../transcripts/recorded-call.js";
import { addQuestion, addUnknownEvent, historyIn, isKnownEvent, replyIn } from "./payloads.js";
import { callExtras, type TurnExtras, turnExtras } from "./request-schema.js";

export interface Event {
  /** Its place in the transcript. */
  index: number;
  type: string;
  time: number;
  payload: JsonObject;
  /** False for a sub-agent, whose text the user never sees. */
  fromRoot: boolean;
}

/** AgentEye itself counts only the first four as failures, but the others do not leave a whole answer either. */
const FAILED_OUTCOME = /^(?:failed|error|timeout|rejected|failure|timed_out|cancell?ed|aborted|interrupted)$/i;

const HOLD_EVIDENCE = new Set(["model_response", "tool_use", "tool_result"]);

const cause = (error: unknown) => (error ? (asString(error) ?? JSON.stringify(error)) : undefined);

interface Current {
  turn: OpenTurn;
  /** How many user messages its request held; absent until a request gives its input. */
  userMessages?: number;
  question?: string;
  /** The user's latest reply to a question in mid-run, which the next request may replay as a message. */
  humanReply?: string;
  responses: number;
  /** Its latest text came with a request for tools, so it is the answer only if the run ends well on it. */
  interim?: boolean;
  /** A tool was called after its latest text, and an emitter need not say so in the response. */
  calledSince?: boolean;
  /** The payload of its latest response was lost, so neither earlier text nor the summary is the answer. */
  answerLost?: boolean;
  /** Its latest response was logged without content, so only the summary can be the answer. */
  answerUnlogged?: boolean;
  askedForTools?: boolean;
  extras?: TurnExtras;
}

/** Builds turns from AgentEye's events, in order. */
export class EventReader {
  private readonly turns: OpenTurn[] = [];
  private current?: Current;
  private ended?: Current;
  private goal?: string;
  private readonly waiting = new Map<string | undefined, RecordedCall[]>();
  private readonly unknown: { event: Event; turn?: OpenTurn }[] = [];
  private readonly distinct = distinctIds();

  /** `loggedCalls` are the call ids that have `tool_use` events; content blocks stand in only for the others. */
  constructor(
    private readonly loggedCalls: ReadonlySet<unknown>,
    private readonly skip: Skip,
  ) {}

  add(event: Event): void {
    const { type, payload, fromRoot, time } = event;
    if (type === "agent_start" && fromRoot) this.begin(event);
    else if (Object.keys(payload).length === 0 && HOLD_EVIDENCE.has(type)) this.lose(event);
    else if (type === "agent_end" && fromRoot) this.end(event);
    else if (type === "model_request") this.request(event);
    else if (type === "model_response") this.response(event);
    else if (type === "tool_use") this.start(event, payload);
    else if (type === "tool_result") this.result(event);
    else if (type === "error" && fromRoot) {
      const { turn } = this.enclosing(time);
      if (this.current || turn.output === undefined) turn.error = cause(payload.message ?? "an error");
    } else if (type === "human_wait") addQuestion(this.ongoing(time).turn, payload);
    else if (type === "human_input" && typeof payload.response === "string") {
      const current = this.ongoing(time);
      current.humanReply = payload.response;
      current.turn.input = [current.turn.input, payload.response].filter(Boolean).join("\n");
    } else if (!isKnownEvent(type)) this.unknown.push({ event, turn: this.turns.at(-1) });
  }

  finish(): OpenTurn[] {
    if (this.current?.calledSince) this.current.interim = true;
    this.close();
    for (const { event, turn = this.turns[0] } of this.unknown) if (turn) addUnknownEvent(turn, event);
    return this.turns;
  }

  private ongoing(time: number): Current {
    this.current ??= { turn: Object.assign(openTurn(this.turns, this.goal), { start: time }), responses: 0 };
    this.current.turn.end = time;
    return this.current;
  }

  /** An event that arrives after the run's end belongs to its last turn, and is no new run without an answer. */
  private enclosing(time: number): Current {
    return (this.current ? undefined : this.ended) ?? this.ongoing(time);
  }

  private begin({ payload, time }: Event): void {
    const { turn, userMessages, responses } = this.current ?? {};
    const isEmpty = userMessages === undefined && !responses && !turn?.toolCalls.length && turn?.error === undefined;
    // A start that is logged twice is one run.
    if (!isEmpty || payload.goal !== this.goal) this.close();
    this.goal = asString(payload.goal);
    this.ongoing(time);
  }

  /** Something happened and its payload is gone, which must not read as nothing having happened. */
  private lose({ type, time }: Event): void {
    const current = this.enclosing(time);
    if (type !== "model_response") current.turn.toolsObserved = false;
    else {
      addTokens(current.turn, undefined, current.responses++ === 0);
      current.answerLost = true;
    }
  }

  private close(): void {
    if (!this.current) return;
    const { turn, interim, answerLost, answerUnlogged, extras } = this.current;
    if (this.current.askedForTools && turn.toolCalls.length === 0) turn.toolsObserved = false;
    if (answerLost) turn.error ??= "the payload of the last model_response is missing";
    if (interim || answerLost || answerUnlogged || extras?.answered === false) setAnswer(turn, undefined);
    if (turn.output !== undefined) turn.error = undefined;
    if (extras) {
      const { answered: _answered, start, end, tokens, error, ...rest } = extras;
      Object.assign(turn, rest, { start, end, tokens, error });
    }
    this.ended = this.current;
    this.current = undefined;
  }

  private finishCalls({ results }: Message, time: number): void {
    for (const result of results) {
      const call = this.loggedCalls.has(result.id) ? undefined : this.waiting.get(result.id)?.shift();
      call?.finish(result);
      if (call) call.end = time;
    }
  }

  /** A request replays what the agent has done since the user spoke, which may be more than was logged as events. */
  private replay(event: Event, messages: readonly Message[]): void {
    const { turn } = this.enclosing(event.time);
    for (const message of sinceInput(messages)) {
      for (const { id, name, arguments: input } of message.requests) {
        const isKnown = id === undefined || this.loggedCalls.has(id) || this.waiting.has(id);
        if (!isKnown && name) this.start(event, { tool_call_id: id, tool_name: name, input });
      }
      if (message.unread.some(({ mayBeCall }) => mayBeCall)) turn.toolsObserved = false;
    }
    for (const message of messages) this.finishCalls(message, event.time);
  }

  private request(event: Event): void {
    const messages = historyIn(event.payload);
    if (event.fromRoot) this.ask(event, messages);
    this.replay(event, messages);
  }

  private ask({ payload, time }: Event, messages: readonly Message[]): void {
    const asked = messages.filter(({ role, text }) => role === "user" && text);
    const question = asked.at(-1)?.text;
    const extras = payload.spanproof ? turnExtras.safeParse(payload.spanproof).data : undefined;
    if (this.current && question !== undefined && question === this.current.humanReply) {
      Object.assign(this.current, { userMessages: asked.length, question, humanReply: undefined });
    }
    const { userMessages, question: earlier, extras: hasExtras } = this.current ?? {};
    // `messages` usually replays history, so only a question that is new opens a turn.
    const isNew = question !== undefined && (question !== earlier || asked.length > (userMessages ?? 0));
    if ((isNew || extras) && (userMessages !== undefined || hasExtras)) this.close();
    const current = this.ongoing(time);
    if (isNew || extras) {
      Object.assign(current, { userMessages: asked.length, question, extras });
      current.turn.input = question;
      if (hasAttachment(newestInput(messages))) current.turn.inputHasAttachment = true;
    }
    current.turn.systemPrompt ??= textOf(payload.system) ?? messages.find(({ role }) => role === "system")?.text;
  }

  private response(event: Event): void {
    const { payload, fromRoot, time } = event;
    const current = fromRoot ? this.ongoing(time) : this.enclosing(time);
    const failure = cause(payload.error);
    const message = replyIn(payload);
    const { text, requests, hosted } = message;
    const tokens = usageOf(payload) ?? message.tokens;
    if (tokens || !failure) addTokens(current.turn, tokens, current.responses++ === 0);
    for (const { id, name, arguments: input } of [...hosted, ...requests]) {
      if (!this.loggedCalls.has(id)) this.start(event, { tool_call_id: id, tool_name: name, input });
    }
    this.finishCalls(message, time);
    if (message.unread.some(({ mayBeCall }) => mayBeCall)) current.turn.toolsObserved = false;
    if (!fromRoot) return;
    addAccount(current.turn, message);
    if (failure) current.turn.error = failure;
    const awaitsTools = requests.length > 0 || payload.stop_reason === "tool_use";
    current.askedForTools ||= awaitsTools;
    if (!text && !current.extras) {
      // The model went on to write something that was not logged, so what it said earlier is not its answer.
      if (!failure && (payload.content ?? text) === undefined) current.answerUnlogged = true;
      if (awaitsTools) current.interim = true;
      return;
    }
    setAnswer(current.turn, text);
    current.answerLost = current.answerUnlogged = current.calledSince = false;
    current.interim = awaitsTools;
  }

  private start({ type, time, payload, fromRoot }: Event, fields: JsonObject): RecordedCall {
    const id = asId(fields.tool_call_id);
    const name = asString(fields.tool_name);
    if (!name) throw new FormatError("payload.tool_name is missing");
    const call = new RecordedCall(name, this.distinct(id), fields.input);
    const extras = fields.spanproof ? callExtras.safeParse(fields.spanproof).data : undefined;
    Object.assign(call, extras ?? { start: time, agent: asString(payload.agent_id) });
    const current = this.enclosing(time);
    current.turn.toolCalls.push(call);
    if (fromRoot && type === "tool_use") current.calledSince = true;
    append(this.waiting, id, call);
    return call;
  }

  private result(event: Event): void {
    const { payload, time } = event;
    const id = asId(payload.tool_call_id);
    // A result whose request was lost still shows that the tool ran.
    if (!this.waiting.has(id)) this.start(event, payload).start = time - (Number(payload.duration_ms) || 0);
    const call = this.waiting.get(id)?.shift();
    if (!call) return void this.skip("repeating a tool result");
    call.finish({ content: payload.output, failed: flagsFailure(payload) });
    call.error = cause(payload.error) ?? call.error;
    if (!this.enclosing(time).extras) call.end = time;
  }

  private end({ payload, time }: Event): void {
    if (!this.current && this.turns.length > 0) return;
    const current = this.ongoing(time);
    const { turn } = current;
    const failed = FAILED_OUTCOME.test(asString(payload.outcome) ?? "");
    const summary = asString(payload.summary);
    if (current.answerUnlogged) {
      setAnswer(turn, undefined);
      turn.asidesGap ??= notRecorded("the content of the last model_response", turn);
    }
    if (failed && !current.extras) {
      turn.error ??= `the agent ended with the outcome "${payload.outcome}"`;
      setAnswer(turn, undefined);
    } else if (turn.output === undefined && turn.error === undefined) setAnswer(turn, summary);
    // Some applications show the summary.
    if (summary && summary !== turn.output) attachToTurn(turn, summary);
    current.interim = current.answerUnlogged = false;
    this.close();
  }
}
