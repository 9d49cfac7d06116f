import { groupBy } from "../../values/group.js";
import { isObject } from "../../values/json.js";
import { type Message, sinceInput, type ToolRequest } from "../messages/index.js";
import { moved } from "./carriers.js";
import { requestsOf } from "./conversation.js";
import { readReAct } from "./react-text.js";
import { isModelCall, layersOf, type Part, type Tree } from "./tree.js";

/** What one prompt repeats of the turn so far. It still shows a step whose own spans were lost. */
export interface Recap {
  /** The model's messages that led to tools. */
  readonly messages: readonly Message[];
  readonly requests: readonly ToolRequest[];
  /** True for the prompt of a sub-agent or of background work. */
  readonly internal: boolean;
}

/**
 * A model call's prompt, if it shows which calls followed the newest input. A log record that gathers Strands' message
 * events files them by role, which puts the results of earlier turns after it too.
 */
function orderedPromptOf(model: Part): readonly Message[] {
  const isOrdered = ({ span }: Part) => !moved(span, "input").some(({ content }) => isObject(content));
  return layersOf(model).find((layer) => isOrdered(layer) && layer.prompt)?.prompt ?? [];
}

function recapOf(prompt: readonly Message[], internal: boolean): Recap {
  const since = sinceInput(prompt).map((message) => readReAct(message, true));
  const results = since.flatMap((message) => message.results);
  const answered = new Set(results.map(({ id }) => id));
  const wasRun = ({ id, name }: ToolRequest) => (id === undefined ? name !== undefined : answered.has(id));
  const messages = since.filter(({ requests }) => requests.some(wasRun));
  // A service that keeps the history is sent the results alone.
  const asked = new Set(prompt.flatMap(({ requests, hosted }) => [...requests, ...hosted]).map(({ id }) => id));
  const unasked = asked.size > 0 ? [] : results.map(({ id, name }) => ({ id, name }));
  return { messages, requests: [...messages.flatMap(({ requests }) => requests.filter(wasRun)), ...unasked], internal };
}

/** A prompt that led to a tool is repeated in the run's next one, so only the others are decoded. */
export function recapsIn({ parts }: Tree): Recap[] {
  const byRun = groupBy(parts.filter(isModelCall), (model) => model.run);
  return [...byRun.values()].flatMap((models) =>
    models
      .filter((model) => model === models.at(-1) || requestsOf(model).length === 0)
      .map((model) => recapOf(orderedPromptOf(model), model.internal)),
  );
}
