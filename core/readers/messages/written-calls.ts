import { asString, isObject, parseJson } from "../../values/json.js";
import { type ToolRequest, UNNAMED_REQUEST } from "./message.js";

// Calls that a model writes into its text: for a ReAct framework to parse, or because its server did not parse them.

/** The letters that "Action" and "Function" share come first, so that the search can skip ahead. */
const MAY_HOLD_ACTION = /ction(?: Input|_input"|(?: \d+)?: \w+\[)/;
/** Each gives the tool's name and its input: CrewAI, LlamaIndex and BeeAI; LangChain's JSON agents; the ReAct paper. */
const ACTIONS = [
  /^[ *]*(?:Action|Function Name)[ *]*:[ *`]*([^\n*`]{1,100})[*`]*\s*^[ *]*(?:Action|Function) Input[ *]*:[ *]*(.*)/gm,
  /"action":\s*"([^"\n]{1,100})",\s*"action_input":\s*(.*)/g,
  /^Action(?: \d+)?: (\w{1,100})\[(.*)\]$/gm,
];
const NO_TOOL = /^(?:none|n\/a|final answer|finish$)\b/i;

const mayHoldTag = (text: string) => text.includes("<") || text.includes("[TOOL_CALLS]");
/** Hermes and Qwen. */
const JSON_IN_TAG = /<tool_call>([^<]*)<\/tool_call>/g;
/** Each gives the tool's name: Claude, Llama, LangChain's XML agent, Mistral. */
const NAME_IN_TAG = [
  /<invoke name="([^"\n]{1,100})"/g,
  /<function=([\w.-]{1,100})>/g,
  /<tool>([\w.-]{1,100})<\/tool>\s*<tool_input>/g,
  /\[TOOL_CALLS\]\s*(?:\[\{"name": ?")?([\w.-]{1,100})/g,
];

/** The calls in ReAct's labelled lines. */
export function actionsIn(text: string): ToolRequest[] {
  if (!MAY_HOLD_ACTION.test(text)) return [];
  return ACTIONS.flatMap((pattern) => [...text.matchAll(pattern)])
    .map(([, name = "", given = ""]) => ({ name: name.trim(), arguments: given.trim() }))
    .filter(({ name }) => !NO_TOOL.test(name));
}

function requestIn(written: string): ToolRequest {
  const call = parseJson(written);
  const name = isObject(call) ? asString(call.name) : undefined;
  return isObject(call) && name ? { name, arguments: call.arguments ?? call.parameters } : UNNAMED_REQUEST;
}

/** The calls in a model's own tags. An answer that shows such tags as code makes none. */
export function taggedCallsIn(text: string): ToolRequest[] {
  if (!mayHoldTag(text) || text.includes("`")) return [];
  const named = NAME_IN_TAG.flatMap((pattern) => [...text.matchAll(pattern)]).map(([, name]) => ({ name }));
  return [...[...text.matchAll(JSON_IN_TAG)].map(([, written = ""]) => requestIn(written)), ...named];
}
