import fc from "fast-check";
import { expect, it } from "vitest";
import { ERROR_TEXT, ERROR_WORD } from "../../../core/readers/failed-result.js";

it("finds an error word in every text that opens as an error", () => {
  // The pieces are the pattern's own phrases and words, so that a new opening is tried too.
  const phrases = ERROR_TEXT.source.replace(/\\[a-z]/gi, "|").match(/[a-z][a-z ]*/gi);
  const pieces = [...new Set([...phrases, ...phrases.flatMap((phrase) => phrase.split(" ")), "404", "7"])];
  const piece = fc.tuple(fc.constantFrom(...pieces), fc.constantFrom("", " ", ": "));
  const sampled = fc.sample(fc.array(piece, { minLength: 2, maxLength: 3 }), { seed: 18, numRuns: 5000 });
  const pairs = pieces.flatMap((first) => pieces.flatMap((second) => [first + second, `${first} ${second}`]));
  const errors = [...pairs, ...sampled.map((parts) => parts.flat().join(""))].filter((text) => ERROR_TEXT.test(text));
  expect(errors.length).toBeGreaterThan(500);
  expect(errors.filter((text) => !ERROR_WORD.test(text))).toEqual([]);
});
