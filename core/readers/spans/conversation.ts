import { asString } from "../../values/json.js";
import {
  asksForTools,
  hasAttachment,
  type Message,
  newestInput,
  ranOutOfTokens,
  type Speaker,
  structured,
  type ToolRequest,
  textOf,
} from "../messages/index.js";
import { failureOf } from "./failures.js";
import { resumeOf } from "./pauses.js";
import type { Span } from "./spans.js";
import { stopsShort } from "./stand-ins.js";
import { isModelCall, layersOf, modelReply, type Part, type Tree } from "./tree.js";

const ELLIPSIS = /(?:\.\.\.|…)$/;
const FINISH_REASON_KEYS = ["gen_ai.response.finish_reasons", "gen_ai.response.finish_reason", "llm.finish_reason"];
const LEAST_CUT_LENGTH = 16;
/** What a handler returns after it has sent the answer some other way, as by streaming it. */
const RECEIPT =
  /^(?:""|\[\]|true|20[0-4]|\{\s*["'](?:status|ok|success|done|status_?[cC]ode)["']:\s*["']?(?:ok|success|done|complete(?:d)?|true|20[0-4])["']?\s*\})$/i;

/** How a run ended. With neither answer nor error, its answer was not recorded or not reached. */
export interface RunEnding {
  readonly answer?: string;
  readonly error?: string;
  /** The run whose own output holds the answer. */
  readonly run?: Part;
}

export function lastToEnd(parts: readonly Part[]): Part | undefined {
  let last: Part | undefined;
  for (const part of parts) {
    const counts = !part.internal && part.role !== "handoff";
    if (counts && (!last || part.end >= last.end)) last = part;
  }
  return last;
}

/** Semantic Kernel writes one reason, as the name of a Python enum. */
function finishReasonsOf({ attributes }: Span): unknown[] {
  const reasons = FINISH_REASON_KEYS.map((key) => attributes[key]).find((value) => value !== undefined);
  return [structured(reasons)].flat().map((reason) => asString(reason)?.replace("FinishReason.", ""));
}

function findRequests(model: Part): readonly ToolRequest[] {
  const requests: ToolRequest[] = [];
  for (const message of modelReply(model) ?? []) for (const request of message.requests) requests.push(request);
  if (requests.length > 0) return requests;
  const stoppedForTools = layersOf(model).some(({ span }) => finishReasonsOf(span).some(asksForTools));
  const ranInside = modelReply(model)?.some(({ hosted }) => hosted.length > 0);
  return stoppedForTools && !ranInside && !model.ask((dialect, span) => dialect.wantsStructure?.(span)) ? [{}] : [];
}

/** The tools that a model call asked for. */
export function requestsOf(model: Part): readonly ToolRequest[] {
  model.requests ??= findRequests(model);
  return model.requests;
}

/** Whether a model call stopped for want of tokens. */
export function wasCutShort(model: Part): boolean {
  const isSaidOnSpan = layersOf(model).some(({ span }) => finishReasonsOf(span).some(ranOutOfTokens));
  return isSaidOnSpan || modelReply(model)?.some(({ cutShort }) => cutShort) === true;
}

/** A log record that was delivered twice repeats its message. */
function textsOf(messages: readonly Message[], speaker: Speaker): string[] {
  const texts = new Set<string>();
  for (const { role, text } of messages) if (role === speaker && text !== undefined) texts.add(text);
  return [...texts];
}

export function textOfModel(model: Part): string | undefined {
  const reply = modelReply(model) ?? [];
  return reply.length === 1 && reply[0]?.role === "assistant" ? reply[0].text : textOf(textsOf(reply, "assistant"));
}

function answerIn(reply: readonly Message[]): string | undefined {
  const last = reply.at(-1);
  return last?.role === "assistant" && last.requests.length === 0 ? last.text : undefined;
}

function descendantsOf(run: Part): Part[] {
  const found = [run];
  for (const part of found) for (const child of part.children) if (!child.internal) found.push(child);
  return found;
}

function answerOfModel(model: Part | undefined): RunEnding {
  return model && isModelCall(model) && requestsOf(model).length === 0 ? { answer: textOfModel(model) } : {};
}

/** The text of the last model call inside a run, unless a tool ended after it. */
function lastWordIn(run: Part): RunEnding {
  return answerOfModel(lastToEnd(descendantsOf(run).filter((part) => part.role === "tool" || isModelCall(part))));
}

/** Whether a run's output stops in the middle of what its model wrote, as one that a limit cut does. */
function isStartOfModelText(output: string, run: Part): boolean {
  const start = output.replace(ELLIPSIS, "");
  if (start.length < LEAST_CUT_LENGTH || (start === output && !stopsShort(output))) return false;
  const { answer } = lastWordIn(run);
  return answer?.startsWith(start) === true && answer.trimEnd() !== output && /^ *\S/.test(answer.slice(start.length));
}

/** A run that parsed `true` or `[]` out of its model's text did answer that. */
function isReceipt(output: string, run: Part): boolean {
  return RECEIPT.test(output) && lastWordIn(run).answer?.toLowerCase().includes(output.toLowerCase()) === false;
}

/** Whether a run's span holds something in place of its answer, or cannot hold it. */
export function defersAnswer(run: Part): boolean {
  if (run.standIn !== undefined || run.ask((dialect, span) => dialect.defersAnswer?.(span))) return true;
  const output = answerIn(run.reply ?? []);
  return output !== undefined && (isStartOfModelText(output, run) || isReceipt(output, run));
}

export function ownAnswerOf(run: Part): string | undefined {
  const answer = answerIn(run.reply ?? []);
  return answer === undefined || defersAnswer(run) ? undefined : answer;
}

/** How a run or a step says that the run ended, if it says so. */
function endingOn(part: Part, speaksForTurn: boolean): RunEnding | undefined {
  if (part.role === "agent" || (part.role === "chain" && speaksForTurn)) {
    const answer = ownAnswerOf(part);
    if (answer !== undefined) return { answer, run: part };
    if (defersAnswer(part)) return undefined;
    if (part.reply?.length === 0 || part.ask((dialect, span) => dialect.ownsAnswer?.(span))) return {};
  }
  const answer = answerIn(part.ask((dialect, span) => dialect.runReply?.(span)) ?? []);
  return answer === undefined ? undefined : { answer };
}

/** ADK nests the tools and the agent that a model call leads to inside it. Mastra's one model span holds a whole loop. */
function leadsOn(model: Part, next: Part): boolean {
  if (next.role === "model") return !model.reply || next.children.some((child) => child.role !== "model");
  return next.role !== "tool" || requestsOf(model).length > 0 || !textOfModel(model);
}

/**
 * A run's answer is its own output. Where the framework leaves runs empty, it is that of whatever ended last inside,
 * and never anything earlier: if that is a tool, a step or a request for tools, there is no answer. Only a run that
 * defers its answer looks past its last steps, to the model call before them.
 */
function endingOf(run: Part, speaksForTurn: boolean): RunEnding {
  let trusted = speaksForTurn;
  let model: Part | undefined;
  let deferring: Part | undefined;
  for (let part: Part | undefined = run; part && part.role !== "tool" && part.role !== "retriever"; ) {
    const error = failureOf(part.span);
    if (error !== undefined) return { error };
    const next: Part | undefined = lastToEnd(part.children);
    if (part.role === "model") {
      if (isModelCall(part)) model = part;
      if (!next || !leadsOn(part, next)) return answerOfModel(model);
    } else {
      const ending = endingOn(part, trusted);
      if (ending?.answer !== undefined || (ending && !deferring)) return ending;
      if (part.isRun && defersAnswer(part)) deferring ??= part;
      trusted &&= part.children.length === 1;
    }
    part = next;
  }
  return deferring ? lastWordIn(deferring) : {};
}

/** Whether a part beside the run shows that both lie inside a run whose span was not captured. */
function showsMissingRun(part: Part, run: Part): boolean {
  const isCutOff = part.top !== run.top;
  if (part.role === "step") return isCutOff;
  if (part.role === "model") return isCutOff && part.end <= run.end && requestsOf(part).length > 0;
  const parent = part.span.parentSpanId;
  return isCutOff && run.role === "chain" && parent !== undefined && parent === run.span.parentSpanId;
}

/** The runs that spoke to the user, in start order. There are none when the agent's own span was not captured. */
export function runsOf({ roots }: Tree): Part[] {
  const visible = roots.filter((part) => !part.internal);
  const runs = visible.filter((part) => part.isRun);
  const last = lastToEnd(runs);
  return last && !visible.some((part) => showsMissingRun(part, last)) ? runs : [];
}

export function turnEnding(tree: Tree, runs: readonly Part[]): RunEnding {
  const run = lastToEnd(runs);
  if (run) return endingOf(run, true);
  const last = lastToEnd(tree.roots);
  return last && last.role !== "agent" ? endingOf(last, false) : {};
}

/** The prompts of the opening runs and of the first model call. Later prompts hold observations in the user's role. */
function* openingPrompts(tree: Tree, runs: readonly Part[]): Generator<readonly Message[]> {
  yield runs[0]?.prompt ?? [];
  for (const part of tree.parts) {
    if (part.internal) continue;
    const isLoop = part.role === "chain" && part.ask((dialect, span) => dialect.spansLoop?.(span));
    if (isLoop || (part.role === "agent" && runs.length > 0)) yield part.prompt ?? [];
    if (part.role === "step") yield part.ask((dialect, span) => dialect.runPrompt?.(span)) ?? [];
    if (part.role !== "model") continue;
    for (const layer of layersOf(part)) yield layer.prompt ?? [];
    return;
  }
}

export function inputOf(tree: Tree, runs: readonly Part[]): string | undefined {
  const resumed = resumeOf(runs[0]);
  if (resumed !== undefined) return resumed;
  for (const prompt of openingPrompts(tree, runs)) {
    const input = newestInput(prompt)?.text;
    if (input !== undefined) return input;
  }
  return undefined;
}

/** A run's own span often records only the words, so each prompt is asked. */
export function inputHasAttachment(tree: Tree, runs: readonly Part[]): boolean {
  return [...openingPrompts(tree, runs)].some((prompt) => hasAttachment(newestInput(prompt)));
}

export function systemPromptOf(tree: Tree, runs: readonly Part[]): string | undefined {
  for (const prompt of openingPrompts(tree, runs)) {
    const texts = textsOf(prompt, "system").filter(Boolean);
    if (texts.length > 0) return texts.join("\n");
  }
  return undefined;
}
