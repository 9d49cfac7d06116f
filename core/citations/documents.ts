import { asArray, asId, isObject, type JsonObject, parseJson } from "../values/json.js";
import { entriesIn } from "./listings.js";
import { isUrl } from "./names.js";
import type { Retrieved } from "./retrieved.js";

/** Field names in lower case without separators, the most telling first. */
const FIELDS = {
  id: "citationid refid ref id chunkid cardid sourceid passageid nodeid articleid xamzbedrockkbchunkid",
  parentId: "parentid parentdocid parentdocumentid refdocid docid documentid fileid",
  url: "url link href sourceurl uri sourceuri documenturi weburl htmlurl permalink xamzbedrockkbsourceuri",
  title: "title headline documenttitle page name",
  text: "pagecontent text content chunktext chunk passage snippet snippets excerpt documentexcerpt body summary abstract description",
  origin: "source filename filepath path publisher",
};
type Field = keyof typeof FIELDS;
type Fields = Partial<Record<Field, { value: string; rank: number }[]>>;

const FIELD_OF = new Map(
  Object.entries(FIELDS).flatMap(([field, names]) =>
    names.split(" ").map((name, rank) => [name, { field: field as Field, rank }] as const),
  ),
);

/**
 * Where stores keep a hit's fields: LangChain (metadata, kwargs), Elasticsearch (_source), Qdrant (payload),
 * Weaviate (properties), Pinecone (fields), LlamaIndex (node), MCP (resource), Bedrock (location, s3Location…).
 */
const WRAPPER = /^(?:metadata|meta|kwargs|source|payload|properties|fields|node|resource|document|doc)$|location$/;
const LIST_OF_DOCUMENTS = /doc|source|passage|chunk|hits|matches|article|card|context|reference|snippet|retriev/i;
const MAX_DEPTH = 6;

/** The documents that a tool's result lists. When the tool is known to retrieve, bare texts and ids count too. */
export function documentsIn(value: unknown, retrieves: boolean, depth = 0): Retrieved[] {
  if (depth > MAX_DEPTH) return [];
  if (typeof value === "string") {
    const decoded = depth > 0 ? parseJson(value) : undefined;
    if (typeof decoded === "object") return documentsIn(decoded, retrieves, depth + 1);
    return entriesIn(value, retrieves).flatMap((entry) => documentOf(entry, true) ?? []);
  }
  if (Array.isArray(value)) return value.flatMap((item) => itemOf(item, retrieves, depth + 1));
  if (!isObject(value)) return [];
  if (Array.isArray(value.ids) && Array.isArray(value.documents)) return columnsOf(value);
  // MCP repeats structuredContent as text in content.
  const members = isObject(value.structuredContent) ? [["", value.structuredContent] as const] : Object.entries(value);
  const own = documentOf(value, false);
  const listed = members.flatMap(([key, member]) => {
    const listsDocuments = LIST_OF_DOCUMENTS.test(key) || (retrieves && /result|items|data|content/i.test(key));
    if (own && !(listsDocuments && Array.isArray(member) && key !== "content")) return [];
    return typeof member === "object" || listsDocuments ? documentsIn(member, listsDocuments, depth + 1) : [];
  });
  return listed.length > 0 || !own ? listed : [own];
}

function itemOf(item: unknown, retrieves: boolean, depth: number): Retrieved[] {
  if (typeof item === "string") {
    if (!retrieves) return [];
    if (/\s/.test(item)) return [{ text: item }];
    return [isUrl(item) ? { url: item } : { id: item }];
  }
  if (isObject(item) && item.type === "text" && typeof item.text === "string") {
    return documentsIn(item.text, retrieves, depth);
  }
  const document = isObject(item) ? documentOf(item, retrieves) : undefined;
  return document ? [document] : documentsIn(item, retrieves, depth);
}

/** Chroma answers with one list for each field. */
function columnsOf(columns: JsonObject): Retrieved[] {
  const [ids = [], texts = [], metadata = []] = [columns.ids, columns.documents, columns.metadatas].map((column) =>
    asArray(column).flat(),
  );
  return ids.flatMap((id, rank) => documentOf({ id, text: texts[rank], metadata: metadata[rank] }, true) ?? []);
}

/** One entry as a document. Unless it is `expected` to be one, it must have a body and a name, or a described URL. */
export function documentOf(record: JsonObject, expected: boolean): Retrieved | undefined {
  const fields: Fields = {};
  collect(record, fields, 0);
  // Most records of a tool that does not retrieve have nothing that could be a body or a URL.
  if (!expected && !(fields.text ?? fields.url ?? fields.origin ?? fields.parentId)) return undefined;
  const all = (field: Field) => (fields[field] ?? []).sort((a, b) => a.rank - b.rank).map(({ value }) => value);
  const [ids, parents, origins, texts] = [all("id"), all("parentId"), all("origin"), all("text")];
  const url = all("url")[0] ?? [...origins, ...parents].find((name) => isUrl(name));
  const parentId = parents[0] ?? origins.find((name) => /\/|\.[a-z]{2,4}$/.test(name));
  const id = ids[0] ?? parentId;
  const [title] = all("title");
  const text = texts.length > 0 ? texts.join("\n") : undefined;
  const name = id ?? url ?? title ?? origins[0];
  // Orders, products and forecasts have a name and a description too.
  const hasBody = fields.text?.some(({ rank }) => rank !== FIELD_OF.get("description")?.rank);
  if (!(expected ? (name ?? text) : (hasBody && name) || (url && (title ?? text)))) return undefined;
  const aliases = [...ids, ...parents, ...origins].filter((alias) => alias !== id && alias !== parentId);
  return { id, parentId: parentId === id ? undefined : parentId, url, title, text, aliases, record };
}

function collect(record: JsonObject, fields: Fields, depth: number): void {
  for (const [key, member] of Object.entries(record)) {
    const name = key.toLowerCase().replace(/[-_ ]/g, "");
    if (isObject(member) && WRAPPER.test(name)) {
      if (depth < 3) collect(member, fields, depth + 1);
      continue;
    }
    const known = FIELD_OF.get(name);
    if (!known) continue;
    const isId = known.field === "id" || known.field === "parentId";
    const value = isId ? asId(member) : [member].flat().flatMap(blockText).join("\n");
    if (!value) continue;
    fields[known.field] ??= [];
    fields[known.field]?.push({ value, rank: known.rank });
  }
}

/** Bedrock and Anthropic wrap text as `{text}`, Kendra as `{Text}`. */
function blockText(value: unknown): string[] {
  const text = isObject(value) ? (value.text ?? value.Text) : value;
  return typeof text === "string" ? [text] : [];
}
