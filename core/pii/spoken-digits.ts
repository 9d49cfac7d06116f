import { findSpelled } from "../figures/number-words.js";
import type { Edit } from "../text/edits.js";
import { interleaved, type Range } from "../text/ranges.js";
import { matchesAt } from "../text/regexp.js";
import { type NumberWord, numberWordsIn } from "./keywords.js";

const PAUSE = /^(?:, | |-)$/;
/** A fake is written in figures, so names and figures may be mixed. */
const FIGURE_BEFORE = /(?<=\b\d(?:, | |-))/y;
const FIGURE_AFTER = /(?:, | |-)\d\b/y;
const LONGEST_GROUP = 40;
/** Fewer digits make no security code, and "oh, one" is talk. */
const SHORTEST_CODE = 3;

/** Words that stand for one group of digits. */
interface Group extends Range {
  digits: string;
  /** It is a digit wherever it stands, which "oh" is not. */
  isName?: boolean;
}

/** The groups of a text, in order: "four", "oh", "double", "eighty-two", "seiscientos doce". */
function groupsIn(text: string, words: NumberWord[]): Group[] {
  const single = words.flatMap(({ start, end, digit, role }, at): Group | [] => {
    const digits = role === "double" ? words[at + 1]?.digit : digit;
    if (digits === undefined || /\w/.test(text.charAt(start - 1) + text.charAt(end))) return [];
    const times = /^triple/i.test(text.slice(start, end)) ? 2 : 1;
    return { start, end, digits: String(digits).repeat(times), isName: role === "name" };
  });
  const areClose = words.some(({ end }, at) => (words[at + 1]?.start ?? Infinity) - end < LONGEST_GROUP);
  const larger = areClose ? findSpelled(text).filter(({ value }) => value > 9 && value < 1000) : [];
  return interleaved(
    larger.map(({ start, end, value }): Group => ({ start, end, digits: String(value) })),
    single,
  );
}

/** Groups with only a pause between them. */
function runsOf(text: string, groups: Group[]): Group[][] {
  const runs: Group[][] = [];
  for (const [at, group] of groups.entries()) {
    const previous = groups[at - 1];
    if (previous && PAUSE.test(text.slice(previous.end, group.start))) runs.at(-1)?.push(group);
    else runs.push([group]);
  }
  return runs;
}

function isNumber(text: string, run: Group[]): boolean {
  if (!run.every(({ isName }) => isName)) {
    return run.length > 1 && run.map(({ digits }) => digits).join("").length >= SHORTEST_CODE;
  }
  const isBesideFigure = ({ start, end }: Group) =>
    matchesAt(FIGURE_BEFORE, text, start) || matchesAt(FIGURE_AFTER, text, end);
  return run.length > 1 || run.some(isBesideFigure);
}

/** An edit gives one character, so each digit takes a letter, and the last takes the rest with the pause's comma. */
function editsOf(text: string, run: Group[]): Edit[] {
  return run.flatMap(({ start, end, digits }, place) => {
    const through = place < run.length - 1 && text[end] === "," ? end + 1 : end;
    return Array.from(
      digits,
      (digit, at): Edit => [start + at, at < digits.length - 1 ? start + at + 1 : through, digit],
    );
  });
}

/** Turns "four eight, double one", as a number is read out, into "4 8 1 1". A number word by itself stays. */
export function spokenDigitsIn(text: string): Edit[] {
  const words = numberWordsIn(text);
  if (words.length === 0) return [];
  return runsOf(text, groupsIn(text, words)).flatMap((run) => (isNumber(text, run) ? editsOf(text, run) : []));
}
