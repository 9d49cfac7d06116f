import { describe, expect, it } from "vitest";
import correctness from "../../lambdas/citation-correctness/index.js";
import coverage from "../../lambdas/citation-coverage/index.js";
import numeric from "../../lambdas/numeric-accuracy/index.js";
import { scoreLast } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const priced = (name, price) => call("get_item", {}, { name, price });
const found = (id, text) => call("search", {}, { documents: [{ id, text }] });
const chat = Array(10).fill("Hello.");
const long = (first, last) => session({ toolCalls: [first], output: "Done." }, ...chat, last);

describe("a long session", () => {
  it.each([
    ["a quoted price", numeric, { toolCalls: [priced("Lamp", 25)], output: "The lamp is $25." }, "PASS"],
    ["an answer with no figure", numeric, { output: "Goodbye." }, "NOT_APPLICABLE"],
    ["a citation", correctness, { toolCalls: [found("a", "It is $5.")], output: "It is $5 [1]." }, "PASS"],
    [
      "a gold source",
      coverage,
      { toolCalls: [found("a", "Low.")], output: "It is low [1].", expected: { mustCiteOneOf: ["a"] } },
      "PASS",
    ],
  ])("is not read from its start for %s", async (_name, scorer, last, status) => {
    const { id, turns } = long(priced("Desk", 90), last);
    const unread = new Proxy(turns[0], {
      get(turn, key) {
        if (key === "toolCalls") throw new Error("the first turn was decoded");
        return turn[key];
      },
    });
    const outcome = await scoreLast(scorer, { session: { id, turns: [unread, ...turns.slice(1)] } });
    expect(outcome.status, outcome.message).toBe(status);
  });

  it.each([
    ["supports a figure", numeric, priced("Desk", 90), [], "The desk is $90.", "PASS"],
    ["names the real subject", numeric, priced("Desk", 90), [priced("Lamp", 25)], "The desk is $25.", "FAIL"],
    ["holds a cited id", correctness, found("kb-1", "It is $5."), [], "It is $5 [cite:kb-1].", "PASS"],
    ["holds a cited number", correctness, found("1", "It is $5."), [found("b", "No.")], "It is $5 [1].", "PASS"],
    ["shows what ids look like", correctness, found("kb-1", "It is $5."), [], "It is low [kb-9].", "FAIL"],
  ])("is read back to a turn that %s", async (_name, scorer, first, toolCalls, output, status) => {
    expect((await scoreLast(scorer, { session: long(first, { toolCalls, output }) })).status).toBe(status);
  });
});
