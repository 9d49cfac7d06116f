import fc from "fast-check";
import { expect, it } from "vitest";
import { Audit } from "../../lambdas/numeric-accuracy/audit.js";
import scorer from "../../lambdas/numeric-accuracy/index.js";
import { auditOf } from "../../lambdas/numeric-accuracy/long-sessions.js";
import { scoreLast } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const priced = (name, price, day = 1) => call("get_item", { name }, { name, price, ships_on: `2026-03-0${day}` });
const chat = Array(40).fill("Hello.");

it.each([
  ["The lamp is $25.", "quoted"],
  ["The lamp is $52.", "wrong"],
])("does not decode the start of a long session for %j", (output, status) => {
  const { id, turns } = session("Hi.", ...chat, { toolCalls: [priced("Lamp", 25)], output });
  const unread = new Proxy(turns[0], {
    get(turn, key) {
      if (key === "toolCalls") throw new Error("the first turn was decoded");
      return turn[key];
    },
  });
  expect(auditOf({ id, turns: [unread, ...turns.slice(1)] }, turns.at(-1)).rulings).toMatchObject([{ status }]);
});

it.each([
  ["The desk is $90.", "FAIL"],
  ["The desk was $90.", "PASS"],
])("weighs a value from long ago against this turn's in %j", async (output, status) => {
  const long = session({ toolCalls: [priced("Desk", 90)], output: "Done." }, ...chat, {
    toolCalls: [priced("Desk", 75)],
    output,
  });
  expect((await scoreLast(scorer, { session: long })).status).toBe(status);
});

it.each([
  ["a value", "The desk is $90.", "PASS"],
  ["a total that was worked out", "You paid $270.", "PASS"],
  ["nothing", "You paid $275.", "FAIL"],
])("reads a long session back to its start for %s", async (_name, output, status) => {
  const long = session({ toolCalls: [priced("Desk", 90)], output: "3 × $90 = $270" }, ...chat, output);
  expect((await scoreLast(scorer, { session: long })).status).toBe(status);
});

it("rules the same whether or not the early turns are decoded", () => {
  const name = fc.constantFrom("Desk", "Lamp", "Chair");
  const [price, day] = [
    fc.oneof(
      fc.constantFrom(25, 90, 115),
      fc.integer({ min: 12_340, max: 12_400 }).map((cents) => cents / 100),
    ),
    fc.integer({ min: 1, max: 3 }),
  ];
  const turn = fc.record({
    systemPrompt: fc.constantFrom(undefined, "Shipping is $25.", "Assembly is $115."),
    input: fc.constantFrom("Hello", "The lamp is $25, right?", "I want 2."),
    toolCalls: fc.array(
      fc.tuple(name, price, day).map((given) => priced(...given)),
      { maxLength: 2 },
    ),
    output: fc
      .tuple(name, price, day)
      .map(([item, cost, date]) => `${item}: $${cost}.${date > 1 ? "" : " It ships on March 1."}`),
  });
  const verdicts = ({ rulings }) => rulings.map(({ status, code }) => [status, code]);
  fc.assert(
    fc.property(fc.array(turn, { minLength: 18, maxLength: 24 }), (turns) => {
      const long = session(...turns);
      const last = long.turns.at(-1);
      expect(verdicts(auditOf(long, last))).toEqual(verdicts(new Audit(long.turns).of(last)));
    }),
    { seed: 15, numRuns: 300 },
  );
});
