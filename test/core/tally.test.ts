import { expect, it } from "vitest";
import { Tally, wilsonInterval } from "../../core/gate/tally.js";
import { cannotEvaluate, notApplicable, pass } from "../../core/scoring/outcome.js";

/** The interval's ends are the shares p at which the score test is just significant: |p̂ − p| = z·√(p(1 − p)/n). */
it.each([
  [81, 263],
  [15, 148],
  [1, 29],
  [9, 10],
])("the interval for %i of %i solves the score equation", (successes, n) => {
  for (const p of wilsonInterval(successes, n)) {
    expect(Math.abs(successes / n - p) / Math.sqrt((p * (1 - p)) / n)).toBeCloseTo(1.96, 3);
  }
});

it("gives an interval that ends at 0 or 1 when nothing or everything passed", () => {
  expect(wilsonInterval(0, 20)).toEqual([0, expect.closeTo(3.8415 / 23.8415, 4)]);
  expect(wilsonInterval(20, 20)).toEqual([expect.closeTo(20 / 23.8415, 4), 1]);
});

it("averages scored results only, without the noise of floats", () => {
  const tally = new Tally();
  for (let n = 0; n < 10; n++) tally.add(pass("", { value: 0.8 }));
  tally.add(notApplicable(""));
  tally.add(cannotEvaluate("X", ""));
  expect(tally.counts()).toMatchObject({ pass: 10, notApplicable: 1, error: 1, mean: 0.8, passRate: 1 });
});
