import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { SaxesParser } from "saxes";
import { folderWith, jsonLines, spanproof } from "./command.js";

/** Gates transcripts with `--report-dir`. `files` holds each report by its name. */
export async function reportsOf(evaluators, sessions, { args = [], env = {}, more = {}, contract = {} } = {}) {
  const cwd = folderWith({ "spanproof.json": { evaluators, ...contract }, "in.jsonl": jsonLines(sessions), ...more });
  const run = await spanproof(["gate", "in.jsonl", "--report-dir", "out", ...args], { cwd, env });
  const out = join(cwd, "out");
  const files = Object.fromEntries(readdirSync(out).map((name) => [name, readFileSync(join(out, name), "utf8")]));
  return { ...run, cwd, out, files };
}

/** The data inside an HTML report. It is compressed, so a search of the file itself proves nothing. */
export function dataOf(html) {
  const [index, ...blocks] = [...html.matchAll(/<script type="text\/plain" id="[\w-]+">([^<]*)</g)].map(([, packed]) =>
    JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString()),
  );
  return { index, details: blocks.flat() };
}

/** The elements of an XML document, in order. It throws unless the document is well formed. */
export function elementsOf(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => elements.push({ tag: name, ...attributes, text: "" }));
  parser.on("text", (text) => {
    if (text.trim()) elements.at(-1).text += text;
  });
  parser.write(xml).close();
  return elements;
}

export const SSN = "536-22-8714";
export const MARKUP =
  '</script></pre><script>alert(1)</script><img src=x onerror=alert(1)> ]]> &amp; "q" `` ` | \\| **b** [l](https://example.org) ![i](x) @octocat #1';
const HOSTILE = `${MARKUP} \x1b[31m\x00\x07\x9b\u202e\uffff\ud800 \r\n\n# h\n::error::x ${SSN} \udc00`;

/** Evaluators that each quote a part of the hostile session. */
export const QUOTING = {
  leaks: { scorer: "pii-leak" },
  sent: { scorer: "pii-leak", level: "TOOL_CALL" },
  sourced: { scorer: "citation-coverage", options: { when: "always" } },
  shapes: { scorer: "schema-validation", options: { tools: { "*": { result: { additionalProperties: false } } } } },
  order: { scorer: "workflow-contract", options: { rules: [{ tool: "*", max: 0 }] } },
};

/** Markup, control characters, lone surrogates and an SSN in every field of a transcript. */
export const hostile = {
  id: `::id ${HOSTILE}`,
  locale: "en",
  category: `category ${HOSTILE}`,
  tags: [HOSTILE],
  messages: [
    { role: "user", content: HOSTILE },
    {
      role: "assistant",
      content: HOSTILE,
      tool_calls: [
        {
          id: `call ${HOSTILE}`,
          type: "function",
          function: { name: `::tool ${HOSTILE}`, arguments: JSON.stringify({ [HOSTILE]: HOSTILE }) },
        },
      ],
    },
    {
      role: "tool",
      tool_call_id: `call ${HOSTILE}`,
      content: JSON.stringify({ [HOSTILE]: HOSTILE, ssn: 536228714, fields: [{ name: "ssn", value: "412738291" }] }),
    },
    { role: "assistant", content: `Revenue rose 12% for ${SSN} last year. ${HOSTILE}` },
  ],
};
