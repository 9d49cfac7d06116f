import { matchAt } from "./affixes.js";

/** Digits that measure nothing. Every repeat is bounded or cannot overlap, so that long runs stay linear. */

const ENGLISH_MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)";
const IBERIAN_MONTH =
  "(?:enero|janeiro|febrero|fevereiro|mar[zç]o|abril|ma[yi]o|ju[nl][ih]o|agosto|se(?:p?tiem|tem)bro?e?|o[cu]tubr[eo]|novi?embr[eo]|diciembre|dezembro)";
const DAY = String.raw`[0-3]?\d(?:st|nd|rd|th|º)?`;
const DAYS = `${DAY}(?: ?(?:[-–]|to|and|al?|y|e) ?${DAY})?`;
const WHOLE = String.raw`(?![\d%]|[.,]\d)`;

const OPAQUE = new RegExp(
  [
    String.raw`(?:https?://|www\.)[^\s<>"')\]|]+`,
    String.raw`\[(?:\^|cite:|source:|doc:?)[^\]\n]{1,80}\]|【[^】\n]{1,80}】`,
    String.raw`\b${ENGLISH_MONTH}\.? ${DAYS}${WHOLE}`,
    String.raw`\+\d{1,3}[ -]\(?\d{1,4}\)?(?:[ .-]\d{2,5}){2,4}|\+\d{9,15}|\(\d{2,3}\) ?\d{3,5}[ .-]\d{4}`,
    String.raw`(?<![\d$€£]|\d[.,])(?:${[
      String.raw`\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.]{2,15}(?:Z|[+-]\d\d:?\d\d)?)?`,
      String.raw`\d{1,4}(?:[/_]\d{1,4}){2}|\d{1,2}/\d{1,2}(?:\d\d)?${WHOLE}|(?:19|20)\d\d[-–/]\d\d${WHOLE}`,
      String.raw`\d{1,2}(?::\d\d){1,2}|\d{1,2}(?:\.\d\d)? ?(?:[ap]\.m\.|[ap]m\b|[AP]M\b|o'clock)`,
      String.raw`${DAYS} (?:(?:of )?${ENGLISH_MONTH}\b|de ${IBERIAN_MONTH})`,
      // Cards, phones, social security and tax numbers.
      String.raw`\d{4}(?: \d{4,6}){2,4}|\d{1,6}(?:-\d{1,12}){2,6}|\d{3}[ .]\d{2,3}[ .]\d{4}|\d{3}\.\d{3}\.\d{3}-\d\d|\d{3}-\d{4}\b|\d{5}-\d{3,4}\b`,
    ].join("|")})`,
  ].join("|"),
  "g",
);

/** Tells whether an offset lies in a date, a time, a URL or a grouped identifier. Ask in rising order. */
export function opaqueRuns(text: string): (offset: number) => boolean {
  const runs = text.matchAll(OPAQUE);
  let run = runs.next().value;
  return (offset) => {
    while (run && run.index + run[0].length <= offset) run = runs.next().value;
    return run !== undefined && run.index <= offset;
  };
}

const JOINED_BEFORE = /(?<=[\p{L}_#@^\\]|\p{L}[-./]|[*•xX]{4} ?)(?<!\dx)/uy;
const JOINED_AFTER = /[\p{L}_]/uy;
const UNIT_AFTER =
  /(?:[kcm]?m|[km]?g|lbs?|oz|m?[lL]|ft|mi|mph|km\/?h|[KMGT]i?B|k?Wh?|m?s|mins?|hrs?|h|x|º?[CF])(?!\p{L})/uy;

/** Whether the number is part of a word, as in `A320`, `COVID-19`, `#4711` and `3rd`. */
export function isInWord(text: string, start: number, end: number): boolean {
  if (matchAt(JOINED_BEFORE, text, start)) return true;
  return matchAt(JOINED_AFTER, text, end) !== null && !matchAt(UNIT_AFTER, text, end);
}

const LABEL_BEFORE = new RegExp(
  String.raw`(?<=\b(?:id|no\.|n[º°]|code|código|zip|pin|ref|sku|ext\.?|ending(?: in| with)?|ends in|termina(?:d[ao])? e[nm]|order|pedido|invoice|factura|fatura|ticket|` +
    "account|cuenta|conta|flight|vuelo|voo|room|suite|gate|seat|step|paso|passo|option|opción|opção|item|version|versión|versão|release|page|página|section|" +
    String.raw`sección|seção|chapter|article|artículo|artigo|figure|table|note|phase|tier|level|top|http|error|status|port)(?: (?:number|número))?[ *\x60]{1,4}|\b(?:id|zip|sku|code|version|phone)[*"]{0,2}:[ *"\x60]{1,4})`,
  "iuy",
);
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
  if (/^(?:(?:19|20)\d\d|0\d+|\d{10,})$/.test(written) || matchAt(LABEL_BEFORE, text, start)) return true;
  return written.length <= 3 && Boolean(around(LIST_BEFORE, LIST_AFTER) ?? around(MARKER_BEFORE, MARKER_AFTER));
}
