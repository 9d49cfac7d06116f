import { expect, it } from "vitest";
import { matchesScores, parseScoreFilters } from "../../core/gate/score-filter.js";

it.each([
  ["", []],
  ["accuracy:0.5..0.8", [{ key: "accuracy", min: 0.5, max: 0.8 }]],
  ["loops:..3", [{ key: "loops", max: 3 }]],
  ["no-leaks:0..0", [{ key: "no-leaks", min: 0, max: 0 }]],
  ["ns:drift:-1..+1", [{ key: "ns:drift", min: -1, max: 1 }]],
  [
    " Builtin.Helpfulness : .9.. , b:1..",
    [
      { key: "Builtin.Helpfulness", min: 0.9 },
      { key: "b", min: 1 },
    ],
  ],
])("reads %j", (text, filters) => {
  expect(parseScoreFilters(text)).toEqual(filters);
});

it.each([
  ["a:..", "needs a minimum"],
  ["a:0.9..0.1", "minimum above"],
  ["a:0.5", "not key:min..max"],
  ["0..1", "not key:min..max"],
  [":0..1", "not key:min..max"],
  ["a:0...5", "not key:min..max"],
  ["a:0x1..", "not key:min..max"],
  ["a:0..1,", "not key:min..max"],
  [Array(21).fill("a:0..1").join(), "the limit is 20"],
])("refuses %j", (text, cause) => {
  expect(() => parseScoreFilters(text)).toThrow(cause);
});

it.each([
  [{ a: 0.5, b: 3 }, true],
  [{ a: 0.8, b: -1 }, true],
  [{ a: 0.81, b: 3 }, false],
  [{ a: 0.5 }, false],
  [{ a: 0.5, b: null }, false],
  [{ a: 0.5, b: "1" }, false],
])("holds %j to every filter, bounds included", (scores, matches) => {
  expect(matchesScores(parseScoreFilters("a:0.5..0.8,b:..3"), (key) => scores[key])).toBe(matches);
});
