import type { Range } from "../text/ranges.js";
import { endOfMatch, matchAt, matchesAt, matchesOf } from "../text/regexp.js";
import { CODES } from "./affixes.js";
import type { Figure } from "./figure.js";

/**
 * Digits that measure nothing. Every repeat is bounded or cannot overlap, so that long runs stay linear. Patterns are
 * small and word lists are sets, because V8 takes ten times as long to compile them as one alternation.
 */

const setOf = (words: string) => new Set(words.split(" "));

const HAS_LINK = /:\/\/|www\.|\[[csd^]|【/;
const LINK = /(?:https?:\/\/|www\.)[^\s<>"')\]|]+|\[(?:\^|cite:|source:|doc:?)[^\]\n]{1,80}\]|【[^】\n]{1,80}】/g;

/** The addresses and citation markers of a text, in order. */
export function linksIn(text: string): Range[] {
  const links = HAS_LINK.test(text) ? matchesOf(LINK, text) : [];
  return links.map(({ 0: link, index }) => ({ start: index, end: index + link.length }));
}

const WHOLE = String.raw`(?![\d%]|[.,]\d)`;
const GROUPS = [
  String.raw`\d{4}-\d\d-\d\d[T ]\d\d:[\d:.]{2,15}(?:Z|[+-]\d\d:?\d\d)?|\d{1,2}(?::\d\d){1,2}`,
  // Phones, cards, social security and tax numbers.
  String.raw`(?<=\+)(?:\d{1,3}[ -]\(?\d{1,4}\)?(?:[ .-]\d{2,5}){2,4}|\d{9,15})|(?<=\()\d{2,3}\) ?\d{3,5}[ .-]\d{4}`,
  String.raw`\d{4}(?: \d{4,6}){2,4}|\d{3}[ .]\d{2,3}[ .]\d{4}`,
  String.raw`\d{1,6}(?:-\d{1,12}){2,6}|\d{3}\.\d{3}\.\d{3}-\d\d|\d{3}-\d{4}\b|\d{5}-\d{3,4}\b`,
  // Fractions, seasons and dates that are too short to read.
  String.raw`\d{1,4}(?:[/_]\d{1,4}){2}|\d{1,2}/\d{1,2}(?:\d\d)?${WHOLE}|(?:19|20)\d\d[-–/]\d\d${WHOLE}`,
];
const GROUPED = new RegExp(`(?<![$€£])(?:${GROUPS.join("|")})`, "y");
/** Most texts have no such digits, and then `GROUPED` is never compiled. */
const GOES_ON = /\d+(?:[-–/_:) ]{1,2}\(?|\.\d+[ .])\d|\d{9}/y;

/** Where the groups of digits that start at `start` end, if together they are no number. Otherwise -1. */
export function endOfGroups(text: string, start: number): number {
  return matchesAt(GOES_ON, text, start) ? endOfMatch(GROUPED, text, start) : -1;
}

/** The digits that end an identifier such as `HAT170` or `card_7447`. Those of `USD100` and `3x40` are figures. */
const IN_CODE = new RegExp(String.raw`(?<=[a-zA-Z_#])(?<!${CODES}|\dx)\d+(?![\d%€£$]|[.,]\d| ?[%€£$]| per)`, "y");

/** Many of an answer's digits are in identifiers, and this rules them out before their affixes are read. */
export const isInCode = (text: string, start: number): boolean => matchesAt(IN_CODE, text, start);

const JOINED_BEFORE = /(?<=[a-zA-ZÀ-ÖØ-öø-ÿ][-./]?|[_#@^\\]|[*•xX]{4} ?)(?<!\dx)/y;
/** The last digits of a masked number, and the port of a host. */
const TAIL = /(?<=\*{3}|[*•]-[*•]{2}|•|\.{3}|…| \*)-?\d{4}(?![\d*])|(?<=(?:\w\.\w+|localhost|:\]):)\d{2,5}\b/y;
const JOINED_AFTER = /[a-zA-ZªºÀ-ÖØ-öø-ÿ_]/y;
const TIMES_AFTER = /x(?![a-zA-Zà-ÿ])/y;
const LETTER_AFTER = /\([a-z]\)/y;

/** Whether the number is part of a word, as in `A320`, `COVID-19`, `#4711`, `3rd`, `401(k)`, `***-**-4399` and `localhost:8080`. */
export function isInWord(text: string, { start, end, unit, measure }: Figure): boolean {
  if (unit !== "plain") return false;
  if (matchesAt(JOINED_BEFORE, text, start) || matchesAt(TAIL, text, start) || matchesAt(LETTER_AFTER, text, end))
    return true;
  return !measure && matchesAt(JOINED_AFTER, text, end) && !matchesAt(TIMES_AFTER, text, end);
}

const LABELS = setOf(
  "id no. nº n° code código zip pin ref sku ext ext. ending order pedido invoice factura fatura ticket account cuenta conta " +
    "flight vuelo voo room suite gate seat step paso passo option opción opção item version versión versão release page página " +
    "section sección seção chapter article artículo artigo figure table note phase tier level top http error status port",
);
/** With a colon after it, `Order: 3` may be a quantity. These never are. */
const KEYS = setOf("id zip sku code version phone");
const WORDS_BEFORE = /(?<=(?:([a-zà-ÿ]{1,12}) )?([a-zà-ÿº°]{1,12}\.?)([*"]{0,2}:[ *"`]{1,4}|[ *`]{1,4}))/iy;
const LAST_DIGITS = /^(?:ending (?:in|with)|ends in|termina(?:d[ao])? e[nm])$/;

function followsLabel(text: string, start: number): boolean {
  const words = matchAt(WORDS_BEFORE, text, start);
  if (!words) return false;
  const [first, last, joint] = [words[1]?.toLowerCase() ?? "", words[2]?.toLowerCase() ?? "", words[3] ?? ""];
  if (joint.includes(":")) return KEYS.has(last);
  return LABELS.has(last === "number" || last === "número" ? first : last) || LAST_DIGITS.test(`${first} ${last}`);
}

const VERSION_BEFORE = /(?<=\b(?:version|versión|versão|release|section|sección|seção):? )/iy;
const LIST_BEFORE = /(?<=(?:^|\n)[ \t>#*_-]{0,12})/y;
const LIST_AFTER = /[.)][*_]{0,2}[ \t]+\S/y;
const MARKER_BEFORE = /(?<=\[(?:\d{1,3} ?[,;–-] ?){0,12})/y;
const MARKER_AFTER = /(?: ?[,;–-] ?\d{1,3}){0,12}\]/y;
const PERIOD_AFTER =
  /(?:[-‑]| - )(?:minute|hour|day|week|month|year)(?!s|-old)|[ -](?:week|day) (?:high|low|range|moving)| (?:semanas\b)/iy;
const PRONOUN_BEFORE = /(?<=\b(?:no|the|this|that|which|each|any|every|another|new|other|a) )/iy;
const PRONOUN_AFTER = / (?:of|another|more|moment|[Ww]ay|that|is|can|you)\b|-/y;

/** Whether a number with no unit names something instead of measuring it. */
export function isLabel(text: string, start: number, end: number): boolean {
  const written = text.slice(start, end);
  const isBetween = (before: RegExp, after: RegExp) => matchesAt(after, text, end) && matchesAt(before, text, start);
  if (matchesAt(PERIOD_AFTER, text, end)) return true;
  if (/^one$/i.test(written)) return matchesAt(PRONOUN_BEFORE, text, start) || matchesAt(PRONOUN_AFTER, text, end);
  if (/^\d+\.\d+$/.test(written)) return matchesAt(VERSION_BEFORE, text, start);
  if (/\D/.test(written)) return false;
  if (written.length <= 3 && (isBetween(LIST_BEFORE, LIST_AFTER) || isBetween(MARKER_BEFORE, MARKER_AFTER)))
    return true;
  return /^(?:(?:19|20)\d\d|0\d+|\d{10,})$/.test(written) || followsLabel(text, start);
}
