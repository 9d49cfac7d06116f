import type { Message, ToolRequest } from "../messages/index.js";

// ReAct agents have the model write its calls and its answer as labelled lines: CrewAI, LlamaIndex, LangChain, BeeAI.

const MAY_BE_REACT = /Thought:|(?:Action|Function) Input|"action_input"/;
const ACTION =
  /^[ *]*(?:Action|Function Name)[ *]*:[ *`]*([^\n*`]{1,100})[*`]*\s*^[ *]*(?:Action|Function) Input[ *]*:[ *]*(.*)/gm;
const JSON_ACTION = /"action":\s*"([^"\n]{1,100})",\s*"action_input":\s*(.*)/g;
const NO_TOOL = /^(?:none|n\/a|final answer)\b/i;
const THOUGHT = /^[\s`*]*Thought:/;
const ANSWER_LABEL = /^\**(?:Final )?Answer:\** */m;

function actionsIn(text: string): ToolRequest[] {
  const actions = [...text.matchAll(ACTION), ...text.matchAll(JSON_ACTION)];
  const requests = actions.map(([, name = "", given = ""]) => ({ name: name.trim(), arguments: given.trim() }));
  return requests.filter(({ name }) => !NO_TOOL.test(name));
}

/**
 * The message with the calls that its text asks for, and with only the words after `Final Answer:` as its text.
 * A framework keeps the thoughts from the user. Where none is seen, they stay attached.
 */
export function readReAct(message: Message, isInFramework: boolean): Message {
  const { role, text, requests, attached } = message;
  if (role !== "assistant" || text === undefined || !MAY_BE_REACT.test(text)) return message;
  const actions = requests.length > 0 ? [] : actionsIn(text);
  const label = THOUGHT.test(text) || actions.length > 0 ? ANSWER_LABEL.exec(text) : null;
  if (!label && actions.length === 0) return message;
  return {
    ...message,
    text: label ? text.slice(label.index + label[0].length).trim() : "",
    requests: [...requests, ...actions],
    attached: isInFramework ? attached : [...attached, text.slice(0, label?.index)],
  };
}
