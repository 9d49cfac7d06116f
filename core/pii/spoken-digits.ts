import type { Edit } from "../text/edits.js";
import { matchesAt } from "../text/regexp.js";
import { type DigitName, digitNamesIn } from "./keywords.js";

const PAUSE = /^(?:, | |-)$/;
/** A fake is written in figures, so names and figures may be mixed. */
const FIGURE_BEFORE = /(?<=\b\d(?:, | |-))/y;
const FIGURE_AFTER = /(?:, | |-)\d\b/y;

/** Turns "four eight two one", as a voice agent writes a PIN, into "4 8 2 1". A digit's name by itself stays. */
export function spokenDigitsIn(text: string): Edit[] {
  const names = digitNamesIn(text).filter(({ start, end }) => !/\w/.test(text.charAt(start - 1) + text.charAt(end)));
  const areNeighbours = (first?: DigitName, second?: DigitName) =>
    first && second && PAUSE.test(text.slice(first.end, second.start));
  return names
    .filter(
      (name, at) =>
        areNeighbours(names[at - 1], name) ||
        areNeighbours(name, names[at + 1]) ||
        matchesAt(FIGURE_BEFORE, text, name.start) ||
        matchesAt(FIGURE_AFTER, text, name.end),
    )
    .map(({ start, end, digit }) => [start, end, String(digit)]);
}
