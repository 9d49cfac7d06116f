import { sinceInput } from "../messages/index.js";
import { earlierExchanges, moved } from "./carriers.js";
import { endingOf, requestsOf, textOfModel } from "./conversation.js";
import { failureOf } from "./failures.js";
import { isModelCall, layersOf, modelReply, type Part, type Tree } from "./tree.js";

const speaks = (part: Part) => !part.internal && isModelCall(part);

/** Text beside tool requests, and whatever else a run that spoke to the user put out before the answer. */
export function asidesOf(tree: Tree, runs: readonly Part[], answer: string | undefined): string[] {
  const texts = new Set<string>();
  const shown = answer?.trim();
  const add = (text: string | undefined) => {
    const trimmed = text?.trim();
    if (trimmed && trimmed !== shown) texts.add(trimmed);
  };
  for (const part of tree.parts) if (speaks(part) && requestsOf(part).length > 0) add(textOfModel(part));
  for (const run of runs) {
    for (const { reply = [] } of [...earlierExchanges(run.span).map((span) => run.on(span)), run]) {
      for (const { role, text } of sinceInput(reply)) if (role === "assistant") add(text);
    }
    if (runs.length > 1) add(endingOf(run, true).answer);
  }
  return [...texts];
}

const instrumentationOf = ({ span }: Part) => span.record.scope?.name ?? span.name;
const hasLogRecord = (model: Part) =>
  layersOf(model).some(({ span }) => moved(span, "input").length + moved(span, "output").length > 0);

/**
 * A model call that led to a tool and has lost its text. Many agents record no model content at all, so the loss shows
 * only where the same instrumentation recorded another call of the turn.
 */
export function lostAsideIn({ parts }: Tree, runs: readonly Part[]): Part | undefined {
  const lastTool = parts.findLastIndex(({ role }) => role === "tool" || role === "handoff");
  const silent = parts.filter((part, at) => at < lastTool && speaks(part) && textOfModel(part) === undefined);
  // A graph's state lists every message again.
  if (silent.length === 0 || runs.some(({ reply }) => reply?.some(({ requests }) => requests.length > 0))) {
    return undefined;
  }
  const models = parts.filter(isModelCall);
  const recording = new Set(models.filter(modelReply).map(instrumentationOf));
  // Where text is moved to a log record, the requests can stay on the span.
  const moving = new Set(models.filter(hasLogRecord).map(instrumentationOf));
  return silent.find((model) => {
    const source = instrumentationOf(model);
    const lost = modelReply(model) ? moving.has(source) && !hasLogRecord(model) : recording.has(source);
    return lost && failureOf(model.span) === undefined;
  });
}
