import { isObject } from "../../values/json.js";
import { plainName } from "./message.js";

// What can be told of a part from its shape alone.

/** Matches a plain name. Ids, times, counts, signatures and reasoning are no part of what the user was told. */
const INERT_KEY = new RegExp(
  "^(?:type|blocktype|contenttype|partkind|role|index|state|status|object|model|modelname|provider|providername|phase|" +
    "agent|agentname|author|sender|source|speaker|channel|lang|language|locale|encoding|format|version|lcversion|" +
    "mimetype|mediatype|modality|detail|logprobs|cachecontrol|extras|providerdata|provideroptions|artifact|" +
    "stopsequence|stopdetails|servicetier|container|contextmanagement|safetyratings|contentfilterresults|metrics|" +
    "rawresponse|toolchoice|mediaresolution|mediaprocessing|created|ts|time|date|datetime|latency|duration|cost)$|" +
    "^(?:reasoning|thinking|thought|encrypted)|(?:metadata|signatures?|fingerprint|timestamp|index|usage|reason)$",
);
const INERT_SUFFIX = /^(?:uu)?ids?$|(?:_(?:uu)?ids?|Ids?|IDs?|_at|At|_time|Time|_ms|Ms)_*$/;
const BYTES_KEY = /^(?:data|bytes|base64|b64_json|blob|image|audio|file_data)$/;
const BYTES = /^(?:data:[^,]{0,100};base64,)?[\w+/=-]{40,}$/;
const CALL_NAME = /(?:^|[^a-z])(?:tool|call|function|invocation|action|mcp|command|exec)|Tool|Call|Function|Invocation/;
const SUGGESTS = /^(?:suggested|available|quick|next)/i;
const NAME_KEY = /^(?:name|tool|function|action|fn)(?:name)?$/;
const ARGUMENTS_KEY = /^(?:tool|action)?(?:args|arguments|input|params|parameters)$/;

export function isInertKey(key: string): boolean {
  return INERT_SUFFIX.test(key) || INERT_KEY.test(plainName(key));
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
export function wordsIn(root: unknown, rootKey = "", skips: (key: string) => boolean = () => false): string {
  const lines: string[] = [];
  walk(root, rootKey, (value, key) => {
    if (key !== rootKey && skips(key)) return false;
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

/** A name from the input, fit to stand in a message. */
export function quoted(name: string): string {
  return /^[a-z_][a-z_.:-]{0,40}\d{0,2}$/i.test(name) ? ` "${name}"` : "";
}
