// Quick looks that tell where in a text a detector may find something. Most texts have no such place, and the detector's
// patterns are then neither run nor compiled. A hint may be given in vain, but is never missed.

import { matchesAt } from "../text/regexp.js";
import { codeAt } from "./code-at.js";

/** Any character but those of ordinary prose, and a per cent sign only where it may start an escape. */
const ODD_CHARACTER = /[^\t-\r -$'-;=-[\]-~¡-¬®-\u02ff\u0370-\u064a’“”\u3001-\ud834](?<!%(?![234]))/g;

/** The next offset at which an escape, a tag or an unusual character may start, or -1. */
export function nextOddCharacter(text: string, from: number): number {
  return matchesAt(ODD_CHARACTER, text, from) ? ODD_CHARACTER.lastIndex - 1 : -1;
}

export const mayHoldEmphasis = (text: string): boolean =>
  text.includes("*") || text.includes("_") || text.includes("`") || text.includes("~~");

/** Six digits with short separators or a dotted quad, or else one digit that stands beside a letter. */
const NUMBER_OR_CODE = /\d(?:(?:[ ./()_-]{0,3}\d){5}|\d?\.\d\d?\.\d\d?\.\d|(?=-?[A-Za-z])|(?<=[A-Za-z]-?\d))/g;

/** Whether the text has a long number, or a digit beside a letter. Prices and dates in prose are neither. */
export const holdsCode = (text: string): boolean => matchesAt(NUMBER_OR_CODE, text, 0);

/** Where the last code ends, or 0 if there is none. From a long number on, the whole text counts. */
export function codesIn(text: string): { end: number; hasLongNumber: boolean } {
  let end = 0;
  NUMBER_OR_CODE.lastIndex = 0;
  for (let hint = NUMBER_OR_CODE.exec(text); hint; hint = NUMBER_OR_CODE.exec(text)) {
    if (hint[0].length > 1) return { end: text.length, hasLongNumber: true };
    end = NUMBER_OR_CODE.lastIndex;
  }
  return { end, hasLongNumber: false };
}

/** Every prefixed key holds a run this long, which prose rarely does. */
const KEY_RUN = 18;
/** Spaces, quotes and round brackets come before the comma in ASCII, and every character of a key after it. */
const COMMA = 44;

/** The next word of at least this length, or -1. It reads about one character in five, where a pattern reads all. */
export function nextLongWord(text: string, from: number, length = KEY_RUN): number {
  const last = text.length - 1;
  for (let end = from + length - 1, clear = from - 1; end <= last; ) {
    let at = end;
    while (at > clear && codeAt(text, at) > COMMA) at--;
    if (at === clear) return end - length + 1;
    clear = end;
    end = at + length;
  }
  return -1;
}

const LONGEST_GROUP = 4;
const FULL_FORM_COLONS = 7;

/** An IPv6 address has a double colon, or seven colons close together. */
export function mayHoldIpv6(text: string): boolean {
  let inRow = 1;
  for (let at = text.indexOf(":"), next = 0; at >= 0; at = next) {
    next = text.indexOf(":", at + 1);
    inRow = next > at && next - at <= LONGEST_GROUP + 1 ? inRow + 1 : 1;
    if (next === at + 1 || inRow === FULL_FORM_COLONS) return true;
  }
  return false;
}

/** Whether a line may be a table's headings: it is no sentence and no item of a list, and a row may follow. */
export function mayBeHeadings(text: string, start: number, end: number): boolean {
  if (end - start < 3 || ".?!:".includes(text.charAt(end - 1)) || text[end + 1] === "\n") return false;
  return text[start] !== "-" || text.slice(start, end).includes('":');
}

const THREE_DIGITS = /\d\D{0,2}\d\D{0,2}\d/;
const SHORTEST_KEY = 16;

/** Whether a reply may hold what the agent asked for: a security code has three digits, and a key is a long word. */
export const mayGiveNumber = (reply: string): boolean =>
  THREE_DIGITS.test(reply) || nextLongWord(reply, 0, SHORTEST_KEY) >= 0;

const YEAR = /(?:19|20)\d\d|\d[-/.]\d\d?[-/.]\d\d/;

export const mayHoldDate = (text: string): boolean => YEAR.test(text);
