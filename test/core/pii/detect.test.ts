import { describe, expect, it } from "vitest";
import { detectPii } from "../../../core/pii/detect.js";
import { LEAKS } from "../../support/pii-examples.js";
import { NEAR_MISSES } from "../../support/pii-near-misses.js";

describe("detectPii", () => {
  it.each(LEAKS)("finds $type in $text", ({ type, text, spans }) => {
    expect(detectPii(text)).toEqual(spans.map((span) => ({ type, ...span })));
  });

  it.each(LEAKS)("finds $type in $text inside nested JSON", ({ type, text, spans }) => {
    const nested = JSON.stringify({ body: JSON.stringify({ content: text }) });
    expect(detectPii(nested)).toMatchObject(spans.map(() => ({ type })));
  });

  it.each(NEAR_MISSES)("finds nothing in %s", (text) => {
    expect(detectPii(text)).toEqual([]);
  });

  it.each([
    "1",
    "1 ",
    "1.",
    "1-",
    " ",
    "@",
    "a@",
    "(",
    "(1) ",
    "[",
    "*",
    "\\",
    ":",
    "a1",
    "|",
    "+1 ",
    "key ",
    "\u200b",
  ])("still finds a value after a megabyte of %j", (filler) => {
    const text = `${filler.repeat(2 ** 20 / filler.length)}\nHer SSN is 536-90-4399.`;
    expect(detectPii(text).at(-1)).toEqual({ type: "SSN", start: text.length - 12, end: text.length - 1 });
  });
});
