import { describe, expect, it } from "vitest";
import scorer from "../../lambdas/schema-validation/index.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { call, calling, FAILED, session, UNFINISHED, UNRECORDED } from "../support/tool-calls.js";

const priced = { type: "object", required: ["price"], properties: { price: { type: "number" } } };
const symbol = { type: "object", required: ["symbol"], properties: { symbol: { pattern: "^[A-Z]+$" } } };
const options = { tools: { get_quote: { arguments: symbol, result: priced } } };
const quote = (result, more) => call("get_quote", { symbol: "AAPL" }, result, more);
const tool = (name, made, more) => ({ name, session: calling(...[made].flat()), options, ...more });
const answer = (name, text, more) => ({
  name,
  session: session(text),
  level: "TRACE",
  options: { response: priced },
  ...more,
});
const resultIs = (result) => ({ options: { tools: { get_quote: { result } } } });

const files = {
  "./schemas/quote.json": {
    $id: "https://example.com/quote",
    properties: { price: { $ref: "../common/money.yaml#/$defs/amount" } },
  },
  "common/money.yaml": { $defs: { amount: { type: "number", minimum: 0 } } },
  "a.json": { properties: { next: { $ref: "b.json" } }, required: ["a"] },
  "b.json": { properties: { next: { $ref: "a.json" } }, required: ["b"] },
  "typo.json": { properties: { price: { minimun: 0 } } },
  "empty.yaml": null,
};

scorerTable(scorer, {
  pass: [
    tool("valid arguments and result", quote({ price: 189.2 })),
    tool("a failed call that is left to another check", quote("Error: down", FAILED), {
      options: { ...options, failedCalls: "skip" },
    }),
    tool("plain text where a string is wanted", quote("Closed"), resultIs({ type: "string", minLength: 3 })),
    tool("a schema in files", quote({ price: 1 }), { ...resultIs("./schemas/quote.json"), files }),
    tool("unrecorded content that no schema needs", quote({ price: 1 }, { arguments: undefined }), resultIs(priced)),
    answer("a JSON answer", '{"price": 1}'),
    answer("a fenced answer", '\uFEFF```json\r\n{"price": 1}\r\n```\n'),
    answer("a fence with no language", '```\n{"price": 1}\n```'),
    answer("formats turned off", '"soon"', { options: { response: { format: "date" }, formats: false } }),
  ],
  fail: [
    tool("a wrong type", quote({ price: "189.20" }), {
      findings: [{ code: "invalid-result", path: "/price", type: "type", text: "result", spanId: "call1" }],
      says: 'in the result of get_quote (span call1), /price: "189.20" must be of type number',
    }),
    tool("both parts, behind a gateway", call("market___get_quote", { symbol: "aapl" }, {}), {
      findings: [
        { code: "invalid-arguments", path: "/symbol" },
        { code: "invalid-result", path: "/price" },
      ],
    }),
    tool("a failed call whose result fits", quote({ price: 1 }, FAILED), { findings: [{ code: "call-failed" }] }),
    tool("a failed call with no content", quote("", { ...FAILED, ...UNRECORDED }), {
      findings: [{ code: "call-failed" }],
    }),
    tool("prose against a schema with no type", quote("HTTP 503"), {
      ...resultIs({ required: ["price"] }),
      findings: [{ code: "not-json" }],
    }),
    tool("cut-off arguments", call("get_quote", '{"symbol":"AA', { price: 1 }), { findings: [{ code: "not-json" }] }),
    tool("a rule in a referred file", quote({ price: -1 }), {
      ...resultIs("./schemas/quote.json"),
      files,
      findings: [{ type: "minimum" }],
    }),
    tool("a path with a pointer", quote(-1), {
      ...resultIs("common/money.yaml#/$defs/amount"),
      files,
      findings: [{ type: "minimum" }],
    }),
    tool("files that refer to each other", quote({ a: 1, next: { b: 1, next: {} } }), {
      ...resultIs("a.json"),
      files,
      findings: [{ path: "/next/next/a" }],
    }),
    tool("any call of the turn at TRACE level", [quote({}), quote({ price: 1 })], {
      level: "TRACE",
      findings: [{ spanId: "call1" }],
    }),
    tool("a wrong call beside an unrecorded one", [quote("", UNRECORDED), quote({})], {
      level: "TRACE",
      findings: [{ spanId: "call2" }],
    }),
    answer("a wrong answer", '```json\n{"price": null}\n```', {
      findings: [{ code: "invalid-response", path: "/price" }],
    }),
    answer("prose", "It costs $1.", { findings: [{ code: "not-json" }] }),
    answer("prose around a fence", 'Here:\n```json\n{"price": 1}\n```', { findings: [{ code: "not-json" }] }),
  ],
  notApplicable: [tool("a tool with no schema", "search"), tool("a turn with no calls", [], { level: "TRACE" })],
  error: [
    tool("unrecorded content", quote("", UNRECORDED), { code: "CONTENT_NOT_RECORDED" }),
    tool("no result yet", quote("", UNFINISHED), { code: "CALL_UNFINISHED" }),
    {
      name: "unobserved tools",
      session: session({ toolsObserved: false }),
      options,
      level: "TRACE",
      code: "TOOLS_NOT_OBSERVED",
    },
    answer("an empty answer", " ", { code: "NO_ANSWER" }),
  ],
});

const score = (response, value) =>
  scoreLast(scorer, { session: session(JSON.stringify(value)), level: "TRACE", options: { response }, files });
const DRAFT_07 = "http://json-schema.org/draft-07/schema#";
const DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema";
const kind = (name, more) => ({ type: "object", properties: { kind: { const: name }, ...more } });

describe("schema-validation keywords", () => {
  // A schema, a value that fits, one that does not, and what is said of it.
  it.each([
    [{ type: "integer" }, 2, 2.5, "2.5 must be of type integer"],
    [{ type: "string", nullable: true }, null, 1, "must be of type string or null"],
    [{ enum: ["a", { b: 1, c: 2 }] }, { c: 2, b: 1 }, '{"b":1,"c":2}', 'must be one of "a", {"b":1,"c":2}'],
    [{ const: null }, null, false, "must be null"],
    [{ exclusiveMinimum: 0, maximum: 5 }, 5, 0, "must be > 0"],
    [{ multipleOf: 0.01 }, 19.99, 19.991, "multiple of 0.01"],
    [{ maxLength: 1 }, "😀", "ab", "at most 1 character"],
    [{ $schema: DRAFT_2020, format: "date-time" }, "2026-01-05T12:00:00Z", "2026-02-30T12:00:00Z", "valid date-time"],
    [{ $schema: DRAFT_07, format: "date" }, "2024-02-29", "2026-02-29", "valid date"],
    [{ format: "uuid4" }, "0b0e7a1c-52b1-4c0e-9a53-6f1d2c3b4a5e", "0b0e7a1c", "valid uuid"],
    [{ format: "url" }, "https://example.com/a", `http://${"a".repeat(80)} b`, "valid url"],
    [{ format: "byte", "x-note": 1, example: 2, type: "string" }, "", 1, "type string"],
    [
      { uniqueItems: true },
      [1, "1", [1]],
      [{ a: 1, b: 2 }, 0, { b: 2, a: 1 }],
      "/2: an object repeats an earlier item",
    ],
    [{ items: [{ type: "string" }], additionalItems: false }, ["a"], ["a", 1], "/1: 1 is not allowed"],
    [{ prefixItems: [true], items: { type: "null" } }, [1, null], [1, 2], "/1: 2 must be"],
    [{ contains: { const: 1 }, maxContains: 1 }, [1, 2], [1, 1], "at most 1"],
    [{ prefixItems: [true], unevaluatedItems: false }, [1], [1, 2], "/1: 2 is not allowed"],
    [{ required: ["toString"] }, { toString: 1 }, {}, "/toString is missing"],
    [
      { patternProperties: { "^n": true }, additionalProperties: false },
      { n1: 1 },
      { "a/b": 1 },
      "/a~1b: 1 is not allowed",
    ],
    [{ propertyNames: { maxLength: 1 } }, { a: 1 }, { ab: 1 }, "/ab has a name that"],
    [
      { dependencies: { a: ["b"], c: { minProperties: 2 } } },
      { a: 1, b: 1 },
      { a: 1 },
      '/b is missing, and "a" needs it',
    ],
    [
      { anyOf: [kind("a", { x: true }), kind("b")], unevaluatedProperties: false },
      { kind: "a", x: 1 },
      { kind: "b", x: 1 },
      "/x: 1 is not allowed",
    ],
    [{ anyOf: [priced, { type: "null" }] }, null, { price: "1" }, '/price: "1" must be of type number'],
    [
      { oneOf: [kind("a"), kind("b")] },
      { kind: "b" },
      { kind: "c" },
      '(/kind: "c" must be "a", or /kind: "c" must be "b")',
    ],
    [{ oneOf: [{ minimum: 1 }, { maximum: 2 }] }, 3, 1, "exactly one"],
    [
      { oneOf: [kind("a", { n: false }), kind("b", { n: { minimum: 1 } })] },
      { kind: "b" },
      { n: 0, kind: "b" },
      "answer, /n: 0 must be >= 1",
    ],
    [{ not: { const: 1 } }, 2, 1, "ruled out"],
    [{ if: { minimum: 10 }, else: { const: 0 } }, 10, 1, "must be 0"],
    [{ $defs: { n: { type: "number" } }, $ref: "#/$defs/n", minimum: 1 }, 1, 0, "must be >= 1"],
    [
      { $schema: DRAFT_07, definitions: { n: { type: "number" } }, $ref: "#/definitions/n", minimum: 1 },
      0,
      "0",
      "type number",
    ],
    [{ $defs: { n: { $anchor: "n", type: "number" } }, items: { $ref: "#n" } }, [1], ["1"], "/0"],
    [{ $ref: DRAFT_2020 }, { type: "string" }, { minLength: -1 }, "/minLength: -1"],
    [
      {
        $ref: "list",
        $defs: {
          mine: { $dynamicAnchor: "item", type: "string" },
          list: { $id: "list", items: { $dynamicRef: "#item" }, $defs: { any: { $dynamicAnchor: "item" } } },
        },
      },
      ["a"],
      [1],
      "/0: 1 must be of type string",
    ],
  ])("checks %j", async (schema, good, bad, says) => {
    expect(await score(schema, good)).toMatchObject({ status: "PASS" });
    expect(await score(schema, bad)).toMatchObject({ status: "FAIL", explanation: expect.stringContaining(says) });
  });

  it("finds one repeat among 100,000 objects", async () => {
    const list = Array.from({ length: 100_000 }, (_, id) => ({ id }));
    expect((await score({ uniqueItems: true }, [...list, { id: 7 }])).findings).toMatchObject([{ path: "/100000" }]);
  });

  it("finishes a deep recursive union whose tag comes last", async () => {
    const branch = (name) => kind(name, { child: { $ref: "#" } });
    let tree = { kind: "c" };
    for (let depth = 0; depth < 60; depth++) tree = { child: tree, kind: "c" };
    expect((await score({ oneOf: ["a", "b", "c"].map(branch) }, tree)).status).toBe("PASS");
  });

  it("explains a fault deep inside a recursive union", async () => {
    const branch = (name) => kind(name, { child: { $ref: "#" }, n: { type: "number" } });
    let tree = { kind: "c", n: "1" };
    for (let depth = 0; depth < 60; depth++) tree = { child: tree, kind: "c" };
    const { findings } = await score({ oneOf: ["a", "b", "c"].map(branch) }, tree);
    expect(findings).toMatchObject([{ path: `${"/child".repeat(60)}/n`, type: "type" }]);
  });

  it("masks the value that it quotes", async () => {
    expect(JSON.stringify(await score(priced, { price: "SSN 536-90-4399" }))).not.toContain("4399");
  });
});

describe("schema-validation options", () => {
  it.each([
    [{ type: "strng" }, /\/type: "strng" must be one of/],
    [{ required: "price" }, /\/required: "price" must be of type array/],
    [{ properties: { a: { required: true } } }, /\/properties\/a\/required/],
    [{ requried: ["price"] }, /did you mean "required"/],
    [{ price: { type: "number" } }, /fields go under "properties"/],
    [{ items: { format: "datetime" } }, /at \/items: unknown format "datetime"; did you mean "date-time"/],
    [{ pattern: "([a-z" }, /valid regex/],
    [{ pattern: "\\_" }, /valid regex/],
    [{ patternProperties: { "(": true } }, /has a name that must match format "regex"/],
    [{ $ref: "#/$defs/gone" }, /points at nothing/],
    [{ $defs: { unused: { $ref: "#gone" } } }, /points at nothing/],
    [{ $ref: "#/required", required: ["a"] }, /no valid schema/],
    [{ $ref: "https://example.com/quote.json" }, /remote/],
    [{ $ref: "#" }, /without end/],
    [{ $schema: "https://example.com/mine" }, /unknown \$schema/],
    ["gone.json", /gone.json: no such file/],
    ["typo.json", /typo.json at \/properties\/price: unknown keyword "minimun"/],
    ["empty.yaml", /empty.yaml: not a valid schema/],
    [null, /expected a JSON Schema/],
  ])("rejects the schema %j", async (schema, message) => {
    await expect(score(schema, {})).rejects.toMatchObject({
      issues: [{ path: ["response"], message: expect.stringMatching(message) }],
    });
  });

  it.each([
    [{}, /nothing to check/],
    [{ tools: { get_quote: {} } }, /arguments/],
    [{ response: priced }, /set level: TRACE/],
  ])("rejects %j", async (given, message) => {
    await expect(scoreLast(scorer, { session: calling("a"), options: given })).rejects.toThrow(message);
  });
});

it.each([
  [{ format: "date-time" }, "2026-01-05T12:00:00.123456+00:00", []],
  [{ format: "date-time" }, "2026-01-05 12:00:00+00:00", []],
  [{ format: "date-time" }, "2026-02-30 12:00:00Z", ["format /v"]],
  [{ format: "duration" }, "PT1H0.5S", []],
  [{ format: "duration" }, "P1DT", ["format /v"]],
  [{ uniqueItems: true }, [[[1], 2], [[1, 2]]], []],
  [{ uniqueItems: true }, [{ a: { b: 1 }, c: 2 }, { a: { b: 1, c: 2 } }], []],
  [{ uniqueItems: true }, [{ a: 1, b: 2 }, 3, { b: 2, a: 1 }], ["uniqueItems /v/2"]],
  [{ const: { uniqueItems: true } }, { uniqueItems: true }, []],
])("under %j, %j has the faults %j", async (schema, v, faults) => {
  const outcome = await scoreLast(scorer, {
    session: calling(quote({ v })),
    ...resultIs({ properties: { v: schema } }),
  });
  expect(outcome.status).toBe(faults.length > 0 ? "FAIL" : "PASS");
  expect((outcome.findings ?? []).map(({ type, path }) => `${type} ${path}`)).toEqual(faults);
});

it("fails bare text as arguments where the schema names fields", async () => {
  const options = { tools: { get_quote: { arguments: { required: ["symbol"] } } } };
  const outcome = await scoreLast(scorer, { session: calling(call("get_quote", "AAPL")), options });
  expect(outcome.findings).toMatchObject([{ code: "not-json" }]);
});
