import fc from "fast-check";
import { expect, it } from "vitest";
import { isShownAsWritten, LAYERS, rendered } from "../../../core/text/rendered.js";

const PIECES = [..."\\<>[]()*`_~&#;^!|- \nan1", "<!--", "-->", "<https:x|", "[^", "<b>", "amp", "nbsp", "~~", "](x)"];

it.each(LAYERS.filter(([, , marks]) => marks))("no match of %s lacks its marks", (pattern, _, marks) => {
  const texts = fc.sample(fc.array(fc.constantFrom(...PIECES), { minLength: 20 }), { seed: 18, numRuns: 3000 });
  const matches = texts.flatMap((pieces) => pieces.join("").match(pattern) ?? []);
  expect(matches.length).toBeGreaterThan(0);
  expect(matches.filter((match) => !marks.some((mark) => match.includes(mark)))).toEqual([]);
});

it("keeps the words that it says are shown as written", () => {
  const pieces = fc.array(fc.constantFrom(...PIECES, "\\u003c", "[a]", "[1]", "sp;"), { maxLength: 5 });
  const shown = fc
    .sample(fc.tuple(pieces, fc.constantFrom("not so", "nbsp", "u0041", "41"), pieces), { seed: 18, numRuns: 20_000 })
    .map(([before, words, after]) => [[...before, words, ...after].join(""), before.join("").length, words])
    .filter((row) => isShownAsWritten(...row));
  expect(shown.length).toBeGreaterThan(1000);
  expect(shown.filter(([text, , words]) => !rendered(text).text.includes(words))).toEqual([]);
});
