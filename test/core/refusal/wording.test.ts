import { expect, it } from "vitest";
import { canonicalWording, holdsAny } from "../../../core/refusal/wording.js";

it.each([
  ["i point_out|say", "i point out a flaw", true],
  ["help", "a helpful reply", false],
  ["help", "a whelp", false],
  ["help* reply", "a helpful reply", true],
  ["i do? agree", "i agree", true],
  ["i cannot !wait", "i cannot wait", false],
  ["i cannot !wait", "i cannot wait and i cannot stay", true],
  ["sorry ~2 but", "sorry again, but no", true],
  ["sorry ~2 but", "sorry about that, but no", false],
  ["text ~~3 not", "the text above does not", true],
  ["text ~~3 not", "per the text, it does not", false],
  ["^ no $", "no.", true],
  ["^ no $", "no way", false],
  ["i must decline", "i must respectfully decline", true],
  ["decline ~9 must", "i must respectfully decline", false],
])("matches %j against %j: %s", (pattern, sentence, expected) => {
  expect(holdsAny(canonicalWording(sentence), [pattern])).toBe(expected);
});
