import { describe, expect, it } from "vitest";
import { restates, states } from "../../../core/figures/compare.js";
import { findFigures } from "../../../core/figures/find.js";

const figure = (text) => findFigures(text)[0];

describe("states", () => {
  it.each([
    ["85%", 85.19, true],
    ["85%", 85.6, false],
    ["$189.20", 189.2, true],
    ["$189.21", 189.2, false],
    ["$1.2B", 1_234_000_000, true],
    ["$1.2M", 1_234_000_000, false],
    ["$890,000,000", 890_123_456, true],
    ["$200", 189.2, false],
    ["about $190", 189.2, true],
    ["about $100", 140, false],
    ["over $180", 189.2, true],
    ["over $190", 189.2, false],
    ["under $190", 189.2, true],
    ["3%", -3, true],
    ["+3%", -3, false],
  ])("%s of %d is %s", (text, value, expected) => expect(states(figure(text), value)).toBe(expected));
});

describe("restates", () => {
  it.each([
    ["$890M", "$890,000,000", true],
    ["85%", "0.85", true],
    ["5%", "$5", false],
    ["€5", "$5", false],
    ["-3%", "fell 3%", true],
  ])("%s of %s is %s", (text, source, expected) => expect(restates(figure(text), figure(source))).toBe(expected));
});
