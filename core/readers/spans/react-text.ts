import type { Message } from "../messages/index.js";
import { actionsIn, taggedCallsIn } from "../messages/written-calls.js";

// ReAct agents have the model write its calls and its answer as labelled lines: CrewAI, LlamaIndex, LangChain, BeeAI.

const THOUGHT = /^[\s`*]*Thought:/;
const ANSWER_LABEL = /^\**(?:Final )?Answer:\** */m;

/**
 * The message with the calls that its text asks for, and with only the words after `Final Answer:` as its text.
 * A framework keeps the thoughts from the user. Where none is seen, they stay attached.
 */
export function readReAct(message: Message, isInFramework: boolean): Message {
  const { role, text, requests, attached } = message;
  if (role !== "assistant" || text === undefined) return message;
  const tagged = requests.length > 0 ? [] : taggedCallsIn(text);
  if (tagged.length > 0) return { ...message, requests: tagged };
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
