import type { Gap } from "../../session/session.js";
import { withoutSpace } from "../../text/fold.js";
import { accountOf, type Message, sinceInput } from "../messages/index.js";
import { earlierExchanges } from "./carriers.js";
import { defersAnswer, ownAnswerOf, requestsOf, textOfModel, wasCutShort } from "./conversation.js";
import type { TurnFacts } from "./evidence.js";
import { foreignModelsIn } from "./foreign-models.js";
import { lostTextIn } from "./lost-text.js";
import { outerOutputsIn } from "./outer-spans.js";
import { modelReply, type Part, speaks, type Tree } from "./tree.js";

/** What the user may have read beside the answer. */
export interface Asides {
  readonly texts: string[];
  /** Those of the texts that are not the agent's own statements. */
  readonly attached: string[];
  readonly gap: Gap | undefined;
}

const IS_DATA = /^\s*(?:```(?:json)?\s*)?(?:\{|\[\s*[{["\d])/;

/** Whether a run's own record says what the user got, which leaves what its steps wrote to itself. */
function vouches(run: Part, speakers: readonly Part[]): boolean {
  if (run.role !== "agent" && !speakers.includes(run)) return false;
  if (ownAnswerOf(run) !== undefined) return true;
  return !defersAnswer(run) && run.ask((dialect, span) => dialect.ownsAnswer?.(span)) === true;
}

/** The parts that no run speaks for. The trace does not say which of their texts the user saw, so all count. */
function openParts({ tree, speakers }: TurnFacts): Set<Part> {
  const open = new Set(tree.roots.filter((part) => !part.internal));
  for (const part of open) {
    if (!vouches(part, speakers)) for (const child of part.children) if (!child.internal) open.add(child);
  }
  return open;
}

/** Every message of a run in this turn, with those of the exchanges that AgentCore merged into its span. */
function messagesOfRun(run: Part): Message[] {
  const views = [...earlierExchanges(run.span).map((span) => run.on(span)), run];
  return views.flatMap(({ reply = [] }) => sinceInput(reply));
}

/** A model inside a run that has its own answer is heard when it leads to a tool, or gave that answer. */
function isHeard(model: Part, answer: string | undefined): boolean {
  const mayCall = ({ unread, hosted }: Message) => unread.length + hosted.length > 0;
  if (requestsOf(model).length > 0 || modelReply(model)?.some(mayCall)) return true;
  return textOfModel(model)?.trim() === answer?.trim();
}

/** Each text that the model wrote over several calls, because it ran out of tokens, as the user read it. */
function continuedTextsIn({ parts }: Tree): string[] {
  const texts: string[] = [];
  const models = parts.filter(speaks);
  let start = "";
  for (const model of models) {
    const isContinued = model !== models.at(-1) && wasCutShort(model);
    if (!isContinued && start === "") continue;
    start += textOfModel(model) ?? "";
    if (isContinued) continue;
    texts.push(start);
    start = "";
  }
  return texts;
}

/** Text beside tool requests, and whatever else was put out that the user may have seen. */
export function asidesOf(evidence: TurnFacts): Asides {
  const { tree, speakers, answer, traceId } = evidence;
  const open = openParts(evidence);
  const models = tree.parts.filter((part) => speaks(part) && (open.has(part) || isHeard(part, answer)));
  const runs = [...new Set([...speakers, ...[...open].filter((part) => part.role === "agent")])];
  const [stated, attached] = [new Set<string>(), new Set<string>()];
  const add = (texts: Set<string>, text: string | undefined) => {
    const trimmed = text?.trim();
    // Mastra's answer begins with the text of its earlier steps.
    if (trimmed && !answer?.trimStart().startsWith(trimmed)) texts.add(trimmed);
  };
  for (const model of models) {
    const text = textOfModel(model);
    // What a router or a classifier returns is no statement to the user.
    add(requestsOf(model).length === 0 && IS_DATA.test(text ?? "") ? attached : stated, text);
  }
  const recapped = evidence.recaps().flatMap(({ messages, internal }) => (internal ? [] : messages));
  const ofRuns = runs.flatMap(messagesOfRun);
  for (const { role, text } of ofRuns) if (role === "assistant") add(stated, text);
  const known = [...stated].map(withoutSpace);
  for (const { text = "" } of recapped) if (!known.includes(withoutSpace(text))) add(stated, text);

  const foreign = foreignModelsIn(tree).flatMap(({ reply }) => reply);
  for (const { role, text } of foreign) if (role === "assistant") add(attached, text);

  const account = accountOf([...models.flatMap((model) => modelReply(model) ?? []), ...ofRuns, ...foreign], traceId);
  for (const text of account.asides) add(stated, text);
  for (const text of [...account.attached, ...evidence.attached]) add(attached, text);
  for (const text of [...continuedTextsIn(tree), ...outerOutputsIn(tree)]) add(attached, text);
  const cut = [...models, ...runs].filter((part) => part.standIn !== undefined && !isReplaced(part, answer));
  for (const { standIn } of cut) add(attached, standIn);
  return {
    texts: [...new Set([...stated, ...attached])],
    attached: [...attached].filter((text) => !stated.has(text)),
    gap: account.gap ?? lostTextIn(evidence, open, cut[0]),
  };
}

/** Whether what a part failed to record is known from elsewhere: a run's from its steps, a last model call's from its run. */
function isReplaced(part: Part, answer: string | undefined): boolean {
  if (answer === undefined) return false;
  return part.isRun ? part.children.length > 0 : answer.startsWith(part.standIn?.slice(0, 40) ?? "");
}
