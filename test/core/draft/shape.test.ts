import { expect, it } from "vitest";
import { Shape } from "../../../core/draft/shape.js";

/** The schema of values that each came from a session of their own. */
function schemaOf(values, given = []) {
  const shape = new Shape();
  for (const [session, value] of values.entries()) shape.add(value, { session, given: new Set(given) });
  const schema = shape.schema({ support: 3, nullable: true });
  return JSON.parse(JSON.stringify(schema, (_, value) => (value instanceof Map ? Object.fromEntries(value) : value)));
}

it("requires a field that was never absent, and lets a whole number have decimals", () => {
  expect(schemaOf([{ price: 1, note: "a" }, { price: 2, note: "b" }, { price: 3 }])).toEqual({
    type: "object",
    required: ["price"],
    properties: { price: { type: "number" }, note: { type: ["string", "null"] } },
  });
});

it("requires nothing on the word of one session, however many rows it has", () => {
  expect(schemaOf([[{ id: 1 }, { id: 2 }, { id: 3 }, { id: 4 }]]).items.required).toBeUndefined();
});

it("gives no type to a field that was only ever null", () => {
  expect(schemaOf([{ next: null }, { next: null }, { next: null }])).toEqual({ type: "object", required: ["next"] });
});

it.each([
  ["e-mail addresses", [{ "ana@corp.com": 1 }]],
  ["dates", [{ "2026-01-05": 1 }]],
  ["ids", [{ cus_48213: 1 }]],
  ["tickers", [{ AAPL: 1 }, { AAPL: 2 }, { AAPL: 3 }]],
  ["full names", [{ "Ana Silva": 1 }, { "Ana Silva": 1 }, { "Ana Silva": 1 }]],
  ["first names", [{ Ana: 1, Ben: 2 }]],
  ["different in each result", [{ ana: 1 }, { ben: 2 }, { cy: 3 }]],
  ["the names of like records", [{ ana: { age: 1 }, ben: { age: 2 } }]],
  ["the call's own arguments", [{ ana: 1 }], ["ana"]],
])("copies no keys that are %s", (_, values, given = []) => {
  expect(schemaOf(values, given)).toEqual({ type: "object" });
});

it("copies the keys of a nested table of like values only once another session has them too", () => {
  const result = { balances: { noor: 5, mateo: 7 } };
  expect(schemaOf([result]).properties.balances.properties).toBeUndefined();
  expect(Object.keys(schemaOf([result, result]).properties.balances.properties)).toEqual(["noor", "mateo"]);
});

it("stops describing a deeply nested value", () => {
  let deep = [];
  for (let level = 0; level < 20_000; level++) deep = [deep];
  expect(JSON.stringify(schemaOf([deep])).length).toBeLessThan(200);
});
