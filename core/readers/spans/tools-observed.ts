import { lettersAndDigits } from "../../text/fold.js";
import { groupBy } from "../../values/group.js";
import { UNNAMED_TOOL } from "../dialects/dialect.js";
import { accountOf, sinceInput, type ToolRequest } from "../messages/index.js";
import { requestsOf } from "./conversation.js";
import type { TurnFacts } from "./evidence.js";
import { foreignModelsIn } from "./foreign-models.js";
import { hollowSpanIn, reportedCallsIn } from "./lost-spans.js";
import { calledNoModel } from "./tokens.js";
import type { SpanToolCall } from "./tool-calls.js";
import { isModelCall, modelReply, type Part, type Tree } from "./tree.js";

const HANDOFF = /^(?:transfer_(?:back_)?to_|handoff_to_)/;
/**
 * Requests that the framework serves itself: PydanticAI's structured output, the return to a LangGraph supervisor,
 * and a Bedrock agent's knowledge bases, collaborators and questions to the user.
 */
const NEVER_RUN = /^(?:final_result|transfer_back_to_|AgentCommunication_|user_+askuser)|x_amz_knowledgebase/i;
/** What follows the model in LangChain's `with_structured_output`. */
const OUTPUT_PARSER = /(?:Pydantic|Key)ToolsParser/;

function wantsStructure(model: Part): boolean {
  const declared = model.ask((dialect, span) => dialect.wantsStructure?.(span));
  return declared || OUTPUT_PARSER.test(model.parent?.children.at(-1)?.span.name ?? "");
}

/** Two spans of one model call repeat a request, so only distinct ids or arguments prove more than one. */
function countOf(requests: readonly ToolRequest[]): number {
  const ids = new Set(requests.flatMap(({ id }) => id ?? []));
  return ids.size || new Set(requests.map((request) => JSON.stringify(request.arguments)?.replace(/\W/g, ""))).size;
}

/** Gives a test of whether each of some requests has a span. */
function spanFinder({ parts }: Tree, calls: readonly SpanToolCall[]): (requested: readonly ToolRequest[]) => boolean {
  const callIds = new Set(calls.map((call) => call.callId));
  const ran = ({ id }: ToolRequest) => id !== undefined && callIds.has(id);
  const handedOff =
    parts.filter((part) => part.role === "agent").length > 1 || parts.some((part) => part.role === "handoff");
  return (requested) => {
    if (callIds.size >= requested.length && requested.every(ran)) return true;
    // Frameworks rename tools for the model, as CrewAI does with spaces and capitals.
    const callsByName = groupBy(calls, (call) => lettersAndDigits(call.name));
    const asked = new Set(requested.map(({ name = "" }) => lettersAndDigits(name)));
    // The model may know a tool under its plugin's or its action group's name.
    const alias = (name: string) => [...callsByName.keys()].find((other) => !asked.has(other) && name.includes(other));
    return [...groupBy(requested, (request) => request.name)].every(([name, requests]) => {
      if (name === undefined) return handedOff || calls.length >= countOf(requests);
      if (NEVER_RUN.test(name) || (handedOff && HANDOFF.test(name))) return true;
      const made =
        callsByName.get(lettersAndDigits(name)) ?? callsByName.get(alias(lettersAndDigits(name)) ?? "") ?? [];
      return made.length >= countOf(requests) || requests.every(ran);
    });
  };
}

function hasToolsAndNoRecord({ parts }: Tree): boolean {
  const offersTools = (part: Part) => part.ask((dialect, span) => dialect.hasTools?.(span));
  const isEmptyAgent = (part: Part) => part.role === "agent" && part.children.length === 0 && !part.reply?.[1];
  const showsWork = parts.some(({ role }) => role === "model" || role === "tool");
  return parts.some((part) => (!showsWork || isEmptyAgent(part)) && offersTools(part));
}

function nothingInside({ parts }: Tree): boolean {
  if (!parts.every((part) => part.role === "agent" || (part.isRun && !part.parent))) return false;
  return !parts.every((part) => part.children.length > 0 || part.ask((dialect, span) => dialect.standsAlone?.(span)));
}

/** Without content, only a run that made a single model call is known to have asked for no tool. */
function mayHideRequests({ speakers }: TurnFacts, models: readonly Part[]): boolean {
  if (speakers.some((run) => run.reply)) return false;
  const leading = speakers.length > 0 ? models.slice(0, -1) : models;
  return leading.some((model) => !modelReply(model) && !("gen_ai.response.finish_reasons" in model.span.attributes));
}

function showsTooLittle(evidence: TurnFacts, calls: readonly SpanToolCall[], models: readonly Part[]): boolean {
  const { tree, speakers, traceId } = evidence;
  if (nothingInside(tree) || hasToolsAndNoRecord(tree) || calls.some(({ name }) => name === UNNAMED_TOOL)) return true;
  if (hollowSpanIn(tree) || (calls.length === 0 && mayHideRequests(evidence, models))) return true;
  const replies = [...models.map(modelReply), ...speakers.map(({ reply }) => reply && sinceInput(reply))];
  return replies.some((reply) => reply && accountOf(reply, traceId).mayHideCalls);
}

/**
 * False when any part of the turn shows a call that has no span, or when too little was captured to tell. A run that is
 * `paused` has not run the tools that it asked for last.
 */
export function toolsObservedIn(evidence: TurnFacts, calls: readonly SpanToolCall[], paused: boolean): boolean {
  const { tree, speakers, answer = "" } = evidence;
  if (calledNoModel(tree)) return true;
  const models = tree.parts.filter(isModelCall);
  if (showsTooLittle(evidence, calls, models)) return false;

  // A structured answer is often the arguments of one last request.
  const closing = paused || /^\s*[[{]/.test(answer) ? models.at(-1) : undefined;
  const isExcused = (model: Part) => requestsOf(model).length > 0 && (model === closing || wantsStructure(model));
  const haveSpans = spanFinder(tree, calls);
  const requested = models.filter((model) => !isExcused(model)).flatMap(requestsOf);
  const ofForeign = foreignModelsIn(tree).flatMap(({ reply }) => reply.flatMap(({ requests }) => requests));
  if (![requested, reportedCallsIn(tree), ofForeign].every(haveSpans)) return false;

  const excused = new Set(models.filter(isExcused).flatMap((model) => requestsOf(model).map(({ name }) => name)));
  const states = speakers.map(({ reply = [] }) => sinceInput(reply).filter(({ requests }) => requests.length > 0));
  const lastIsOpen = paused || (closing !== undefined && !modelReply(closing));
  const repeated = [
    ...states.map((messages) => (lastIsOpen ? messages.slice(0, -1) : messages).flatMap(({ requests }) => requests)),
    ...evidence.recaps().map(({ requests }) => requests),
  ];
  const isAccounted = (requests: readonly ToolRequest[]) =>
    haveSpans(requests.filter(({ name }) => !excused.has(name)));
  return repeated.every(isAccounted) || evidence.continues();
}
