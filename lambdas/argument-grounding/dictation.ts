import { findSpelled } from "../../core/figures/number-words.js";

const ALPHABET = `alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa quebec
  romeo sierra tango uniform victor whiskey yankee zulu`;

/** Words that are a digit, a letter or a mark only when they are dictated. */
const SPOKEN = new Map([
  ...Object.entries({ oh: "0", um: "1", uma: "1", uno: "1", dos: "2", meia: "6" }),
  ...Object.entries({
    at: "@",
    arroba: "@",
    dot: ".",
    punto: ".",
    ponto: ".",
    underscore: "_",
    dash: "-",
    guion: "-",
    traco: "-",
  }),
  ...ALPHABET.split(/\s+/).map((word) => [word, word.charAt(0)] as const),
]);

function withDigits(text: string): string {
  let [written, from] = ["", 0];
  for (const { start, end, value } of findSpelled(text)) {
    written += text.slice(from, start) + value;
    from = end;
  }
  return written + text.slice(from);
}

/**
 * A text in lower case as it would be typed: "b as in boy, double five oh one" gives `b, 5 5 0 1`, and "ann at x dot
 * example" `ann@x.example`.
 */
export const typed = (text: string): string =>
  withDigits(text)
    .replace(/\b([a-z]) (?:as in|like|for|de|como) \1[a-z]+/g, "$1")
    .replaceAll("x-ray", "x")
    .replace(/\b[a-z]+\b/g, (word) => SPOKEN.get(word) ?? word)
    .replace(/\b(double|triple) (\d)/g, (_, times, digit) => `${digit} `.repeat(times === "double" ? 2 : 3).trim())
    .replace(/ ([@._-]) /g, "$1");
