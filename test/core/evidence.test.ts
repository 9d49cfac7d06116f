import { describe, expect, it } from "vitest";
import { exhibitsByTurn, exhibitsIn } from "../../core/evidence/exhibits.js";
import { fieldsOf, isEchoAt, keysOf, locationOf } from "../../core/evidence/fields.js";
import { call, session } from "../support/session.js";

function fields(args, result) {
  const [turn] = session({ toolCalls: [call("tool", args, result)] }).turns;
  return fieldsOf(exhibitsIn(turn).at(-1));
}

describe("exhibits", () => {
  it("are what reached the agent, and never its own words", () => {
    const given = { systemPrompt: "Be brief.", input: "Hi", asides: ["Wait."], output: "Done." };
    const [turn] = session({ ...given, sources: [{ text: "A page" }], toolCalls: [call("a", { id: 1 }, "ok")] }).turns;
    expect(exhibitsIn(turn).map(({ kind, text, location }) => [kind, text, location.text])).toEqual([
      ["system", "Be brief.", "system"],
      ["user", "Hi", "input"],
      ["source", "A page", "source:0"],
      ["result", "ok", "result"],
    ]);
  });

  it("count a system prompt where it first stands", () => {
    const { turns } = session({ systemPrompt: "A" }, { systemPrompt: "A" }, { systemPrompt: "B" });
    const prompts = exhibitsByTurn(turns).map((all) => all.filter(({ kind }) => kind === "system").length);
    expect(prompts).toEqual([1, 0, 1]);
  });
});

describe("fields", () => {
  it("are each value of a result, with its place", () => {
    const found = fields({}, { "a/b": [{ n: 1 }, true], none: null });
    expect(found.map((field) => [field.value, keysOf(field), locationOf(field).path])).toEqual([
      [1, ["a/b", 0, "n"], "/a~1b/0/n"],
      [true, ["a/b", 1], "/a~1b/1"],
    ]);
  });

  it.each([
    ["JSON", '{"total": 12.5}'],
    ["a Python literal", "{'total': 12.5}"],
  ])("open %s in a string, and point at that string", (_, body) => {
    const found = fields({}, { body });
    expect(found.map((field) => [field.value, keysOf(field), locationOf(field).path])).toEqual([
      [12.5, ["body", "total"], "/body"],
    ]);
  });

  it.each(["294.0", "[1] is a source", '{"cut": "of'])("keep the text %s as written", (text) => {
    const [field] = fields({}, text);
    expect(field.value).toBe(text);
    expect(locationOf(field, { start: 1, end: 3 })).toMatchObject({
      spanId: "call1",
      text: "result",
      start: 1,
      end: 3,
    });
  });
});

describe("an echo", () => {
  it.each([
    ["the same id", { id: "W123" }, { order: "W123" }, true],
    ["another letter case and a #", { id: "w123" }, { order: "#W123" }, true],
    ["a number as text", { account: "48213" }, { owner: 48213 }, true],
    ["a small number under the same name", { page_size: 2 }, { pageSize: 2 }, true],
    ["a whole thought", { thought: "The fee is $40." }, "The fee is $40.", true],
    ["an id from a query", { q: "orders of card_48213" }, { card: "card_48213" }, true],
    ["an argument inside JSON text", { body: '{"id":"W123"}' }, { id: "W123" }, true],
    ["a small number under another name", { page: 2 }, { qty: 2 }, false],
    ["a round number under another name", { limit: 100 }, { price: 100 }, false],
    ["a flag under another name", { verbose: true }, { insured: true }, false],
    ["a longer id", { id: "W123" }, { id: "W1234" }, false],
    ["the result of a sum", { expression: "152 + 103" }, "255.0", false],
  ])("of a whole value: %s", (_, args, result, isEcho) => {
    expect(fields(args, result)[0].isEcho).toBe(isEcho);
  });

  it.each([
    [{ id: "w123" }, "No order #W123 was found", "#W123", true],
    [{ id: "w123" }, "W123 belongs to U77", "U77", false],
    [{ id: "W123" }, "See W1234", "W1234", false],
    [{ thought: "The fee is $40." }, "Noted: the fee is $40.", "$40", true],
    [{ thought: "The fee is $40." }, "Noted: the fee is $40. Tax is $3.", "$3", false],
    [{ q: "mail of ana@shop.example please" }, "Nothing for Ana@Shop.example.", "Ana@Shop.example", true],
    [{ amount: 1250.5 }, "Sent $1,250.50", "$1,250.50", true],
    [{ page: 2 }, "Page 2 of 9", "2", true],
    [{ page: 2 }, "We have 2 left", "2", false],
    [{ q: "is the fee 35 dollars" }, "The fee is 35 dollars", "35", false],
    [{ id: "W123" }, "İİİİ W123", "W123", true],
    [{ name: "Ann" }, "Write to ann@shop.example", "ann@shop.example", false],
  ])("of %j in the text %j at %s", (args, text, part, isEcho) => {
    const start = text.indexOf(part);
    expect(isEchoAt(fields(args, text)[0], { start, end: start + part.length })).toBe(isEcho);
  });
});
