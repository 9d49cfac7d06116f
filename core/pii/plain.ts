import { type Edit, edited, type Plain, unedited } from "../text/edits.js";
import { endOfMatch, matchesOf } from "../text/regexp.js";
import { mayHoldEmphasis, nextOddCharacter } from "./hints.js";
import { spokenDigitsIn } from "./spoken-digits.js";

export type { Plain };

const INVISIBLE = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\u034f|\u20e3|\ufe0f/;
const DASH = /[\u2010-\u2015\u2212]/;
/** The zeros of the Arabic-Indic, Persian and Devanagari digits, which NFKC leaves alone. */
const ZEROS = [0x660, 0x6f0, 0x966];
const WIDE_OFFSET = 0xfee0;
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

const ODD_CHARACTERS = String.raw`\u00a0\u00ad\u0660-\u0669\u06f0-\u06f9\u0966-\u096f\u2000-\u2011\u202a-\u202f\u2060-\u2069\u3000\ufeff\uff01-\uff5e\u034f\u20e3\ufe0f`;
const LONG_DASHES = String.raw`\u2012-\u2015\u2212`;

const DISGUISE = new RegExp(
  String.raw`[\\%&<\x1b\ud835${LONG_DASHES}${ODD_CHARACTERS}](?:${[
    // A terminal's colour codes, raw or escaped.
    String.raw`(?:(?<=\x1b)|(?<=\\)(?<!\\\\)\\{0,15}(?:u001[bB]|x1[bB]|033))\[[\d;]{0,32}[A-Za-z]`,
    // JSON escapes at any depth of nesting, and Markdown's.
    String.raw`(?<=\\)(?<!\\\\)\\{0,15}(?:u[\da-fA-F]{4}|[nrt/.@_+()-])`,
    "(?<=%)(?:2[0BD]|3[AD]|40)",
    String.raw`(?<=&)(?:#\d{2,5}|#x[\da-fA-F]{2,4}|nbsp);`,
    String.raw`(?<=<)\/?(?:b|i|u|em|strong|code|span|wbr)>`,
    String.raw`(?<=\ud835)[\udfce-\udfff]`,
    // A long dash is punctuation unless it joins digits.
    String.raw`(?<=[\d\uff10-\uff19][${LONG_DASHES}])(?=[\d\uff10-\uff19])`,
    `(?<=[${ODD_CHARACTERS}])`,
  ].join("|")})`,
  "y",
);

/** Emphasis around a part of a value, as in `**123**-45-6789`. Unpaired stars, as in `j***@acme.com`, hide something. */
const EMPHASIS = /(\*\*?\*?|`|~~|_(?<![A-Za-z\d_]_)_?)([A-Za-z\d(+@][A-Za-z\d .+@()-]{0,63})\1/g;
const VALUE_BEFORE = /(?:[A-Za-z\d@][.-]?|\d[*`~_]{1,3}[ .-]|\d\)? )$/;
const VALUE_AFTER = /^(?:[.-]?[A-Za-z\d@]| \d|[ .-][*`~_]{1,3}\d)/;

function ordinary(character: string): string {
  if (character >= "\uff01" && character <= "\uff5e") return String.fromCharCode(character.charCodeAt(0) - WIDE_OFFSET);
  if (INVISIBLE.test(character)) return "";
  if (DASH.test(character)) return "-";
  const code = character.charCodeAt(0);
  const zero = ZEROS.find((first) => code >= first && code < first + 10);
  return zero ? String(code - zero) : character.normalize("NFKC").charAt(0);
}

function revealed(written: string): string {
  const byCode = (digits: string, radix: number) => ordinary(String.fromCharCode(Number.parseInt(digits, radix)));
  const last = written.slice(-1);
  if (written.includes("[")) return "";
  switch (written[0]) {
    case "\\":
      if (written.includes("u")) return byCode(written.slice(-4), 16);
      return CONTROLS[last] ?? last;
    case "%":
      return byCode(written.slice(1), 16);
    case "&":
      if (written === "&nbsp;") return " ";
      return written[2] === "x" ? byCode(written.slice(3), 16) : byCode(written.slice(2), 10);
    case "<":
      return "";
    default:
      return ordinary(written);
  }
}

function disguises(text: string): Edit[] {
  const edits: Edit[] = [];
  for (let start = nextOddCharacter(text, 0); start >= 0; ) {
    const end = endOfMatch(DISGUISE, text, start);
    if (end >= 0) edits.push([start, end, revealed(text.slice(start, end))]);
    start = nextOddCharacter(text, Math.max(start + 1, end));
  }
  return edits;
}

/** What interrupts a number: a pause as it is read out ("4 1 5, 5 5 5"), or the end of a line that is too short for it. */
const BREAK = new RegExp(
  String.raw`[,\n](?:${[
    String.raw`(?<=\b\d[ -]\d,)(?= \d[ -]\d\b)`,
    String.raw`(?<=\d-\n)(?=\d)`,
    // Four groups of four, as on a card.
    ...[1, 2, 3].map(
      (before) =>
        String.raw`(?<=(?<![\d\n] ?)(?:\d{4} ){${before - 1}}\d{4}\n)(?=(?:\d{4} ){${3 - before}}\d{4}(?!\s?\d))`,
    ),
  ].join("|")})`,
  "g",
);

function breaks(text: string): Edit[] {
  return matchesOf(BREAK, text).map(({ 0: mark, index }) => [
    index,
    index + 1,
    mark === "," || text[index - 1] === "-" ? "" : " ",
  ]);
}

const SPOKEN_SIGN = / (?:(at|arroba)|dot|punto|ponto) /g;
/** "Visit us at acme dot com" is no address, so the name must have a dot or a digit, or the host be a mail provider. */
const SPOKEN_ADDRESS =
  /\b(?:(?:\w{1,30} (?:dot|punto|ponto) ){1,3}\w{1,30} (?:at|arroba)|\w{1,30} (?:arroba|at(?<=[a-z]\d+ at)|at(?= (?:gmail|outlook|hotmail|yahoo|icloud) ))) [\w-]{2,30}(?: (?:dot|punto|ponto) [a-z]{2,10}\b){1,3}/g;

function spokenAddresses(text: string): Edit[] {
  if (!text.includes(" dot ") && !text.includes(" arroba ")) return [];
  return matchesOf(SPOKEN_ADDRESS, text).flatMap(({ 0: address, index: start }) =>
    matchesOf(SPOKEN_SIGN, address).map(
      ({ 0: sign, 1: at, index }): Edit => [start + index, start + index + sign.length, at ? "@" : "."],
    ),
  );
}

function innerEmphasis(text: string): Edit[] {
  const edits: Edit[] = [];
  if (!mayHoldEmphasis(text)) return edits;
  for (let found = EMPHASIS.exec(text); found; found = EMPHASIS.exec(text)) {
    const start = found.index;
    const end = EMPHASIS.lastIndex;
    const width = found[1]?.length ?? 0;
    if (VALUE_BEFORE.test(text.slice(Math.max(0, start - 5), start)) || VALUE_AFTER.test(text.slice(end, end + 5))) {
      edits.push([start, start + width, ""], [end - width, end, ""]);
    }
  }
  return edits;
}

const STEPS = [disguises, innerEmphasis, spokenDigitsIn, spokenAddresses, breaks];

/** Undoes what hides a value from a pattern but not from a person: escapes, wide or invisible characters, emphasis, digits in words, breaks. */
export function plainOf(text: string): Plain {
  let plain = unedited(text);
  for (const editsOf of STEPS) plain = edited(plain, editsOf(plain.text));
  return plain;
}
