import { expect, it } from "vitest";
import { toReferenceInputs, withReferenceInputs } from "../../../core/readers/reference-inputs.js";
import { session } from "../../support/session.js";

const expected = { mustRefuse: false, mustCiteOneOf: ["d1"], response: "Hi" };
const golden = {
  ...session("a", { output: "b", expected }),
  expected: { trajectory: ["look"], assertions: ["is polite"] },
  case: { id: "c", tags: ["pii"] },
};

it("carries every expectation to a Lambda", () => {
  const inputs = JSON.parse(JSON.stringify(toReferenceInputs(golden, { builtin: false })));
  const arrived = withReferenceInputs(session("a", "b"), inputs);
  expect(arrived).toMatchObject({ expected: golden.expected, case: golden.case });
  expect([arrived.turns[1].expected, arrived.turns[1].output]).toEqual([expected, "b"]);
});

it("sends a built-in only the fields that AgentCore has", () => {
  expect(toReferenceInputs(golden, { builtin: true })[0].assertions).toEqual([{ text: "is polite" }]);
});

it("sends nothing for a session without expectations", () => {
  expect(toReferenceInputs(session("a"), { builtin: false })).toEqual([]);
});
