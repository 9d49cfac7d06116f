import { groupBy } from "../../values/group.js";
import { sinceInput, type ToolRequest } from "../messages/index.js";
import { requestsOf } from "./conversation.js";
import { calledNoModel } from "./tokens.js";
import type { SpanToolCall } from "./tool-calls.js";
import { isModelCall, modelReply, type Part, type Tree } from "./tree.js";

const HANDOFF = /^(?:transfer_(?:back_)?to_|handoff_to_)/;
/** PydanticAI's tools for structured output. */
const OUTPUT_TOOL = /^final_result/;
/** What follows the model in LangChain's `with_structured_output`. */
const OUTPUT_PARSER = /(?:Pydantic|Key)ToolsParser/;

interface Evidence {
  readonly tree: Tree;
  readonly runs: readonly Part[];
  readonly calls: readonly SpanToolCall[];
  readonly answer: string | undefined;
  /** The run waits for a person, so the tools that it asked for last have not run. */
  readonly paused: boolean;
}

function wantsStructure(model: Part): boolean {
  const declared = model.ask((dialect, span) => dialect.wantsStructure?.(span));
  return declared || OUTPUT_PARSER.test(model.parent?.children.at(-1)?.span.name ?? "");
}

/** Frameworks rename tools for the model, as CrewAI does with spaces and capitals. */
function plain(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function requestsIn({ runs, answer, paused }: Evidence, models: readonly Part[]): ToolRequest[] {
  // A structured answer is often the arguments of one last request.
  const closing = paused || /^\s*[[{]/.test(answer ?? "") ? models.at(-1) : undefined;
  const requests: ToolRequest[] = [];
  for (const model of models) {
    const asked = model === closing ? [] : requestsOf(model);
    if (asked.length > 0 && !wantsStructure(model)) for (const request of asked) requests.push(request);
  }
  if (closing || paused || models.some(modelReply)) return requests;
  return requests.concat(runs.flatMap((run) => sinceInput(run.reply ?? []).flatMap((message) => message.requests)));
}

function nothingInside({ parts }: Tree): boolean {
  if (!parts.every((part) => part.role === "agent" || (part.isRun && !part.parent))) return false;
  return !parts.every((part) => part.children.length > 0 || part.ask((dialect, span) => dialect.standsAlone?.(span)));
}

/** Without content, only a run that made a single model call is known to have asked for no tool. */
function mayHideRequests({ runs, calls }: Evidence, models: readonly Part[]): boolean {
  if (calls.length > 0 || runs.some((run) => run.reply)) return false;
  const leading = runs.length > 0 ? models.slice(0, -1) : models;
  return leading.some((model) => !modelReply(model) && !("gen_ai.response.finish_reasons" in model.span.attributes));
}

/** False when a tool that the model asked for has no span, or when too little was captured to tell. */
export function toolsObservedIn(evidence: Evidence): boolean {
  const { tree, calls } = evidence;
  if (calledNoModel(tree)) return true;
  const models = tree.parts.filter(isModelCall);
  if (nothingInside(tree) || mayHideRequests(evidence, models)) return false;
  const requested = requestsIn(evidence, models);
  if (requested.length === 0) return true;
  const callIds = new Set(calls.map((call) => call.callId));
  const ran = ({ id }: ToolRequest) => id !== undefined && callIds.has(id);
  if (callIds.size >= requested.length && requested.every(ran)) return true;
  const agents = tree.parts.filter((part) => part.role === "agent");
  const handedOff = agents.length > 1 || tree.parts.some((part) => part.role === "handoff");
  const callsByName = groupBy(calls, (call) => plain(call.name));
  return [...groupBy(requested, (request) => request.name)].every(([name, requests]) => {
    if (name === undefined) return calls.length > 0 || handedOff;
    if (OUTPUT_TOOL.test(name) || (handedOff && HANDOFF.test(name))) return true;
    // Two spans of one model call repeat a request, so only distinct ids prove more than one.
    const ids = new Set(requests.flatMap((request) => request.id ?? []));
    if ((callsByName.get(plain(name))?.length ?? 0) >= (ids.size || 1)) return true;
    return ids.size > 0 && [...ids].every((id) => callIds.has(id));
  });
}
