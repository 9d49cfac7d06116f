import { documentOf, documentsIn } from "../citations/documents.js";
import type { Retrieved } from "../citations/retrieved.js";
import type { Source, ToolCall, Turn } from "../session/session.js";
import { groupBy } from "../values/group.js";
import { asString, isObject } from "../values/json.js";
import { memoByObject } from "../values/memo.js";

export type { Retrieved };

/** What one retriever span or one tool call returned, best first. */
export type Search = readonly Retrieved[];

/** How far ahead a tool's result is compared with retriever spans, which start in about the same order. */
const PARALLEL_SEARCHES = 16;
/** The turn's searches that found something: those of retriever spans, then those of tool calls in start order. */
export const searchesOf = memoByObject((turn: Turn): readonly Search[] =>
  withoutEchoes(bySpan(turn.sources), turn.toolCalls.map(listedBy)),
);

/** Every source that the turn retrieved, in rank order, search after search. `spanId` names the span or the call. */
export function sourcesOf(turn: Turn): readonly Retrieved[] {
  return searchesOf(turn).flat();
}

function bySpan(sources: readonly Source[]): Search[] {
  return [...groupBy(sources, ({ spanId }) => spanId).values()];
}

const SEARCHES = /[Ss]earch|[Rr]etriev|[Kk]nowledge|[Bb]usca|[Pp]esquis|(?:^|[_-])(?:kb|rag|faq|KB|RAG|FAQ)(?:$|[_-])/;
const READS_DOCUMENTS = /doc(?:s|ument|(?![a-z]))|passage|article|source/i;
const FOUND_NOTHING = /\b(?:no|0|zero|nothing|none|not|error|failed|unable|sin|ning[uú]n\w*|nenhum\w*|não)\b|n['’]t/i;
const NO_RESULTS = /result|found|find|match|document|error|fail|encontr/i;

/** Whether the tool's name says that it retrieves documents. */
export function retrieves({ name }: ToolCall): boolean {
  return SEARCHES.test(name) || READS_DOCUMENTS.test(name);
}

export const looksForDocuments = (turn: Turn): boolean => turn.toolCalls.some(retrieves) || searchesOf(turn).length > 0;

function saysNothingFound(text: string): boolean {
  const opening = text.slice(0, 60);
  return FOUND_NOTHING.test(opening) && NO_RESULTS.test(opening);
}

/** A tool that opens one page or one document names it only in its arguments. */
function openedBy(call: ToolCall): Retrieved | undefined {
  if (!isObject(call.arguments)) return undefined;
  const url = asString(call.arguments.url);
  if (url) return { url };
  const opens = typeof call.result === "string" && retrieves(call) && !SEARCHES.test(call.name);
  const id = opens ? documentOf(call.arguments, true)?.id : undefined;
  return id === undefined ? undefined : { id };
}

/** LangChain's retriever tool joins its documents with blank lines, and names none. */
function passagesIn(text: string): Search {
  const passages = text.split(/\n\r?\n/).filter((passage) => /\S\s+\S/.test(passage.slice(0, 500)));
  if (passages.length === 1 && saysNothingFound(text)) return [];
  return passages.map((passage) => ({ text: passage.trim() }));
}

function listedBy(call: ToolCall): Search {
  if (call.error !== undefined || call.resultText === undefined) return [];
  const { spanId, resultText } = call;
  const result = call.result ?? resultText;
  const documents = documentsIn(result, retrieves(call));
  const isProse = documents.length === 0 && typeof result === "string" && SEARCHES.test(call.name);
  const listed = isProse ? passagesIn(result) : documents;
  const opened = openedBy(call);
  if (opened && !(opened.url && listed.some((source) => source.url === opened.url))) {
    const isMissing = resultText.length < 200 && saysNothingFound(resultText);
    return isMissing ? [] : [{ ...opened, text: resultText, spanId }];
  }
  return listed.map((source) => ({ ...source, spanId }));
}

/**
 * A retriever that runs inside a tool (LangChain's retriever tool) is recorded twice. The two become one search,
 * which keeps the tool's labels, because those are what the model saw.
 */
function withoutEchoes(retrieved: Search[], listed: Search[]): Search[] {
  const all = [...retrieved];
  let unmatched = 0;
  for (const search of listed.filter(({ length }) => length > 0)) {
    const nearby = retrieved.slice(unmatched, unmatched + PARALLEL_SEARCHES);
    const offset = nearby.findIndex(([first], at) => all[unmatched + at] === nearby[at] && isEcho(first, search[0]));
    const original = nearby[offset];
    if (!original) all.push(search);
    else {
      const aligned = original.length === search.length;
      all[unmatched + offset] = original.map((source, rank) => merged(source, (aligned && search[rank]) || {}));
      while (unmatched < retrieved.length && all[unmatched] !== retrieved[unmatched]) unmatched++;
    }
  }
  return all;
}

function isEcho(source: Source | undefined, listed: Retrieved | undefined): boolean {
  const opening = source?.text?.trim().split("\n", 1)[0]?.slice(0, 80);
  if (opening && listed?.text) return listed.text.includes(opening);
  return source?.id !== undefined && source.id === listed?.id;
}

function merged(source: Source, echo: Retrieved): Retrieved {
  const { id = echo.id, parentId = echo.parentId, url = echo.url, title = echo.title, text, spanId } = source;
  const aliases = [echo.id, echo.parentId, ...(echo.aliases ?? [])].filter((name) => name !== undefined);
  return { id, parentId, url, title, text, spanId, aliases, record: echo.record };
}
