import { foldCaseAndAccents } from "../text/fold.js";
import { escapeRegExp } from "../text/regexp.js";

/** A value to look for, in the spellings that leave it the same value. */
export interface Wanted {
  /** Letters and digits that every spelling holds, with only other marks between them. */
  readonly core: string;
  /** The spelling in which it was given, which is quick to look for. */
  readonly written: string;
  /** Whether a text from `searchable` holds it. */
  isIn(text: string): boolean;
}

const ESCAPE = /\\+(?:u([0-9a-fA-F]{4})|[nrt]|(?=[/_"]))/g;

/** A text in lower case, without accents and without the escapes of JSON and Markdown. Offsets may shift. */
export function searchable(text: string): string {
  const unescaped = (found: string, hex?: string) => {
    if (hex) return String.fromCharCode(Number.parseInt(hex, 16));
    return found.endsWith("\\") ? "" : " ";
  };
  return foldCaseAndAccents(text.includes("\\") ? text.replace(ESCAPE, unescaped) : text);
}

export const coreOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, "");

const isDigit = (character = "") => character >= "0" && character <= "9";
const isLetter = (character = "") => character >= "a" && character <= "z";

type Test = (text: string, start: number, end: number) => boolean;

function holds(text: string, part: string, isWhole: Test): boolean {
  if (part === "") return false;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    if (isWhole(text, at, at + part.length)) return true;
  }
  return false;
}

/** `5521` stands in `W5521`, but `W552` does not, and `a17` does not stand in `a17f`. */
const standsAlone: Test = (text, start, end) => {
  const before = text[start - 1];
  if (isDigit(before) || isDigit(text[end]) || isLetter(text[end])) return false;
  return !isLetter(before) || isDigit(text[start]);
};

const SEPARATOR = /[\s!-/:-@[-`{-~\u2010-\u2027]/;
const MOST_SEPARATORS = 3;
/** Nobody regroups a longer text. */
const LONGEST_REGROUPED = 200;

/** Where `core` ends if it stands at `start` with marks or spaces between its characters, or else -1. */
function endOfRegrouped(text: string, core: string, start: number): number {
  let at = start;
  for (let next = 0; next < core.length; next++, at++) {
    for (let skipped = 0; text[at] !== core[next]; skipped++, at++) {
      const character = text[at] ?? "";
      if (skipped === MOST_SEPARATORS || isLetter(character) || isDigit(character) || !SEPARATOR.test(character))
        return -1;
    }
  }
  return at;
}

/** An id, a code or a phrase, whatever its letter case and however it is grouped: `DE89 3704` is `de893704`. */
export function wantedText(value: string): Wanted {
  const usual = searchable(value).trim().replace(/^#/, "");
  const core = coreOf(usual);
  return {
    written: value.replace(/^#/, ""),
    core,
    isIn(text) {
      if (holds(text, usual, standsAlone)) return true;
      if (core === "" || core.length > LONGEST_REGROUPED) return false;
      return holds(text, core.charAt(0), (_, start) => {
        const end = endOfRegrouped(text, core, start);
        if (end < 0 || !standsAlone(text, start, end)) return false;
        const isAmount = /^\d+$/.test(usual) && /^\d+[.,]\d\d?$/.test(text.slice(start, end));
        return !isAmount;
      });
    },
  };
}

function wantedExactly(usual: string, isWhole: Test): Wanted {
  return { written: usual, core: coreOf(usual), isIn: (text) => holds(text, usual, isWhole) };
}

const around = (text: string, start: number, end: number) =>
  [text.slice(Math.max(0, start - 12), start), text.slice(end, end + 3)] as const;

/** An e-mail address. Every mark counts: `ann@x.example` is not in `jo.ann@x.example`. */
export function wantedAddress(value: string): Wanted {
  return wantedExactly(searchable(value), (...place) => {
    const [before, after] = around(...place);
    return !/[a-z\d][._+-]?$/.test(before) && !/^[.-]?[a-z\d]/.test(after);
  });
}

/** A URL or its path. The scheme, `www.`, a fragment and a closing slash make no difference. */
export function wantedLink(value: string): Wanted {
  const usual = searchable(value).replace(/^[a-z]+:\/\/(?:www\.)?|\/?(?:#.*)?$/g, "");
  return wantedExactly(usual, (...place) => {
    const [before, after] = around(...place);
    return !/[a-z\d][.-]?$/.test(before.replace(/www\.$/, "")) && !/^[._-]?[a-z\d]/.test(after);
  });
}

/** A quantity: `1250.5` is `$1,250.50` and `1.250,50 €`. */
export function wantedNumber(value: number): Wanted {
  const usual = String(Math.abs(value));
  const [whole = "", fraction] = usual.split(".");
  const grouped = escapeRegExp(whole).replace(/\B(?=(?:\d{3})+$)/g, "[., ]?");
  const decimals = fraction ? `[.,]${fraction}0*` : "(?:[.,]00?|\\.0{4,})?";
  const pattern = new RegExp(
    `(?<![\\w]|\\d\\.)(?<!\\d,(?=\\d{3}(?!\\d)))${grouped}${decimals}(?!\\d|\\.\\d|,\\d{2,3}(?!\\d))`,
  );
  return { written: usual, core: coreOf(whole), isIn: (text) => pattern.test(text) };
}
