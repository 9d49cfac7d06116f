import { textOf, toolResultOf } from "../content.js";
import { type ChatMessage, idOf, readMessage, tokensOf } from "../formats/chat-messages.js";
import { FormatError } from "../formats/format.js";
import { addTokens, type OpenTurn, openTurn, setAnswer } from "../formats/open-turn.js";
import { distinctIds, RecordedCall } from "../formats/recorded-call.js";
import { asArray, asString, isObject, type JsonObject } from "../json.js";
import type { Skip } from "../telemetry/record.js";
import { callExtras, type TurnExtras, turnExtras } from "./request-schema.js";

export interface Event {
  type: string;
  time: number;
  payload: JsonObject;
  /** False for a sub-agent, whose text the user never sees. */
  fromRoot: boolean;
}

/** `failure` and `cancelled` are not among them. */
const FAILED_OUTCOMES = new Set<unknown>(["failed", "error", "timeout", "rejected"]);

const cause = (error: unknown) => (error ? (asString(error) ?? JSON.stringify(error)) : undefined);

function messagesOf({ messages }: JsonObject): ChatMessage[] {
  return asArray(messages).flatMap((message, index) => {
    try {
      return [readMessage(message, index)];
    } catch (error) {
      // History is only searched for the user's words and for results, so an entry of another kind does no harm.
      if (error instanceof FormatError) return [];
      throw error;
    }
  });
}

interface Current {
  turn: OpenTurn;
  /** How many user messages its request held; absent until a request gives its input. */
  userMessages?: number;
  question?: string;
  responses: number;
  /** Its latest text came with a request for tools, so it is the answer only if the run ends well on it. */
  interim?: boolean;
  extras?: TurnExtras;
}

/** Builds turns from AgentEye's events, in order. */
export class EventReader {
  private readonly turns: OpenTurn[] = [];
  private current?: Current;
  private goal?: string;
  private readonly waiting = new Map<string | undefined, RecordedCall[]>();
  private readonly distinct = distinctIds();

  /** `loggedCalls` are the call ids that have `tool_use` events; content blocks stand in only for the others. */
  constructor(
    private readonly loggedCalls: ReadonlySet<unknown>,
    private readonly skip: Skip,
  ) {}

  add(event: Event): void {
    const { type, payload, fromRoot, time } = event;
    if (type === "agent_start" && fromRoot) {
      this.close();
      this.goal = asString(payload.goal);
      this.ongoing(time);
    } else if (type === "agent_end" && fromRoot) this.end(event);
    else if (type === "model_request") this.request(event);
    else if (type === "model_response") this.response(event);
    else if (type === "tool_use") this.start(event, payload);
    else if (type === "tool_result") this.result(event);
    else if (type === "error" && fromRoot) this.ongoing(time).turn.error = cause(payload.message ?? "an error");
    else if (type === "human_wait" && typeof payload.prompt === "string")
      this.ongoing(time).turn.asides.push(payload.prompt);
    else if (type === "human_input" && typeof payload.response === "string") {
      const { turn } = this.ongoing(time);
      turn.input = [turn.input, payload.response].filter(Boolean).join("\n");
    }
  }

  finish(): OpenTurn[] {
    this.close();
    return this.turns;
  }

  private ongoing(time: number): Current {
    this.current ??= { turn: Object.assign(openTurn(this.turns, this.goal), { start: time }), responses: 0 };
    this.current.turn.end = time;
    return this.current;
  }

  private close(): void {
    if (!this.current) return;
    const { turn, interim, extras } = this.current;
    if (interim || extras?.answered === false) setAnswer(turn, undefined);
    if (turn.output !== undefined) turn.error = undefined;
    if (extras) {
      const { answered: _answered, start, end, tokens, error, ...rest } = extras;
      Object.assign(turn, rest, { start, end, tokens, error });
    }
    this.current = undefined;
  }

  private request({ payload, fromRoot, time }: Event): void {
    const messages = messagesOf(payload);
    for (const result of messages.flatMap(({ results }) => results)) {
      const call = this.loggedCalls.has(result.id) ? undefined : this.waiting.get(result.id)?.shift();
      call?.finish(result);
      if (call) call.end = time;
    }
    if (!fromRoot) return;
    const asked = messages.filter(({ role, text, results }) => role === "user" && text && results.length === 0);
    const question = asked.at(-1)?.text;
    const extras = payload.spanproof ? turnExtras.safeParse(payload.spanproof).data : undefined;
    const { userMessages, question: earlier, extras: hasExtras } = this.current ?? {};
    // `messages` usually replays history, so only a question that is new opens a turn.
    const isNew = question !== undefined && (question !== earlier || asked.length > (userMessages ?? 0));
    if ((isNew || extras) && (userMessages !== undefined || hasExtras)) this.close();
    const current = this.ongoing(time);
    if (isNew || extras) {
      Object.assign(current, { userMessages: asked.length, question, extras });
      current.turn.input = question;
    }
    current.turn.systemPrompt ??= textOf(payload.system) ?? messages.find(({ role }) => role === "system")?.text;
  }

  private response(event: Event): void {
    const { payload, fromRoot, time } = event;
    const current = this.ongoing(time);
    const failure = cause(payload.error);
    const tokens = tokensOf(payload);
    if (tokens || !failure) addTokens(current.turn, tokens, current.responses++ === 0);
    const blocks = asArray(payload.content)
      .filter(isObject)
      .filter(({ type }) => type === "tool_use");
    for (const { id, name, input } of blocks) {
      if (!this.loggedCalls.has(idOf(id))) this.start(event, { tool_call_id: id, tool_name: name, input });
    }
    if (!fromRoot) return;
    if (failure) current.turn.error = failure;
    const text = textOf(payload.content);
    if (!text && !current.extras) return;
    setAnswer(current.turn, text);
    current.interim = blocks.length > 0 || payload.stop_reason === "tool_use";
  }

  private start({ time, payload }: Event, fields: JsonObject): RecordedCall {
    const id = idOf(fields.tool_call_id);
    const name = asString(fields.tool_name);
    if (!name) throw new FormatError("a tool event has no tool_name");
    const call = new RecordedCall(name, this.distinct(id), fields.input);
    const extras = fields.spanproof ? callExtras.safeParse(fields.spanproof).data : undefined;
    Object.assign(call, extras ?? { start: time, agent: asString(payload.agent_id) });
    this.ongoing(time).turn.toolCalls.push(call);
    if (!this.waiting.get(id)?.push(call)) this.waiting.set(id, [call]);
    return call;
  }

  private result(event: Event): void {
    const { payload, time } = event;
    const id = idOf(payload.tool_call_id);
    // A result whose request was lost still shows that the tool ran.
    if (!this.waiting.has(id)) this.start(event, payload).start = time - (Number(payload.duration_ms) || 0);
    const call = this.waiting.get(id)?.shift();
    if (!call) return void this.skip("repeating a tool result");
    call.finish(toolResultOf(payload.output));
    call.error = cause(payload.error) ?? call.error;
    if (!this.ongoing(time).extras) call.end = time;
  }

  private end({ payload, time }: Event): void {
    if (!this.current && this.turns.length > 0) return;
    const current = this.ongoing(time);
    const { turn } = current;
    const failed = FAILED_OUTCOMES.has(payload.outcome);
    if (failed && !current.extras) {
      turn.error ??= `the agent ended with the outcome "${payload.outcome}"`;
      setAnswer(turn, undefined);
    } else if (turn.output === undefined && turn.error === undefined) setAnswer(turn, asString(payload.summary));
    current.interim = false;
    this.close();
  }
}
