import { describe, expect, it } from "vitest";
import { changeOf, Repeats, signTest } from "../../core/gate/paired.js";
import { seeded } from "../support/random.js";

/** A run in which each case passes with its own chance. */
function runOf(chances, repeats, random) {
  const run = new Repeats();
  for (const [id, chance] of chances.entries()) {
    for (let at = 0; at < repeats; at++) run.add(String(id), [{ status: random() < chance ? "PASS" : "FAIL" }]);
  }
  return run;
}

const TRIALS = 1000;

function shareCalledWorse(before, now, [repeatsBefore, repeatsNow] = [1, 1]) {
  const random = seeded(7);
  const changes = Array.from({ length: TRIALS }, () =>
    changeOf(runOf(before, repeatsBefore, random), runOf(now, repeatsNow, random)),
  );
  return changes.filter(({ verdict }) => verdict === "worse").length / TRIALS;
}

const alike = (chance, length = 100) => Array.from({ length }, () => chance);
const uneven = Array.from({ length: 100 }, (_, at) => at / 100);

it.each([
  [5, 5, 1 / 32],
  [8, 10, 56 / 1024],
  [0, 0, 1],
  [1060, 2000, 0.00389],
])("the chance of %i or more heads in %i tosses", (heads, tosses, chance) => {
  expect(signTest(heads, tosses)).toBeCloseTo(chance, 4);
});

describe("by simulation", () => {
  it.each([
    ["that pass half the time", alike(0.5), [1, 1]],
    ["on easy and hard cases", uneven, [1, 1]],
    ["with repeats", uneven, [3, 3]],
    ["with more repeats now", alike(0.9), [1, 4]],
    ["with fewer repeats now", uneven, [5, 2]],
    ["that mostly fail, with more repeats now", alike(0.2), [1, 3]],
    ["on few cases", alike(0.7, 15), [1, 1]],
  ])("equal agents %s are called worse at most 5%% of the time", (_, chances, repeats) => {
    expect(shareCalledWorse(chances, chances, repeats)).toBeLessThanOrEqual(0.05);
  });

  it.each([
    [1, 0.99],
    [0.9, 0.95],
    [0.6, 0.8],
  ])("a drop of 20 points from %d over 100 cases is caught at least %d of the time", (from, power) => {
    expect(shareCalledWorse(alike(from), alike(from - 0.2))).toBeGreaterThanOrEqual(power);
  });
});

describe("a change", () => {
  const fixed = (chances, repeats = 1) => runOf(chances, repeats, () => 0.5);

  it("counts a case once, however often it is repeated", () => {
    expect(changeOf(fixed([1, 1], 20), fixed([0, 1], 20))).toMatchObject({ verdict: "undecided", worse: 1, cases: 2 });
  });

  it("is seen in repeats that the baseline has no match for", () => {
    const now = fixed(alike(1, 20));
    for (const id of now.byCase.keys()) now.add(id, [{ status: "FAIL" }]);
    const { verdict, p } = changeOf(fixed(alike(1, 20)), now);
    expect(verdict).toBe("worse");
    expect(p).toBeCloseTo((2 / 3) ** 20, 5);
  });

  it("can be for the better", () => {
    expect(changeOf(fixed(alike(0, 6)), fixed(alike(1, 6))).verdict).toBe("better");
  });

  it("that is undecided names a number of cases at which the same split is decided", () => {
    const before = [...alike(1, 47), ...alike(0, 3)];
    const now = [...alike(0, 6), ...alike(1, 44)];
    const { verdict, casesNeeded } = changeOf(fixed(before), fixed(now));
    const grown = (chances) => Array.from({ length: casesNeeded }, (_, at) => chances[at % chances.length]);
    expect(verdict).toBe("undecided");
    expect(casesNeeded).toBeLessThan(500);
    expect(changeOf(fixed(grown(before)), fixed(grown(now))).verdict).toBe("worse");
  });

  it("of an evaluator that only grades goes by its values", () => {
    const graded = (value) => {
      const run = new Repeats();
      for (const id of "abcdef") run.add(id, [{ status: "PASS", value }]);
      return run;
    };
    expect(changeOf(graded(0.9), graded(0.7)).verdict).toBe("worse");
  });
});

it("calls cases worse that failed one result before and fail many now", () => {
  const runFailing = (failures) => {
    const run = new Repeats();
    const results = Array.from({ length: 20 }, (_, at) => ({ status: at < failures ? "FAIL" : "PASS" }));
    for (const id of "abcdef") run.add(id, results);
    return run;
  };
  expect(changeOf(runFailing(1), runFailing(20))).toMatchObject({ verdict: "worse", worse: 6 });
});
