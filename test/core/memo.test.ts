import { describe, expect, it } from "vitest";
import { turnWith } from "../../core/session/copy.js";
import { memoByName, memoByObject } from "../../core/values/memo.js";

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

describe("memoByName", () => {
  it.each([
    ["once for a name, also when it gives nothing", {}, "a b a b", "a b"],
    ["again after it was full", { most: 2 }, "a b c c a", "a b c a"],
    ["each time for a long name", { longest: 2 }, "ab abc ab abc", "ab abc abc"],
  ])("computes %s", (_, limits, asked, expected) => {
    const computed = [];
    const memo = memoByName((name) => void computed.push(name), limits);
    for (const name of asked.split(" ")) memo(name);
    expect(computed.join(" ")).toBe(expected);
  });
});
