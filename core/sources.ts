import { documentsIn, type Retrieved } from "./citations/documents.js";
import { asString, isObject } from "./json.js";
import type { Source, ToolCall, Turn } from "./session.js";

export type { Retrieved };

/** What one retriever span or one tool call returned, best first. */
export type Search = readonly Retrieved[];

const searches = new WeakMap<Turn, readonly Search[]>();

/** The turn's searches that found something: those of retriever spans, then those of tool calls in start order. */
export function searchesOf(turn: Turn): readonly Search[] {
  let found = searches.get(turn);
  if (!found) {
    found = withoutEchoes(bySpan(turn.sources), turn.toolCalls.map(listedBy));
    searches.set(turn, found);
  }
  return found;
}

/** Every source that the turn retrieved, in rank order, search after search. `spanId` names the span or the call. */
export function sourcesOf(turn: Turn): readonly Retrieved[] {
  return searchesOf(turn).flat();
}

function bySpan(sources: readonly Source[]): Search[] {
  const groups = new Map<string | undefined, Source[]>();
  for (const source of sources) {
    const group = groups.get(source.spanId);
    if (group) group.push(source);
    else groups.set(source.spanId, [source]);
  }
  return [...groups.values()];
}

const RETRIEVES = /search|retriev|look_?up|knowledge|doc|passage|(?:^|[_-])(?:kb|rag)(?:$|[_-])|busca|pesquis/i;

function listedBy(call: ToolCall): Search {
  if (call.error !== undefined || call.resultText === undefined) return [];
  const { spanId, resultText } = call;
  const listed = documentsIn(call.result ?? resultText, RETRIEVES.test(call.name));
  const url = isObject(call.arguments) ? asString(call.arguments.url) : undefined;
  // A tool that fetches a page names it only in its arguments.
  if (url && !listed.some((source) => source.url === url)) return [{ url, text: resultText, spanId }];
  return listed.map((source) => ({ ...source, spanId }));
}

/**
 * A retriever that runs inside a tool (LangChain's retriever tool) is recorded twice. The two become one search,
 * which keeps the tool's labels, because those are what the model saw.
 */
function withoutEchoes(retrieved: Search[], listed: Search[]): Search[] {
  const keyOf = (search: Search) => `${search.length} ${search[0]?.text?.trim() ?? search[0]?.id ?? search[0]?.url}`;
  const positions = new Map(retrieved.map((search, position) => [keyOf(search), position]));
  const all = [...retrieved];
  for (const search of listed) {
    if (search.length === 0) continue;
    const position = positions.size > 0 ? positions.get(keyOf(search)) : undefined;
    if (position === undefined) all.push(search);
    else all[position] = (retrieved[position] ?? []).map((source, rank) => merged(source, search[rank] ?? {}));
  }
  return all;
}

function merged(source: Source, echo: Retrieved): Retrieved {
  const { id = echo.id, parentId = echo.parentId, url = echo.url, title = echo.title, text, spanId } = source;
  const aliases = [echo.id, echo.parentId, ...(echo.aliases ?? [])].filter((name) => name !== undefined);
  return { id, parentId, url, title, text, spanId, aliases, record: echo.record };
}
