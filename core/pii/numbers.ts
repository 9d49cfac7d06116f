import { matchesAt } from "../text/regexp.js";
import { isCard } from "./cards.js";
import { type Cue, isDismissal, kindOfLabel } from "./cues.js";
import { typeOfNumber } from "./ids.js";
import { isIpv4 } from "./network.js";
import { isPhone, lengthError, THOUSANDS } from "./phones.js";
import { Cues } from "./text-cues.js";
import type { PiiMatch } from "./types.js";

/** It starts with six digits that have short separators, or with a dotted quad. */
const RUN = /\d(?:(?:[ ./()-]{0,3}\d){5}|\d?\.\d\d?\.\d\d?\.\d)[\d ./()-]*/g;
/** Where a run holds several things: at a sentence's end, a wide gap, or a bracket that holds no area code. */
const PART = /\(?\d(?:(?:[./-]|\)[ .-]?|[ -]?\((?=\d{1,4}\))| [/-] |- | {1,2})?\d){0,40}/g;
/** What can be told apart inside a longer row of numbers. */
const INNER = /\d{4}(?: \d{4}){3}(?!\d)|\d{4} \d{6} \d{4,5}(?!\d)|\(\d{2,3}\) ?\d{3,5}[ .-]\d{4}(?!\d)|\d[\d.-]{4,}\d/g;
const DATE = String.raw`(?:(?:19|20)\d\d([./-])[01]?\d\1[0-3]?\d|[0-3]?\d([./-])[0-3]?\d\2(?:19|20)\d\d)`;
const HOUR = String.raw`[0-2]?\d\.?(?:00|15|30|45)`;
/** Decimals, dates, years and opening hours. */
const HARMLESS = new RegExp(
  String.raw`^\(?(?:\d+\.\d+|${DATE}(?: \d\d?)?|(?:19|20)\d\d(?:[ /()-]+(?:19|20)\d\d)+|(?=\d\d\d\d|\d\d?\.)${HOUR} ?- ?${HOUR})$`,
);
/** A complete North American number or SSN, after which other digits are something else. */
const COMPLETE = /^(?:(?:\+?1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]|\d{3}-\d\d-)\d{4}(?=[ /])/;
const EXTENSION = / ?(?:x|ext\.?|extension|ramal) ?\d{1,6}(?!\w)/iy;
const AMOUNT = /^\+?(?:\d{1,12}|\d{1,3}(?:[ .]\d{3})+)$/;
const UNIT =
  /,\d\d?(?![\d,-])| ?(?:[%€£](?!\d)|(?:USD|EUR|BRL|euros?|pesos|reais|dollars|shares|units|bytes|ms|km|kg)\b)/y;
const CURRENCY = /(?:[$€£¥₹]|USD|EUR|BRL) ?$/;
const LONGEST_VALUE = 44;

export function isDateOrDecimal(written: string): boolean {
  return HARMLESS.test(written);
}

/** Part of a longer token, such as a UUID, a hash or `ORD-…`, an amount of something, or a sum. */
function belongsElsewhere(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 16), start);
  const glued = /[A-Za-z\d]$|[A-Za-z\d][_-]$|\d\.$/.test(before.slice(-2)) && !"+(".includes(text[start] ?? "");
  // An SSN's form shows through a name such as `user-…`; a part number's prefix is in capitals.
  const named = /(?:[a-z][a-z\d]|W2)[_-]$/.test(before) && /^\d{3}-\d\d-\d{4}$/.test(text.slice(start, end));
  if (glued && !named && !/^[A-Z]/.test(kindOfLabel(/[A-Za-z]*[_-]?$/.exec(before)?.[0] ?? "") ?? "")) return true;
  if (/^ ?= ?\$?\d/.test(text.slice(end, end + 5)) && /^\d+ ?[/-] ?\d+$/.test(text.slice(start, end))) return true;
  const priced = CURRENCY.test(before.slice(-4)) || matchesAt(UNIT, text, end);
  if (priced && AMOUNT.test(text.slice(start, end))) return true;
  return /^(?:[A-Za-z\d]|[_-](?:[a-fA-F]{4}|[A-Za-z]{0,4}\d))/.test(text.slice(end, end + 6));
}

function typeOf(written: string, cue: Cue | undefined, hasExtension: boolean): string | undefined {
  const digits = written.replace(/\D/g, "");
  if (isIpv4(written, cue)) return "IP_ADDRESS";
  if (digits.length < 6) return undefined;
  if (!written.includes("+") && !hasExtension) {
    const id = typeOfNumber(written, digits, cue);
    if (id && id !== "BANK_ACCOUNT_NUMBER") return id;
    if (isCard(written, digits, id ? undefined : cue)) return "CREDIT_DEBIT_NUMBER";
    if (id) return id;
  }
  return isPhone(written, digits, cue, hasExtension) ? "PHONE" : undefined;
}

/** Records the value from `start` to `end` if it is one. */
function take(cues: Cues, start: number, end: number, found: PiiMatch[]): boolean {
  const { text } = cues;
  const written = text.slice(start, end);
  if (written.length < 6 || written.length > LONGEST_VALUE || isDateOrDecimal(written)) return false;
  const through = matchesAt(EXTENSION, text, end) ? EXTENSION.lastIndex : end;
  if (belongsElsewhere(text, start, through)) return false;
  const inPath = text[start - 1] === "/" && /^\d+$/.test(written);
  const cue = cues.around(start, through) ?? (inPath ? { kind: "identifier", bound: true } : undefined);
  const type = typeOf(written, cue, through > end);
  if (type === undefined) return false;
  found.push({ type, start, end: through });
  cues.usedBy(through, cue);
  return true;
}

/** The offsets after each digit that the pattern finds, from the last back. */
function endsIn(row: string, lastDigit: RegExp): number[] {
  return Array.from(row.slice(0, LONGEST_VALUE).matchAll(lastDigit), ({ index }) => index + 1).reverse();
}

/** The lengths at which a value that starts this row of numbers may end, the likeliest first. */
function leadingLengths(row: string): number[] {
  const complete = COMPLETE.exec(row)?.[0];
  if (complete) return [complete.length];
  // Two numbers of one form, with only a space between them.
  const twins = row.length > 16 && row.replace(/\d/g, "0").match(/^(.+) \1$/)?.[1];
  if (!row.includes("+")) return twins ? [row.length, twins.length] : [row.length];
  const ends = endsIn(row, /\d(?= |\/|$)/g);
  const fitting = ends.find((end) => lengthError(row.slice(0, end).replace(/\D/g, "")) === 0);
  return fitting && /^ \d\d?$|.{6}/.test(row.slice(fitting)) ? [fitting, ...ends] : ends;
}

/** In "Tel 020 7946 0958 24 hours" the label says that a value starts the row, though not where it ends. */
function labelledLength(cues: Cues, start: number, row: string, found: PiiMatch[]): number | undefined {
  const cue = cues.around(start, start + row.length);
  if (!cue?.bound || isDismissal(cue.kind) || THOUSANDS.test(row)) return undefined;
  // A sign shows where the next thing starts better than a space does.
  const ends = [/\d(?= ?\/| - | \d{6}| \d+[.-]\d)/g, /\d(?= )/g].flatMap((pattern) => endsIn(row, pattern));
  return ends.find((length) => take(cues, start, start + length, found));
}

/** Reads the things that a row can be seen to hold, and the groups of digits between them. */
function readInside(cues: Cues, start: number, row: string, found: PiiMatch[]): void {
  let from = 0;
  const takeUpTo = (to: number) => {
    const between = row.slice(from, to);
    const at = start + from + between.search(/\d/);
    if (/^ *\d+(?: \d+)+ *$/.test(between)) take(cues, at, at + between.trim().length, found);
  };
  for (const { 0: inner, index } of row.matchAll(INNER)) {
    if (inner.length === row.length) return;
    takeUpTo(index);
    from = index + inner.length;
    take(cues, start + index, start + from, found);
  }
  if (from > 0) takeUpTo(row.length);
}

function readPart(cues: Cues, start: number, end: number, found: PiiMatch[]): void {
  const row = cues.text.slice(start, end);
  const isRow = /[ /()]/.test(row);
  const taken =
    leadingLengths(row).find((length) => take(cues, start, start + length, found)) ??
    (isRow ? labelledLength(cues, start, row, found) : undefined);
  if (taken !== undefined) {
    const next = row.slice(taken).search(/[\d(]/);
    if (next >= 0) readPart(cues, start + taken + next, end, found);
    return;
  }
  const range = /^([\d.]{7,15})-([\d.]{7,15})$/.exec(row);
  for (const address of range?.slice(1).filter((side) => isIpv4(side, undefined)) ?? []) {
    const at = start + (address === range?.[1] ? 0 : row.length - address.length);
    found.push({ type: "IP_ADDRESS", start: at, end: at + address.length });
  }
  if (isRow) readInside(cues, start, row, found);
}

/** Cards, phone numbers, IPv4 addresses, and identity and bank numbers that are made of digits. */
export function findPersonalNumbers(text: string, found: PiiMatch[]): void {
  let cues: Cues | undefined;
  for (let run = RUN.exec(text); run; run = RUN.exec(text)) {
    const from = run.index - (text[run.index - 1] === "(" ? 1 : 0);
    const whole = text.slice(from, RUN.lastIndex);
    for (let part = PART.exec(whole); part; part = PART.exec(whole)) {
      if (part[0].length < 6 || isDateOrDecimal(part[0])) continue;
      let start = from + part.index;
      const end = start + part[0].length;
      const closed = part[0].includes(")");
      if (text[start] === "(" && !closed) start++;
      const sign = /(?:\(?\+|(?<![\d)] ?)\+ )$/.exec(text.slice(Math.max(0, start - 4), start))?.[0] ?? "";
      start -= sign.length - (sign[0] === "(" && !closed ? 1 : 0);
      cues ??= new Cues(text);
      readPart(cues, start, end, found);
    }
  }
}
