import { expect, it } from "vitest";
import scorer from "../../lambdas/schema-validation/index.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { call, calling, FAILED } from "../support/tool-calls.js";

const schema = { type: "object", properties: { seats: { type: "integer", maximum: 5 } }, required: ["seats"] };
const name = "book";
const FILES = {
  "OpenAI's chat": [{ type: "function", function: { name, parameters: schema, strict: true } }],
  "OpenAI's responses": { tools: [{ type: "web_search" }, { type: "function", name, parameters: schema }] },
  "OpenAI's functions": {
    functions: [
      { name: "ping", description: "No arguments." },
      { name, parameters: schema },
    ],
  },
  Anthropic: [
    { type: "bash_20250124", name: "bash" },
    { type: "custom", name, input_schema: schema },
  ],
  Bedrock: { toolConfig: { tools: [{ toolSpec: { name, inputSchema: { json: schema } } }, { cachePoint: {} }] } },
  MCP: { jsonrpc: "2.0", id: 1, result: { tools: [{ name, inputSchema: schema }] } },
};
const booking = (content, seats, more) => ({
  options: { definitions: "tools.json" },
  files: { "tools.json": content },
  session: calling(call("shop___book", { seats }, "ok", more)),
});
const limited = (limit, value, says) => ({
  name: `${JSON.stringify(limit)} is named`,
  options: { tools: { book: { arguments: { properties: { x: limit } } } } },
  session: calling(call("book", { x: value })),
  findings: [{ path: "/x" }],
  says,
});

scorerTable(scorer, {
  pass: [{ name: "the arguments fit, and the call failed", ...booking(FILES.MCP, 2, FAILED) }],
  fail: [
    ...Object.entries(FILES).map(([vendor, content]) => ({
      name: `a definition for ${vendor} is broken`,
      ...booking(content, 6),
      says: "/seats: 6 must be <= 5",
      findings: [{ code: "invalid-arguments", type: "maximum" }],
    })),
    { name: "a failed call had bad arguments", ...booking(FILES.MCP, 6, FAILED), findings: [{ path: "/seats" }] },
    limited({ maxItems: 1 }, [1, 2], "a list of 2 items must have at most 1 item"),
    limited({ minLength: 3 }, "ab", "must have at least 3 characters, and has 2"),
    limited({ maxProperties: 1 }, { a: 1, b: 2 }, "must have at most 1 field"),
    limited({ contains: { const: 1 }, maxContains: 2 }, [1, 1, 1], "and at most 2 of the items"),
    limited({ anyOf: [{ type: "integer", maximum: 5 }, { type: "null" }] }, 6, "must be <= 5"),
  ],
});

it.each([
  [{ name }, "expected a list of tool definitions"],
  [[], "no tool in it has a schema"],
  [[{ input_schema: schema }], "tool 1 has no name"],
  [[{ name, schema }], "book has no schema under"],
  [[{ name, parameters: { requried: ["a"] } }], "tools.json: book: unknown keyword"],
])("refuses the definitions %j", async (content, cause) => {
  await expect(scoreLast(scorer, booking(content, 1))).rejects.toThrow(cause);
});
