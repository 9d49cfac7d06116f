import { describe, expect, it } from "vitest";
import { searchesOf, sourcesOf } from "../../core/evidence/sources.js";
import { call, session } from "../support/session.js";

const from = (result, name = "search", more = {}) =>
  sourcesOf(session({ toolCalls: [call(name, {}, result, more)] }).turns[0]);
const [a, b] = ["https://a.example/1", "https://b.example/2"];
const text = "Fees are low";

describe("sourcesOf", () => {
  it.each([
    [
      "a list of documents",
      {
        documents: [
          { id: "d1", text },
          { id: 2, content: text },
        ],
      },
      [{ id: "d1", text }, { id: "2" }],
    ],
    ["web results", { web: { results: [{ title: "T", link: a, snippet: text }] } }, [{ url: a, title: "T", text }]],
    [
      "Bedrock Knowledge Bases",
      { retrievalResults: [{ content: { text }, location: { s3Location: { uri: "s3://kb/fees.pdf" } }, score: 0.7 }] },
      [{ url: "s3://kb/fees.pdf", text }],
    ],
    ["MCP resources", { content: [{ type: "resource", resource: { uri: a, text } }] }, [{ url: a, text }]],
    [
      "JSON in an MCP text block",
      { content: [{ type: "text", text: JSON.stringify([{ id: "d1", text }]) }] },
      [{ id: "d1" }],
    ],
    ["LangChain documents", [{ page_content: text, metadata: { source: a } }], [{ url: a, text }]],
    [
      "printed LangChain documents",
      `[Document(metadata={'source': 'fees.md'}, page_content='${text}')]`,
      [{ id: "fees.md", text }],
    ],
    ["Elasticsearch", { hits: { hits: [{ _id: "d1", _source: { body: text } }] } }, [{ id: "d1", text }]],
    ["Chroma", { ids: [["d1", "d2"]], documents: [[text, "x"]] }, [{ id: "d1", text }, { id: "d2" }]],
    ["chunks with a parent", [{ chunk_id: "c7", doc_id: "d1", text }], [{ id: "c7", parentId: "d1" }]],
    [
      "a labelled listing",
      `Found 2:\r\n[1] ${text}\r\n[2] More (${b}).`,
      [
        { id: "1", text },
        { id: "2", url: b },
      ],
    ],
    [
      "a numbered listing",
      `1. Fees\n   URL: ${a}\n2. [Tax](${b})`,
      [
        { id: "1", url: a },
        { title: "Tax", url: b },
      ],
    ],
    [
      "the Strands retrieve tool",
      "Score: 0.8\nDocument ID: d1\nContent: x\n\nScore: 0.6\nDocument ID: d2\nContent: y",
      [{ id: "d1" }, { id: "d2" }],
    ],
    [
      "tagged documents",
      `<documents><document index="1"><source>${a}</source>${text}</document></documents>`,
      [{ id: "1", url: a }],
    ],
    ["passages between blank lines", `${text}\n\nTax is high`, [{ text }, { text: "Tax is high" }]],
  ])("reads %s", (_, result, sources) => {
    expect(from(result)).toMatchObject(sources);
  });

  it.each([
    ["a quote", { symbol: "CRVN", price: 4 }, "get_quote"],
    ["a product", { id: "p1", name: "Lamp", description: "A small lamp" }, "get_product"],
    ["a log", "[INFO] started\n[WARN] slow", "docker_run"],
    ["an empty search", { results: [], message: "Nothing found" }, "search"],
    ["a search that says it found nothing", "No results found for that query.", "search"],
  ])("finds no document in %s", (_, result, name) => {
    expect(from(result, name)).toEqual([]);
  });

  it("ignores a failed call", () => {
    expect(from([{ id: "d1", text }], "search", { error: "timeout" })).toEqual([]);
  });

  it("takes a fetched page's URL from the arguments", () => {
    const [turn] = session({ toolCalls: [call("fetch", { url: a }, text)] }).turns;
    expect(sourcesOf(turn)).toEqual([{ url: a, text, spanId: "call1" }]);
  });

  it.each([
    [text, [{ id: "d1", text }]],
    ["Document not found", []],
  ])("takes the id of an opened document that says %s from the arguments", (result, sources) => {
    const [turn] = session({ toolCalls: [call("get_document", { doc_id: "d1" }, result)] }).turns;
    expect(sourcesOf(turn)).toMatchObject(sources);
  });

  it("keeps a list inside a passage with that passage", () => {
    const passage = "Returns take 30 days.\n1. Pack it\n2. Post it";
    expect(from(passage)).toMatchObject([{ text: passage }]);
  });

  it("counts a retriever inside a tool once, under both names", () => {
    const sources = [{ id: "d1", text, spanId: "r1" }];
    const [turn] = session({ sources, toolCalls: [call("search", {}, `[kb-1] Fees\n${text}`)] }).turns;
    expect(searchesOf(turn)).toMatchObject([[{ id: "d1", aliases: ["kb-1"] }]]);
  });
});
