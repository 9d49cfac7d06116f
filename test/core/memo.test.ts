import { describe, expect, it } from "vitest";
import { turnWith } from "../../core/session/copy.js";
import { memoByObject } from "../../core/values/memo.js";

describe("memoByObject", () => {
  const outputOf = memoByObject((turn) => ({ of: turn.output }));

  it("gives one value for one object, and leaves no mark on it", () => {
    const turn = { output: "a" };
    expect(outputOf(turn)).toBe(outputOf(turn));
    expect(turn).toStrictEqual({ output: "a" });
  });

  it.each([
    ["a spread", (turn) => ({ ...turn, output: "b" })],
    ["turnWith", (turn) => turnWith(turn, { output: "b" })],
  ])("starts afresh for a copy made by %s", (_, copy) => {
    const turn = { output: "a" };
    outputOf(turn);
    expect(outputOf(copy(turn))).toEqual({ of: "b" });
  });

  it("works on a frozen object", () => {
    expect(outputOf(Object.freeze({ output: "a" }))).toEqual({ of: "a" });
  });
});
