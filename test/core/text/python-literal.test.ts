import { expect, it } from "vitest";
import { parsePythonFields, parsePythonLiteral } from "../../../core/text/python-literal.js";

it.each([
  ["{'a': True, 'b': None, 'c': [1, -2.5, 1e-3]}", { a: true, b: null, c: [1, -2.5, 0.001] }],
  [`{'name': "O'Brien", 'note': 'said \\'hi\\'\\n'}`, { name: "O'Brien", note: "said 'hi'\n" }],
  ["['\\xa0\\u20ac\\U0001f600', b'raw', 'C:\\\\new']", ["\u00a0€😀", "raw", "C:\\new"]],
  ["{1: (2,), 'set': {3}, 'empty': {}, 'x': nan}", { 1: [2], set: [3], empty: {}, x: null }],
  ["[Decimal('1.50'), UUID('ab'), datetime.date(2026, 1, 5)]", [1.5, "ab", "datetime.date(2026, 1, 5)"]],
  ["[Document(id='d1', metadata={'page': 2})]", [{ id: "d1", metadata: { page: 2 } }]],
  ["[<Role.USER: 'user'>, <Client object at 0x7f>]", ["user", "<Client object at 0x7f>"]],
])("reads %s", (text, value) => {
  expect(parsePythonLiteral(text)).toEqual(value);
});

it.each(["[see below]", "{'a': 1", "{'a': 1} and more", "['open]", "[1 2]", "{'a': 1, 'b'}", ""])(
  "refuses %j",
  (text) => {
    expect(parsePythonLiteral(text)).toBeUndefined();
  },
);

it("refuses deep nesting without overflowing", () => {
  expect(parsePythonLiteral("[".repeat(100_000))).toBeUndefined();
});

it("keeps __proto__ as a plain key", () => {
  expect(Object.keys(parsePythonLiteral("{'__proto__': {'admin': True}}"))).toEqual(["__proto__"]);
});

it.each([
  ["content='a=b' name='quote' extra={}", { content: "a=b", name: "quote", extra: {} }],
  ["Call(arguments='{}', id=None)", { arguments: "{}", id: null }],
  ["a=1 b=??? c=3", { a: 1 }],
  ["plain text", {}],
])("reads the fields of %s", (text, fields) => {
  expect(parsePythonFields(text)).toEqual(fields);
});
