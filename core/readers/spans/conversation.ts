import { asArray } from "../../values/json.js";
import {
  asksForTools,
  type Message,
  newestInput,
  type Speaker,
  structured,
  type ToolRequest,
  textOf,
} from "../messages/index.js";
import { failureOf } from "./failures.js";
import { resumeOf } from "./pauses.js";
import { isModelCall, layersOf, modelReply, type Part, type Tree } from "./tree.js";

/** How a run ended. With neither answer nor error, its answer was not recorded or not reached. */
export interface Ending {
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

function findRequests(model: Part): readonly ToolRequest[] {
  const requests: ToolRequest[] = [];
  for (const message of modelReply(model) ?? []) for (const request of message.requests) requests.push(request);
  if (requests.length > 0) return requests;
  const stoppedForTools = layersOf(model).some(({ span }) =>
    asArray(structured(span.attributes["gen_ai.response.finish_reasons"])).some(asksForTools),
  );
  return stoppedForTools && !model.ask((dialect, span) => dialect.wantsStructure?.(span)) ? [{}] : [];
}

/** The tools that a model call asked for. */
export function requestsOf(model: Part): readonly ToolRequest[] {
  model.requests ??= findRequests(model);
  return model.requests;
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

/**
 * A run's answer is its own output. Where the framework leaves runs empty, it is that of whatever ended last inside,
 * and never anything earlier: if that is a tool, a step or a request for tools, there is no answer.
 */
export function endingOf(run: Part, speaksForTurn: boolean): Ending {
  let trusted = speaksForTurn;
  let part: Part | undefined = run;
  let model: Part | undefined;
  while (part && part.role !== "tool" && part.role !== "retriever") {
    const error = failureOf(part.span);
    if (error !== undefined) return { error };
    if (part.role === "model") {
      if (isModelCall(part)) model = part;
      // ADK nests the tools and the agent that a model call leads to inside it.
      const next: Part | undefined = lastToEnd(part.children);
      if (!next || (next.role === "model" && !next.children.some((child) => child.role !== "model") && part.reply)) {
        return model && requestsOf(model).length === 0 ? { answer: textOfModel(model) } : {};
      }
      part = next;
      continue;
    }
    if (part.role === "agent" || (part.role === "chain" && trusted)) {
      const { reply } = part;
      const answer = reply && answerIn(reply);
      if (answer !== undefined) return { answer, run: part };
      if (reply?.length === 0 || part.ask((dialect, span) => dialect.ownsAnswer?.(span))) return {};
    }
    trusted &&= part.children.length === 1;
    part = lastToEnd(part.children);
  }
  return {};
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

export function turnEnding(tree: Tree, runs: readonly Part[]): Ending {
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
    if (part.role === "agent" && runs.length > 0) yield part.prompt ?? [];
    if (part.role !== "model") continue;
    for (const layer of layersOf(part)) yield layer.prompt ?? [];
    return;
  }
}

export function inputOf(tree: Tree, runs: readonly Part[]): string | undefined {
  const resumed = resumeOf(runs[0]);
  if (resumed !== undefined) return resumed;
  for (const prompt of openingPrompts(tree, runs)) {
    const input = newestInput(prompt);
    if (input !== undefined) return input;
  }
  return undefined;
}

export function systemPromptOf(tree: Tree, runs: readonly Part[]): string | undefined {
  for (const prompt of openingPrompts(tree, runs)) {
    const texts = textsOf(prompt, "system").filter(Boolean);
    if (texts.length > 0) return texts.join("\n");
  }
  return undefined;
}
