import { asString } from "../json.js";
import { requestsOf } from "./conversation.js";
import { sinceInput, type ToolRequest } from "./messages.js";
import { groupBy } from "./spans.js";
import type { SpanToolCall } from "./tool-calls.js";
import { isModelCall, type Part, type Tree } from "./tree.js";

const HANDOFF = /^(?:transfer_(?:back_)?to_|handoff_to_)/;

/** LangChain gets structured output by asking for a tool that nobody runs. */
function wantsStructure({ span, parent }: Part): boolean {
  const marked = asString(span.attributes.metadata)?.includes("structured_output_format");
  const parser = parent?.children.at(-1)?.span.name ?? "";
  return (
    marked ||
    "traceloop.association.properties.ls_structured_output_format" in span.attributes ||
    /(?:Pydantic|Key)ToolsParser/.test(parser)
  );
}

function requestsIn(tree: Tree, runs: readonly Part[], answer: string | undefined): ToolRequest[] {
  const models = tree.parts.filter(isModelCall);
  // A structured answer is often the arguments of a last request.
  const closing = answer !== undefined && /^\s*[[{]/.test(answer) ? models.at(-1) : undefined;
  const requests = models.flatMap((model) => (model === closing || wantsStructure(model) ? [] : requestsOf(model)));
  if (closing || models.some((model) => model.reply)) return requests;
  return runs.flatMap((run) => sinceInput(run.reply ?? []).flatMap((message) => message.requests)).concat(requests);
}

/** False when a tool that the model asked for has no span, or when nothing inside the run was captured. */
export function toolsObservedIn(
  tree: Tree,
  runs: readonly Part[],
  calls: readonly SpanToolCall[],
  answer: string | undefined,
): boolean {
  const { parts } = tree;
  const isBare = parts.every((part) => part.role === "agent");
  if (isBare && !parts.every((part) => part.ask((dialect, span) => dialect.standsAlone?.(span)))) return false;
  const handedOff =
    parts.some((part) => part.role === "handoff") || parts.filter((part) => part.role === "agent").length > 1;
  const callsByName = groupBy(calls, (call) => call.name);
  const isMissing = ([name, requests]: [string | undefined, ToolRequest[]]) => {
    if (name === undefined) return calls.length === 0 && !handedOff;
    if (name.startsWith("final_result") || (handedOff && HANDOFF.test(name))) return false;
    // Twin model spans repeat a request, and not every one of them has its id.
    const wanted = new Set(requests.flatMap((request) => request.id ?? [])).size || 1;
    if ((callsByName.get(name)?.length ?? 0) >= wanted) return false;
    // Frameworks rename tools for the model, as CrewAI does with spaces and capitals.
    return !requests.every(
      (request) => knownAs().has(request.id) || (!callsByName.has(name) && knownAs().has(plain(name))),
    );
  };
  let aliases: Set<string | undefined> | undefined;
  const knownAs = () => {
    aliases ??= new Set(calls.flatMap((call) => [call.callId ?? "", plain(call.name)]));
    return aliases;
  };
  return ![...groupBy(requestsIn(tree, runs, answer), (request) => request.name)].some(isMissing);
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}
