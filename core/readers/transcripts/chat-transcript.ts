import { asArray, asId, asObject, asString, isObject, type JsonObject } from "../../values/json.js";
import { isItem, speakerIn } from "../messages/fields.js";
import {
  hasAttachment,
  isMessage,
  type Message,
  messageFields,
  readMessage,
  type ToolRequest,
  textOf,
} from "../messages/index.js";
import { type ToolResponse, UNNAMED_REQUEST } from "../messages/message.js";
import { oneMessageEach } from "../messages/regroup.js";
import { isEmpty, isInert, listsCalls, quoted, wordsIn } from "../messages/unknown.js";
import { actionsIn } from "../messages/written-calls.js";
import { readCaseFields, refuseExpectations } from "./case-fields.js";
import { FormatError, type SessionFormat } from "./format.js";
import { Instructions } from "./instructions.js";
import { offeredToolsIn } from "./offered-tools.js";
import { addAccount, addTokens, attachToTurn, type OpenTurn, openTurn, setAnswer } from "./open-turn.js";
import { distinctIds, RecordedCall } from "./recorded-call.js";

/** Keys beside the messages under which logs keep the last reply. */
const REPLY_KEY =
  /^(?:choices|candidates|completion|response|output|(?:structured|final)_?(?:response|output|answer))$/i;

/** A trace has an `input` too. */
const TELEMETRY_KEYS = ["traceId", "trace_id", "observations", "spans", "attributes"];

/** A simulated user may have tools too. The agent neither makes those calls nor sees their results. */
function isUsersOwnCall({ role, requestor, content, tool_calls }: JsonObject): boolean {
  if (role === "tool") return requestor === "user";
  const calls = role === "user" && !content ? asArray(tool_calls) : [];
  return calls.length > 0 && calls.every((call) => asObject(call).requestor === "user");
}

/** Builds turns from messages in order. A turn runs from a user's message to the last reply before the next. */
class Conversation {
  private readonly turns: OpenTurn[] = [];
  /** Calls that wait for a result, by id, or by name where they have none. Oldest first. */
  private readonly waiting = new Map<string, RecordedCall[]>();
  private readonly distinct = distinctIds();
  private agentSpoke = false;
  private index = -1;
  /** The step of the message in hand. */
  private step = -1;
  private afterRequestItem = false;
  private hasStrayCall = false;

  private readonly instructions = new Instructions();

  constructor(systemPrompt: string | undefined) {
    this.instructions.add(systemPrompt);
  }

  /** Call it after the last message. */
  finish(): OpenTurn[] {
    this.instructions.handOut();
    return this.turns;
  }

  add(value: unknown): void {
    this.index++;
    const fields = messageFields(value);
    const standsAlone = fields !== undefined && isItem(fields);
    if (!standsAlone && !(fields ? speakerIn(fields) : isMessage(value))) {
      const role = quoted(asString(fields?.role) ?? "");
      throw this.problem(`needs a role of system, user, assistant or tool${role && `, not${role}`}`);
    }
    if (fields && isUsersOwnCall(fields)) return;
    if (fields) refuseExpectations(fields, this.index);
    const message = readMessage(value, "assistant");
    // The Responses API gives each of a reply's parallel calls an item of its own.
    const isRequestItem = standsAlone && message.requests.length > 0;
    if (!isRequestItem || !this.afterRequestItem) this.step++;
    this.afterRequestItem = isRequestItem;
    this.addMessage(message);
  }

  private addMessage(message: Message): void {
    const { role, text, results } = message;
    if (role === "assistant") this.addReply(message);
    else this.noteStrayParts(message);
    for (const result of results) this.addResult(result);
    // Text beside Anthropic's tool results is part of the run, and no new turn.
    if (role === "user" && results.length === 0) this.addInput(message);
    if (role === "system") this.instructions.add(text);
  }

  /** Outside a reply, an unknown part may be the result that a call waits for, and a call is of no known caller. */
  private noteStrayParts({ requests, hosted, unread }: Message): void {
    this.hasStrayCall ||= requests.length + hosted.length > 0;
    if (!this.agentSpoke || !unread.some(({ mayBeCall }) => mayBeCall)) return;
    if (this.firstUnfinished(undefined)) this.current.toolsObserved = false;
  }

  private problem(cause: string): FormatError {
    return new FormatError(`messages[${this.index}] ${cause}`);
  }

  private get current(): OpenTurn {
    return this.turns.at(-1) ?? openTurn(this.turns, "");
  }

  private addInput(message: Message): void {
    const { text = "" } = message;
    const turn = this.turns.at(-1);
    if (turn && !this.agentSpoke) turn.input += `\n${text}`;
    else openTurn(this.turns, text);
    if (hasAttachment(message)) this.current.inputHasAttachment = true;
    this.agentSpoke = false;
  }

  private addReply(message: Message): void {
    const { text, requests, hosted, results } = message;
    const turn = this.current;
    addTokens(turn, message.tokens, !this.agentSpoke);
    this.instructions.applyTo(turn);
    this.agentSpoke = true;
    if (this.hasStrayCall) turn.toolsObserved = this.hasStrayCall = false;
    // What became of a call in ReAct's text is in no field of the record.
    if (text && requests.length === 0 && actionsIn(text).length > 0) turn.toolsObserved = false;
    // Where the tools return inside the same message, its text is the answer.
    const awaitsTools = requests.length > 0 && requests.length + hosted.length > results.length;
    setAnswer(turn, awaitsTools ? undefined : text);
    addAccount(turn, message);
    if (awaitsTools && text) turn.asides.push(text);
    turn.ending = message.paused && turn.output === undefined ? "pause" : undefined;
    const calls = hosted.length === 0 ? requests : [...hosted, ...requests].sort(byRound);
    const first = this.step;
    for (const request of calls) {
      this.step = first + (request.round ?? 0);
      if (request === UNNAMED_REQUEST) turn.toolsObserved = false;
      else turn.toolCalls.push(this.request(request, first));
    }
  }

  /** A call with the same key from before the step `since` never got its result, and stops waiting. */
  private request({ id, name, arguments: given }: ToolRequest, since: number): RecordedCall {
    if (!name) throw this.problem("has a tool call without a name");
    const call = new RecordedCall(name, this.distinct(id), given);
    call.step = this.step;
    const queue = this.waiting.get(id ?? name);
    if (queue && (queue[0]?.step ?? -1) >= since) queue.push(call);
    else this.waiting.set(id ?? name, [call]);
    return call;
  }

  private addResult(result: ToolResponse): void {
    const key = result.id ?? result.name;
    const call = key === undefined ? undefined : this.waiting.get(key)?.shift();
    const owner = call ?? (result.id === undefined ? this.firstUnfinished(result.name) : undefined);
    if (owner) owner.finish(result);
    else if (this.current.toolsObserved) throw this.problem("is the result of a tool call that was not made");
  }

  private firstUnfinished(name: string | undefined): RecordedCall | undefined {
    return this.current.toolCalls.find((call) => call.unfinished && (name === undefined || call.name === name));
  }
}

const byRound = (a: ToolRequest, b: ToolRequest) => (a.round ?? 0) - (b.round ?? 0);

/** Other keys are the user's own, except those that hold more of the conversation. */
function readBeside(line: JsonObject, turns: readonly OpenTurn[], last: OpenTurn): void {
  for (const key in line) {
    const value = line[key];
    if (REPLY_KEY.test(key) && !isEmpty(value) && value !== last.output)
      attachToTurn(last, wordsIn(value, key, isInert));
    if (!listsCalls(key, value)) continue;
    if (turns.every((turn) => turn.toolCalls.length === 0)) for (const turn of turns) turn.toolsObserved = false;
  }
}

function systemPromptIn(line: JsonObject): string | undefined {
  const given = line.system ?? line.systemInstruction ?? line.system_instruction;
  return textOf(isObject(given) && given.parts ? given.parts : given);
}

const listsMessages = (value: unknown): value is unknown[] => Array.isArray(value) && value.some(isMessage);

/** Gemini lets a user's message go without a role. */
const withRole = (message: unknown) =>
  isObject(message) && "parts" in message && !message.role ? { ...message, role: "user" } : message;

/** Gemini lists its messages under `contents` or `history`, and the Responses API under `input` or `items`. */
function otherListIn({ contents, history, input, items, output }: JsonObject): unknown[] | undefined {
  if (typeof input === "string" && listsMessages(output)) return [{ role: "user", content: input }, ...output];
  const list = [contents, input, items].find(listsMessages) ?? (input === undefined ? history : undefined);
  if (!listsMessages(list)) return undefined;
  return [...list.map(withRole), ...(listsMessages(output) ? output : [])];
}

/** `{id, messages}` in any vendor's shape, with a golden case's expectations if it has any. */
export const chatTranscript: SessionFormat = {
  recognises: (value) =>
    "messages" in value
      ? !("traceId" in value && "spanId" in value)
      : !TELEMETRY_KEYS.some((key) => key in value) && otherListIn(value) !== undefined,
  read(value, { fallbackId }) {
    const messages = value.messages ?? otherListIn(value);
    if (!Array.isArray(messages)) throw new FormatError("messages must be a list");
    const given = asId(value.id ?? value.session_id);
    const id = given ?? fallbackId;
    const conversation = new Conversation(systemPromptIn(value));
    for (const message of oneMessageEach(messages)) conversation.add(message);
    const turns = conversation.finish();
    const fields = readCaseFields(value, id);
    const last = turns.at(-1);
    if (last) {
      last.expected = fields.turn;
      const hasOutputItems = Array.isArray(value.output) && messages.at(-1) === value.output.at(-1);
      readBeside(hasOutputItems ? { ...value, output: undefined } : value, turns, last);
    }
    const unnamed = given === undefined || undefined;
    const offered = offeredToolsIn([value.tools]);
    return { session: { id, unnamed, turns, ...offered, expected: fields.session, case: fields.case } };
  },
};
