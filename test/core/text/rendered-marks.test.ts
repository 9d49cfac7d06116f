import fc from "fast-check";
import { expect, it } from "vitest";
import { LAYERS } from "../../../core/text/rendered.js";

const PIECES = [..."\\<>[]()*`_~&#;^!|- \nan1", "<!--", "-->", "<https:x|", "[^", "<b>", "amp", "nbsp", "~~", "](x)"];

it.each(LAYERS.filter(([, , marks]) => marks))("no match of %s lacks its marks", (pattern, _, marks) => {
  const texts = fc.sample(fc.array(fc.constantFrom(...PIECES), { minLength: 20 }), { seed: 18, numRuns: 3000 });
  const matches = texts.flatMap((pieces) => pieces.join("").match(pattern) ?? []);
  expect(matches.length).toBeGreaterThan(0);
  expect(matches.filter((match) => !marks.some((mark) => match.includes(mark)))).toEqual([]);
});
