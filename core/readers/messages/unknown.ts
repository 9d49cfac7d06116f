import { isObject } from "../../values/json.js";
import { plainName } from "./message.js";

// What can be told of a part from its shape alone.

/** Plain names of what is no part of a reply, whatever it holds: reasoning, signatures, usage and a vendor's options. */
const NEVER_SHOWN = new RegExp(
  "^(?:logprobs|cachecontrol|extras|providerdata|provideroptions|stopdetails|container|contextmanagement|metrics|" +
    "safetyratings|contentfilterresults|rawresponse|toolchoice|toolplan|mediaresolution|mediaprocessing)$|" +
    "^(?:reasoning|thinking|thought|encrypted)|(?:metadata|signatures?|callids|usage)$",
);
/** Plain names of labels. They are inert while they hold one word or a number. */
const LABEL = new RegExp(
  "^(?:role|state|status|object|model|modelname|provider|providername|phase|agent|agentname|author|sender|speaker|" +
    "channel|lang|language|locale|encoding|format|modality|detail|stopsequence|servicetier|chunkposition|start|end|" +
    "created|ts|time|date|datetime|latency|duration|cost)$|" +
    "(?:type|kind|version|fingerprint|timestamp|index|reason|pagenumber)$",
);
const ID_OR_TIME = /^(?:uu)?ids?$|(?:_(?:uu)?ids?|Ids?|IDs?|_at|At|_time|Time|_ms|Ms)$/;
const PERSONAL_ID = /tax|national|passport|citizen|government|personal|social|licen[cs]e/i;
const BYTES_KEY = /^(?:data|bytes|base64|b64_json|blob|image|audio|file_data)$/;
const BYTES = /^(?:data:[^,]{0,100};base64,)?[\w+/=-]{40,}$/;
const CALL_NAME = /(?:^|[^a-z])(?:tool|call|function|invocation|action|mcp|command|exec)|Tool|Call|Function|Invocation/;
const SUGGESTS = /^(?:suggested|available|quick|next)/i;
const NAME_KEY = /^(?:name|tool|function|action|fn)(?:name)?$/;
const ARGUMENTS_KEY = /^(?:tool|action)?(?:args|arguments|input|params|parameters)$/;

/** Whether a field is known to be no part of what the user was told. */
export function isInert(key: string, value: unknown): boolean {
  const name = plainName(key);
  if (NEVER_SHOWN.test(name)) return true;
  const isOneWord = typeof value === "string" ? !/\s/.test(value) : typeof value !== "object";
  return isOneWord && (LABEL.test(name) || (ID_OR_TIME.test(key) && !PERSONAL_ID.test(key)));
}

/** Plain names under which a log keeps who took part, what they thought of the reply, and what the model was given. */
const OF_THE_LOG =
  /^(?:user|author|sender|recipient|owner|reviewer|annotator|client|to|from|(?:created|updated|reviewed|sent)by|(?:user)?feedback|ratings?|debug(?:info)?|request|headers|(?:system)?prompt|retrievalcontext)$/;
/** An e-mail address, a URL or an IP address, and nothing else. */
const ADDRESS = /^(?:[^\s@]+@[^\s@]+|https?:\/\/\S+|\d{1,3}(?:\.\d{1,3}){3})$/;

const DEFINITION_KEYS = ["description", "input_schema", "inputSchema"];

export const definesTool = (tool: unknown): boolean =>
  isObject(tool) && (definesTool(tool.function) || ("name" in tool && DEFINITION_KEYS.some((key) => key in tool)));

/** Whether a field beside a message's content was put there by whoever logged it, and is no part of the reply. */
export function isLogged(key: string, value: unknown): boolean {
  if (isInert(key, value) || OF_THE_LOG.test(plainName(key))) return true;
  if (typeof value === "string") return key === "context" || ADDRESS.test(value);
  return key === "tools" && Array.isArray(value) && value.every(definesTool);
}

export function isEmpty(value: unknown): boolean {
  if (typeof value !== "object") return value === undefined || value === "" || value === false;
  return value === null || Object.keys(value).length === 0;
}

/** Calls `visit` on each value at any depth, in order, with the key that holds it or its list. `false` skips what it holds. */
function walk(root: unknown, rootKey: string, visit: (value: unknown, key: string) => boolean): void {
  const pending: [string, unknown][] = [[rootKey, root]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [key, value] = next;
    if (!visit(value, key) || typeof value !== "object" || value === null) continue;
    const inner = Object.entries(value);
    for (const [name, item] of inner.reverse()) pending.push([Array.isArray(value) ? key : name, item]);
  }
}

/** Everything that a value spells out, a line each. Keys stay, since a label is often what makes a number personal. */
export function wordsIn(root: unknown, rootKey = "", skips?: typeof isInert): string {
  const lines: string[] = [];
  walk(root, rootKey, (value, key) => {
    if (skips?.(key, value)) return false;
    if (typeof value !== "number" && (typeof value !== "string" || value === "")) return true;
    const isBytes =
      typeof value === "string" && (BYTES_KEY.test(key) || value.startsWith("data:")) && BYTES.test(value);
    if (!isBytes) lines.push(key ? `${key}: ${value}` : String(value));
    return true;
  });
  return lines.join("\n");
}

export function namesCall(name: string): boolean {
  return CALL_NAME.test(name) && !SUGGESTS.test(name);
}

/** Whether a key at any depth speaks of a call, or an object has both a name and arguments. */
export function holdsCall(root: unknown, rootKey = ""): boolean {
  let found = false;
  walk(root, rootKey, (value, key) => {
    if (found || isEmpty(value) || typeof value === "number") return false;
    const keys = isObject(value) ? Object.keys(value).map(plainName) : [];
    found =
      namesCall(key) || (keys.some((each) => NAME_KEY.test(each)) && keys.some((each) => ARGUMENTS_KEY.test(each)));
    return true;
  });
  return found;
}

const CALLS_KEY = /^(?:(?:tool|function)s?(?:calls|called|invocations|uses|used)|intermediatesteps)$/;
/** These list the stages of other work too. */
const STEPS_KEY = /^(?:steps|trajectory)$/;

/** Whether a field outside the messages is a record of calls. */
export function listsCalls(key: string, value: unknown): boolean {
  if (typeof value === "number" || isEmpty(value)) return false;
  const name = plainName(key);
  return CALLS_KEY.test(name) || (STEPS_KEY.test(name) && holdsCall(value));
}

/** A name from the input, fit to stand in a message. */
export function quoted(name: string): string {
  return /^[a-z_][a-z_.:-]{0,40}\d{0,2}$/i.test(name) ? ` "${name}"` : "";
}
