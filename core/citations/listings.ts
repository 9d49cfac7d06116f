import { matchesOf } from "../text/regexp.js";
import type { JsonObject } from "../values/json.js";
import { bareUrl } from "./names.js";

const NOUN = "(?:source|document|doc|result|passage|chunk|fuente|fonte|documento|resultado)";
const LABELLED = new RegExp(
  String.raw`^[ \t#*-]{0,8}(?:\[(?:(?:cite|id|${NOUN}): ?|${NOUN} |\^)?([\w][\w.:#/-]{0,99})\](?!\()|${NOUN} #?(\d{1,4})\b(?=[ *]{0,3}(?:[:.(-]|$)))[:.*]{0,3}`,
  "gim",
);
const NUMBERED = /^(?:#{1,4} )?\*{0,2}(\d{1,3})[.)] /gm;
const BULLETED = /^[-*•] /gm;
const TAGGED = /<(document|doc|source|result|passage|chunk)(\s[^<>]{0,1000})?>/gi;
const TAG_FIELD = /(\w{1,30})=["']([^"'<>]{0,500})["']|<(\w{1,30})>([^<]{1,500})<\//g;
const KEYED =
  /^[ \t*-]{0,8}(id|(?:doc|document|chunk|source|parent)[ _]?id|title|page|url|link|source|score|content|text|snippet|summary)\**:\**[ \t]*(.*)/gim;
/** LangChain's `Document` as Python prints it, with `repr` or with `str`. */
const PRINTED = /\bDocument\((?=id=|metadata=|page_content=)|^page_content=/gm;
const PRINTED_FIELD = /(?<!\w)(\w{1,30})(?:=|': )(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")/g;
const URL_IN_TEXT = /(?:https?|\bs3):\/\/[^\s<>"\]\\]+/g;

/** The entries of a plain-text listing, as records. A bare list counts only when the tool is known to retrieve. */
export function entriesIn(text: string, retrieves: boolean): JsonObject[] {
  const printed = split(text, PRINTED);
  if (printed.length > 0) return printed.map(({ match, body }) => printedFields(match[0] + body));
  const tagged = split(text, TAGGED);
  if (tagged.length > 0) return taggedEntries(text, tagged[0]?.match[1] ?? "");
  const labelled = split(text, LABELLED);
  // "[INFO] started" and "[ok]" are log lines.
  if (labelled.some(({ match }) => retrieves || /\d|[a-z]-[a-z]/.test(match[0]))) {
    return labelled.map(({ match, body }) => entryOf(body, match[1] ?? match[2]));
  }
  const numbered = split(text, NUMBERED);
  const keyed = keyedEntries(text);
  const first = numbered[0]?.match.index ?? -1;
  const listsLinks = numbered.every(({ body }) => body.includes("://"));
  if (first >= 0 && (listsLinks || (retrieves && opensListing(text, first))) && first < (keyed[0]?.start ?? Infinity)) {
    return numbered.map(({ match, body }) => entryOf(body, match[1]));
  }
  const named = keyed.map(({ start }, rank) => entryOf(text.slice(start, keyed[rank + 1]?.start)));
  if (named.some((entry) => retrieves || entry.url || entry.source)) return named;
  const bulleted = retrieves ? split(text, BULLETED) : [];
  return opensListing(text, bulleted[0]?.match.index ?? 0) ? bulleted.map(({ body }) => entryOf(body)) : [];
}

/** A line such as "Found 3 results:" may come first. After more than that, the list belongs to a document. */
function opensListing(text: string, start: number): boolean {
  const preamble = text.slice(0, start).trim();
  return preamble === "" || (preamble.length < 200 && /result|found|match|document|source|encontr/i.test(preamble));
}

function split(text: string, heads: RegExp): { match: RegExpExecArray; body: string }[] {
  const matches = matchesOf(heads, text);
  return matches.map((match, rank) => ({
    match,
    body: text.slice(match.index + match[0].length, matches[rank + 1]?.index),
  }));
}

/** Lines of `Key: value`, as the Strands `retrieve` tool prints. Each return of the first key starts an entry. */
function keyedEntries(text: string): { start: number }[] {
  const lines = matchesOf(KEYED, text);
  return lines.filter((line) => line[1] === lines[0]?.[1]).map((line) => ({ start: line.index }));
}

function entryOf(body: string, label?: string): JsonObject {
  const entry: JsonObject = {};
  for (const [, key = "", value = ""] of matchesOf(KEYED, body)) {
    if (/^(?:content|text|snippet|summary)$/i.test(key)) continue;
    // LangChain's guides print `Source: {metadata}`.
    if (value.startsWith("{")) entry.metadata ??= printedFields(value);
    else entry[key.toLowerCase()] ??= value.trim();
  }
  const [, linkText] = /\[([^[\]\n]{1,200})\]\(http/.exec(body) ?? [];
  const [, id] = /[([]id: ?([^\s()[\],]{1,100})/i.exec(body.slice(0, 300)) ?? [];
  const url = entry.url ?? entry.link ?? urlsIn(body)[0];
  return {
    id,
    title: linkText,
    ...entry,
    ref: label,
    url: typeof url === "string" ? bareUrl(url) : url,
    text: body.trim(),
  };
}

export function urlsIn(text: string): string[] {
  return text.includes("://") ? (text.replaceAll("\\/", "/").match(URL_IN_TEXT) ?? []).map(bareUrl) : [];
}

function printedFields(printed: string): JsonObject {
  const entry: JsonObject = {};
  for (const [, key = "", single, double] of printed.matchAll(PRINTED_FIELD)) {
    entry[key] ??= (single ?? double ?? "").replace(/\\(.)/g, (_, escaped) => (escaped === "n" ? "\n" : escaped));
  }
  return entry;
}

/** `<document index="1"><source>…</source>…</document>`, as Anthropic's prompting guide lays documents out. */
function taggedEntries(text: string, tag: string): JsonObject[] {
  return split(text, new RegExp(`<${tag}(?:\\s[^<>]{0,1000})?>`, "gi")).map(({ match, body }) => {
    const entry: JsonObject = {};
    for (const field of (match[0] + body).matchAll(TAG_FIELD)) {
      const key = field[1] ?? field[3] ?? "";
      if (!/content|text/i.test(key)) entry[key === "index" ? "ref" : key] ??= (field[2] ?? field[4])?.trim();
    }
    return { ...entry, text: body.replace(/<\/?\w[^<>]{0,1000}>/g, " ").trim() };
  });
}
