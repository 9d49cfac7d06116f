import { matchAt, matchesAt, matchesOf } from "../text/regexp.js";
import type { Figure } from "./figure.js";

/**
 * Digits that measure nothing. Every repeat is bounded or cannot overlap, so that long runs stay linear. Patterns are
 * small and word lists are sets, because V8 takes ten times as long to compile them as one alternation.
 */

const setOf = (words: string) => new Set(words.split(" "));

const ENGLISH_MONTHS = setOf(
  "Jan January Feb February Mar March Apr April May Jun June Jul July Aug August Sep Sept September Oct October " +
    "Nov November Dec December",
);
const IBERIAN_MONTHS = setOf(
  "enero febrero marzo abril mayo junio julio agosto septiembre setiembre octubre noviembre diciembre " +
    "janeiro fevereiro março maio junho julho setembro outubro novembro dezembro",
);
const DAY = String.raw`[0-3]?\d(?:st|nd|rd|th|º)?`;
const DAYS = `${DAY}(?: ?(?:[-–]|to|and|al?|y|e) ?${DAY})?`;
const WHOLE = String.raw`(?![\d%]|[.,]\d)`;
const atNumber = (source: string) => new RegExp(String.raw`(?<![\d$€£]|\d[.,])(?:${source})`, "g");

/** A pattern is not compiled until a text has its `sign`. Where `months` is given, the first group must be one. */
const OPAQUE: { sign: RegExp; pattern: RegExp; months?: Set<string> }[] = [
  { sign: /:\/\/|www\./, pattern: /(?:https?:\/\/|www\.)[^\s<>"')\]|]+/g },
  { sign: /\[[csd^]|【/, pattern: /\[(?:\^|cite:|source:|doc:?)[^\]\n]{1,80}\]|【[^】\n]{1,80}】/g },
  {
    sign: /[a-z]\.? \d/,
    pattern: new RegExp(String.raw`\b([ADFJMNOS][a-z]+)\.? ${DAYS}${WHOLE}`, "g"),
    months: ENGLISH_MONTHS,
  },
  { sign: / [ADFJMNOS][aceopu]/, pattern: atNumber(`${DAYS} (?:of )?([A-Z][a-z]+)`), months: ENGLISH_MONTHS },
  { sign: /[\dº] de /, pattern: atNumber(`${DAYS} de ([a-zç]+)`), months: IBERIAN_MONTHS },
  { sign: /\d-\d\d-\d/, pattern: atNumber(String.raw`\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.]{2,15}(?:Z|[+-]\d\d:?\d\d)?)?`) },
  {
    sign: /\d[-–/_]\d/,
    pattern: atNumber(
      String.raw`\d{1,4}(?:[/_]\d{1,4}){2}|\d{1,2}/\d{1,2}(?:\d\d)?${WHOLE}|(?:19|20)\d\d[-–/]\d\d${WHOLE}`,
    ),
  },
  {
    sign: /\d(?::\d| ?(?:[apAP]\.?[mM]|o'clock))/,
    pattern: atNumber(String.raw`\d{1,2}(?::\d\d){1,2}|\d{1,2}(?:\.\d\d)? ?(?:[ap]\.m\.|[ap]m\b|[AP]M\b|o'clock)`),
  },
  // Phones, cards, social security and tax numbers.
  {
    sign: /\+\d|\(\d\d\d?\)/,
    pattern: /\+\d{1,3}[ -]\(?\d{1,4}\)?(?:[ .-]\d{2,5}){2,4}|\+\d{9,15}|\(\d{2,3}\) ?\d{3,5}[ .-]\d{4}/g,
  },
  { sign: /\d\d[ .]\d{4}/, pattern: atNumber(String.raw`\d{4}(?: \d{4,6}){2,4}|\d{3}[ .]\d{2,3}[ .]\d{4}`) },
  {
    sign: /\d-\d+-\d|\d\d\d-\d\d/,
    pattern: atNumber(String.raw`\d{1,6}(?:-\d{1,12}){2,6}|\d{3}\.\d{3}\.\d{3}-\d\d|\d{3}-\d{4}\b|\d{5}-\d{3,4}\b`),
  },
];

/** Tells whether an offset lies in a date, a time, a URL or a grouped identifier. Ask in rising order. */
export function opaqueRuns(text: string): (offset: number) => boolean {
  const runs: RegExpExecArray[] = [];
  for (const { sign, pattern, months } of OPAQUE) {
    if (!sign.test(text)) continue;
    for (const run of matchesOf(pattern, text)) if (!months || months.has(run[1] ?? "")) runs.push(run);
  }
  runs.sort((a, b) => a.index - b.index);
  let next = 0;
  return (offset) => {
    let run = runs[next];
    while (run && run.index + run[0].length <= offset) run = runs[++next];
    return run !== undefined && run.index <= offset;
  };
}

const JOINED_BEFORE = /(?<=[a-zA-ZÀ-ÖØ-öø-ÿ][-./]?|[_#@^\\]|[*•xX]{4} ?)(?<!\dx)/y;
const JOINED_AFTER = /[a-zA-ZªºÀ-ÖØ-öø-ÿ_]/y;
const TIMES_AFTER = /x(?![a-zA-Zà-ÿ])/y;
const LETTER_AFTER = /\([a-z]\)/y;

/** Whether the number is part of a word, as in `A320`, `COVID-19`, `#4711`, `3rd` and `401(k)`. */
export function isInWord(text: string, { start, end, unit, measure }: Figure): boolean {
  if (unit !== "plain") return false;
  if (matchesAt(JOINED_BEFORE, text, start) || matchesAt(LETTER_AFTER, text, end)) return true;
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
  const [, first = "", last = "", joint = ""] =
    matchAt(WORDS_BEFORE, text, start)?.map((part) => part?.toLowerCase()) ?? [];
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
const PRONOUN_AFTER = / (?:of|another|more|moment|that|is|can|you)\b|-/y;

/** Whether a number with no unit names something instead of measuring it. */
export function isLabel(text: string, start: number, end: number): boolean {
  const written = text.slice(start, end);
  const around = (before: RegExp, after: RegExp) => matchAt(before, text, start) && matchAt(after, text, end);
  if (matchAt(PERIOD_AFTER, text, end)) return true;
  if (/^one$/i.test(written)) return Boolean(matchAt(PRONOUN_BEFORE, text, start) ?? matchAt(PRONOUN_AFTER, text, end));
  if (/^\d+\.\d+$/.test(written)) return matchAt(VERSION_BEFORE, text, start) !== null;
  if (/\D/.test(written)) return false;
  if (/^(?:(?:19|20)\d\d|0\d+|\d{10,})$/.test(written) || followsLabel(text, start)) return true;
  return written.length <= 3 && Boolean(around(LIST_BEFORE, LIST_AFTER) ?? around(MARKER_BEFORE, MARKER_AFTER));
}
